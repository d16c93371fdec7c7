/* Folders and small files. Returned strings belong to the caller. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* Creates the missing parents too. */
bool files_make_folder(const char *path, struct error *err);

/* With all that is in it. */
void files_remove_folder(const char *path);

/* A reader sees the old document or the new one, never a part, even after a crash. */
bool files_replace_json(const char *path, const json_t *document, struct error *err);

/* The end of a program's output: at most `lines` lines, without control characters. */
char *files_tail(int fd, int lines);

/* Where the file that ships with tare under this name is. */
char *files_shipped(const char *name);
