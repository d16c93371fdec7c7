/* What `tare inspect` calls for GC logs. A summary takes any number of files in any order, so a
 * rotated set needs no sorting, and a collection that two files share counts once. Lines that
 * name different hosts or pods get a summary each, under the report's "jvms".
 *
 *     summary = gclog_summary_create(NULL);
 *     for each member of each input that gclog_recognises: gclog_summary_add(summary, input, err);
 *     report = gclog_summary_finish(summary);
 */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/input.h"
#include "collectors/readers/diagnosis/diagnosis.h"

/* Whether the bytes from input_peek hold a line of a GC log. A program's output can run for longer
 * than that before its first collection, so text of no known kind is still worth adding: the
 * report's "gc_lines" is 0 if it held none. */
bool gclog_recognises(const unsigned char *head, size_t size);

struct gclog_summary;

/* If `stream` is not NULL, each collection is also written to it, as one line of JSON. */
struct gclog_summary *gclog_summary_create(FILE *stream);

/* Adds "timeline" to the report. */
void gclog_summary_keep_timeline(struct gclog_summary *summary);

/* Before any input. */
void gclog_summary_keep_only(struct gclog_summary *summary, struct gc_stretch stretch);

/* Reads the input's current member to its end. On failure, what came before the damage is kept. */
bool gclog_summary_add(struct gclog_summary *summary, struct input *input, struct error *err);

/* Frees the summary, and returns a new object with "kind": "gclog". docs/gc-logs.md has its keys.
 */
json_t *gclog_summary_finish(struct gclog_summary *summary);

/* Fails if that object has GC lines and yet neither a collection nor only safepoints. */
bool gclog_summary_check(const json_t *report, struct error *err);

/* Prints that object for people. */
void gclog_summary_print(const json_t *report, FILE *out);
