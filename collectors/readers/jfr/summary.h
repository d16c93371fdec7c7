/* What `tare inspect` says of recordings. docs/inspect.md has the report's keys. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/words.h"
#include "collectors/readers/diagnosis/diagnosis.h"
#include "collectors/readers/jfr/chunk.h"

struct jfr_summary;

struct jfr_summary *jfr_summary_create(void);

/* Adds "timeline" to the report. */
void jfr_summary_keep_timeline(struct jfr_summary *summary);

/* Before any chunk. It limits the GC's figures, and not the counts of events. */
void jfr_summary_keep_only(struct jfr_summary *summary, struct gc_stretch stretch);

/* Reads the chunk's events. */
void jfr_summary_add(struct jfr_summary *summary, struct jfr_chunk *chunk);

/* Frees the summary, and returns a new object with "kind": "jfr". `missing` are the reader's notes.
 */
json_t *jfr_summary_finish(struct jfr_summary *summary, const struct words *missing);

/* Prints that object for people. */
void jfr_summary_print(const json_t *report, FILE *out);
