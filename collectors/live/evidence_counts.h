/* Counts what one of a profiler's files holds from the timed window. */
#pragma once

#include "collectors/live/collector.h"
#include "model/profiler.h"

#define EVIDENCE_TIMES_KIND "burns"
#define EVIDENCE_COUNTED_KIND "counted"

/* Adds to the record's evidence, and sets its sampler and lost samples where the file tells.
 * Fails if something could be counted and there was none. */
bool evidence_count(const struct evidence_rule *rule, const char *path,
                    const struct subject *subject, struct launch_record *record, struct error *err);

/* Of such counts; 0 if none is from a sampler. */
double evidence_samples(const struct profiler *profiler, const struct readings *counts);
