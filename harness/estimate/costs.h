/* What a launch's operations cost, from its samples. Time is as a quiet machine would have given
 * it: the time that its cores were busy with it, and the time that it was blocked. Time that other
 * programs took is left out, and so is a JIT that is still at work. */
#pragma once

#include "model/round.h"

struct costing {
    enum metric metric; /* time or CPU */
    bool counts_jit;
};

/* The seconds, or CPU seconds, that each of a launch's samples spent. The caller frees them. */
double *costs_spent(const struct round *round, enum side side, const struct arm *arm,
                    struct costing costing);
/* Of the profiled side over the baseline, in the windows that count. */
double costs_log_ratio(const struct round *round, const struct comparison_plan *plan,
                       struct costing costing);
/* The standard error that the noise between its windows alone would give that. */
double costs_window_error(const struct round *round, const struct comparison_plan *plan);

/* With nothing left out: in the plan's metric, and in any reading. */
double costs_clock_log_ratio(const struct round *round, const struct comparison_plan *plan);
double costs_log_ratio_of(const struct round *round, const char *reading);
/* That the profiled side would need to do the baseline's work. */
double costs_added_cores(const struct round *round);
