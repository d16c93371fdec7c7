/* Whether a profiler is right: its profiles against the shares that the workload is known to have.
 */
#pragma once

#include "model/round.h"

/* The result's "accuracy", or NULL if no profile of the profiled side has known shares. */
json_t *accuracy_summarise(const struct rounds *rounds, const struct comparison_plan *plan);
