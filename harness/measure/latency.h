/* Comparisons of latency: each statistic has its own log ratios, interval and budget. */
#pragma once

#include "measure/plan.h"

extern const struct latency_statistic {
    const char *name, *reading;
} latency_statistics[LATENCY_STATISTICS];

/* The statistic that stands as the overhead: p99, unless only others have a budget. */
int latency_headline(const struct comparison_plan *plan);

/* The headline's interval, with the verdict on all the budgets and the decision to stop. */
struct assessment latency_assess(const json_t *pairs, const struct comparison_plan *plan,
                                 bool out_of_time);
struct assessment latency_assess_one(const json_t *pairs, const struct comparison_plan *plan,
                                     int statistic, bool out_of_time);
