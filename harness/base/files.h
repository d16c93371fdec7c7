/* Folders and small files. Returned strings belong to the caller. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/json_type.h"

/* Creates the missing parents too. */
bool files_make_folder(const char *path, struct error *err);

/* With all that is in it. */
void files_remove_folder(const char *path);

const char *files_temporary_folder(void);
/* It is gone once it is closed, however tare ends. -1 on failure. */
int files_create_unnamed(const char *folder, struct error *err);

/* A reader sees the old file or the new one, never a part, even after a crash. */
bool files_replace(const char *path, bool (*print)(const void *context, FILE *out),
                   const void *context, struct error *err);
bool files_replace_json(const char *path, const json_t *document, struct error *err);

/* 0 if there is no such file. */
double files_size_bytes(const char *path);
/* Fails once a program's output is a flood that would fill the disk. */
bool files_check_output(const char *path, struct error *err);

/* The end of a program's output: at most `lines` lines, without control characters. */
char *files_tail(int fd, int lines);
/* NULL if it cannot be read. */
char *files_tail_of(const char *path, int lines);

/* The path of tare itself, with no link in it. The caller frees both this and the next. */
char *files_own_program(void);
/* Where the file that ships with tare under this name is. */
char *files_shipped(const char *name);
