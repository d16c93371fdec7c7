/* Gives lines back in reverse. All but the last few megabytes wait in a temporary file. */
#pragma once

#include "base/error.h"
#include "collectors/readers/gclog/lines.h"

struct spool;

struct spool *spool_create(void);
/* Fits a line_sink. */
void spool_add(void *spool, const struct log_line *line);
/* Gives every line, the last first, and frees the spool. */
bool spool_rewind(struct spool *spool, struct line_sink sink, struct error *err);
