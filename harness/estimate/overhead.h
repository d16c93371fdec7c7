/* From all the rounds to the overhead. */
#pragma once

#include "estimate/columns.h"
#include "estimate/costs.h"
#include "estimate/stopping.h"

/* What is judged. That is the plan's metric, unless the baseline mostly waits. */
struct costing overhead_costing(const struct rounds *rounds, const struct comparison_plan *plan);
/* Each round's own. */
struct column overhead_log_ratios(const struct rounds *rounds, const struct comparison_plan *plan);
struct assessment overhead_assess(const struct rounds *rounds, const struct comparison_plan *plan,
                                  const struct stopping_rule *rule, bool out_of_time);
/* As a fraction; NaN unless a round was traded. */
struct interval overhead_of_running(const struct outcome *outcome,
                                    const struct comparison_plan *plan);

/* What was left out of the estimate and may yet be the profiler's doing, as shares of the time. The
 * interval reaches that much higher. */
struct doubts {
    double jit, sleep;
};
struct doubts overhead_doubts(const struct rounds *rounds, const struct comparison_plan *plan);

/* Of the cores, taken by other programs, tare and a hypervisor. */
double overhead_foreign_share(const struct rounds *rounds);
/* Whether so many rounds were still changing that they can decide no budget. */
bool overhead_is_unsettled(const struct rounds *rounds);
