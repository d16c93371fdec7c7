/* Tallies collections and their pauses by cause, in memory that does not grow with their number.
 * The JFR reader and the GC log reader both feed it, so their reports have one shape. */
#pragma once

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

/* HotSpot has about 50 causes. Those past the limit are tallied together, as "(other causes)". */
#define PAUSES_CAUSE_LIMIT 256
#define PAUSES_CAUSE_BYTES 96

struct pauses;

struct pauses *pauses_create(void);
/* Accepts NULL. */
void pauses_destroy(struct pauses *pauses);

/* A cause is NULL or "" where the source names none. It is cut to fit PAUSES_CAUSE_BYTES, and bytes
 * outside printable ASCII become '?'. A collection may have any number of pauses, and the two calls
 * may come in any order. A negative duration counts as 0. */
void pauses_add_collection(struct pauses *pauses, const char *cause);
void pauses_add_pause(struct pauses *pauses, const char *cause, int64_t duration_ns);

void pauses_merge(struct pauses *pauses, const struct pauses *more);

/* Sets these keys of `object`. "causes" leaves out the collections that name none.
 *   "collections", "pauses", "pause_seconds", "worst_pause_seconds"
 *   "causes": {CAUSE: COLLECTIONS} */
void pauses_put_totals(const struct pauses *pauses, json_t *object);

/* Sets those, and these:
 *   "cause_details": [{"cause": CAUSE or null, "collections", "pauses", "pause_seconds",
 *                      "worst_pause_seconds"}], most collections first
 *   "pause_percentiles": {"p50_seconds", "p90_seconds", "p99_seconds", "p99_9_seconds"}, or null
 *                        without pauses. Each is a real pause, at most 0.1% above the nearest rank.
 */
void pauses_put_report(const struct pauses *pauses, json_t *object);

/* Makes the three totals of pauses null, where they were not measured. */
void pauses_erase(json_t *object);

/* Prints an object that pauses_put_report filled: a table of causes, then the percentiles. */
void pauses_print(const json_t *object, FILE *out);
