/* The scenarios that ship with tare. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* As `tare list scenarios` shows them; a summary is the file's first line. */
json_t *scenarios_list(void);
/* The file that this path or shipped name means. The caller frees it. */
char *scenarios_find(const char *name, struct error *err);
