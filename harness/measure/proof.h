/* Counts what one of a profiler's files holds from the timed window. */
#pragma once

#include "collectors/live/collector.h"
#include "measure/profiler_plan.h"

#define PROOF_TIMES_KIND "burns"
#define PROOF_COUNTED_KIND "counted"

/* Adds to the record's "evidence", and sets its "sampler" and "lost_samples" where the file tells.
 * Fails if something could be counted and there was none. */
bool proof_count(const struct proof_plan *proof, const char *path, const struct subject *subject,
                 json_t *record, struct error *err);
