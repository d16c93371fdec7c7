#include "measure/latency.h"

#include <math.h>
#include <stdlib.h>

#include "measure/pairs.h"

#define P99 1

const struct latency_statistic latency_statistics[LATENCY_STATISTICS] = {
    {"p50", "latency_p50_seconds"},
    [P99] = {"p99", "latency_p99_seconds"},
    {"p99.9", "latency_p999_seconds"},
    {"max", "latency_max_seconds"},
};

int latency_headline(const struct comparison_plan *plan)
{
    for (int i = 0; isnan(plan->latency_budgets[P99]) && i < LATENCY_STATISTICS; i++)
        if (!isnan(plan->latency_budgets[i]))
            return i;
    return P99;
}

struct assessment latency_assess_one(const json_t *pairs, const struct comparison_plan *plan,
                                     int statistic, bool out_of_time)
{
    const char *reading = latency_statistics[statistic].reading;
    double *log_ratios = pairs_reading_column(pairs, SIDE_PROFILED, reading);
    double *baseline = pairs_reading_column(pairs, SIDE_BASELINE, reading);
    for (size_t i = 0; i < json_array_size(pairs); i++)
        log_ratios[i] = log(log_ratios[i] / baseline[i]);
    struct stopping_rule rule = plan->rule;
    rule.budget = plan->latency_budgets[statistic];
    struct assessment assessment =
        assess(log_ratios, json_array_size(pairs), &rule, 0, out_of_time);
    free(log_ratios);
    free(baseline);
    return assessment;
}

struct assessment latency_assess(const json_t *pairs, const struct comparison_plan *plan,
                                 bool out_of_time)
{
    struct assessment all = latency_assess_one(pairs, plan, latency_headline(plan), out_of_time);
    bool one_is_surely_over = false;
    for (int i = 0; i < LATENCY_STATISTICS; i++) {
        if (isnan(plan->latency_budgets[i]))
            continue;
        struct assessment one = latency_assess_one(pairs, plan, i, out_of_time);
        if (one.budget != BUDGET_WITHIN && all.budget != BUDGET_OVER)
            all.budget = one.budget;
        one_is_surely_over |= one.budget == BUDGET_OVER && one.stop == STOP_BUDGET;
        all.stop = one.stop ? all.stop : STOP_NOT_YET;
    }
    all.stop = one_is_surely_over ? STOP_BUDGET : all.stop;
    return all;
}
