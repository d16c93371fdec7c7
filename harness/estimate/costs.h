/* What one round says, from its samples and readings. */
#pragma once

#include "model/round.h"

/* Of the profiled side over the baseline: in the plan's metric, and in any reading. */
double costs_log_ratio(const struct round *round, const struct comparison_plan *plan);
double costs_log_ratio_of(const struct round *round, const char *reading);
/* The standard error that the noise between its windows alone would give the log ratio. */
double costs_window_error(const struct round *round, const struct comparison_plan *plan);
/* That the profiled side would need to do the baseline's work. */
double costs_added_cores(const struct round *round);
