/* Whether a profiler is right: its samples against those due, and its profile against the shares
 * that the workload is known to have. */
#pragma once

#include "collectors/live/collector.h"
#include "measure/plan.h"

/* Adds to the record of a launch that has its evidence. Saves its snapshot, if one was asked for.
 */
bool accuracy_examine(const struct comparison_plan *plan, enum side side, const char *folder,
                      const struct subject *subject, json_t *record, struct error *err);

/* The result's "accuracy" for that side, or NULL if no profile of it has known shares. */
json_t *accuracy_summarise(const json_t *pairs, const struct comparison_plan *plan, enum side side);
