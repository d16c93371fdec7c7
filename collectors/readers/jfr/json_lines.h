/* Events as JSON lines, each {"type": NAME, "values": {...}} as in `jfr print --json`. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "collectors/readers/jfr/chunk.h"

/* Limits on one event once its constants are written out. */
#define JFR_MOST_JSON_BYTES (64 << 20)
#define JFR_MOST_JSON_NESTING 1024

/* How much output to gather for one write. */
#define JFR_FLUSH_BYTES (128 << 10)

/* Writes the chunk's wanted events, in the file's order, with up to `stack_depth` frames each. */
bool jfr_write_json_lines(struct jfr_chunk *chunk, size_t stack_depth, FILE *out,
                          struct error *err);

/* Adds valid UTF-8 as a quoted string. */
void jfr_add_json_string(struct jfr_buffer *out, const char *bytes, size_t length);
