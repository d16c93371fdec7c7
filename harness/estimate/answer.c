#include "estimate/answer.h"

#include <math.h>
#include <stdlib.h>

#include "estimate/costs.h"
#include "estimate/levelling.h"
#include "estimate/stopping.h"

static struct column log_ratios_of(const char *reading, const struct rounds *rounds)
{
    struct column ratios = COLUMN(rounds, log_ratio);
    for (size_t i = 0; i < ratios.count; i++)
        ratios.values[i] = costs_log_ratio_of(&rounds->items[i], reading);
    return ratios;
}

struct assessment answer_about(const char *reading, const struct rounds *rounds,
                               const struct comparison_plan *plan, bool out_of_time)
{
    const struct budget *budget = plan_find_budget(plan, reading);
    struct stopping_rule rule = {plan->precision, budget ? budget->limit : NAN,
                                 (size_t)plan->exact_pairs};
    struct column ratios =
        reading ? log_ratios_of(reading, rounds) : levelling_log_ratios(rounds, plan);
    struct assessment assessment = assess(ratios.values, ratios.count, &rule,
                                          reading ? 0 : levelling_bias(rounds, plan), out_of_time);
    free(ratios.values);
    return assessment;
}

struct assessment answer_overall(const struct rounds *rounds, const struct comparison_plan *plan,
                                 bool out_of_time)
{
    struct assessment all = answer_about(plan->judged_reading, rounds, plan, out_of_time);
    bool one_is_surely_over = false;
    for (size_t i = 0; i < plan->budget_count; i++) {
        struct assessment one = answer_about(plan->budgets[i].reading, rounds, plan, out_of_time);
        if (one.budget != BUDGET_WITHIN && all.budget != BUDGET_OVER)
            all.budget = one.budget;
        one_is_surely_over |= one.budget == BUDGET_OVER && one.stop == STOP_BUDGET;
        all.stop = one.stop ? all.stop : STOP_NOT_YET;
    }
    all.stop = one_is_surely_over ? STOP_BUDGET : all.stop;
    return all;
}

struct interval answer_fixed_cost(const struct outcome *outcome)
{
    return outcome->fixed_cost_count < FEWEST_PAIRS
               ? NO_INTERVAL
               : interval_of_mean(outcome->fixed_costs_seconds, outcome->fixed_cost_count,
                                  PLAIN_ALPHA);
}

bool answer_looks_unsettled(const struct rounds *rounds, const struct comparison_plan *plan)
{
    /* In a sequence, the machine's drift between launches would look the same. */
    if (plan->schedule != SCHEDULE_DUET || plan->judged_reading)
        return false;
    struct column log_ratios = COLUMN(rounds, log_ratio), errors = COLUMN(rounds, window_error);
    bool disagree =
        pairs_disagree(log_ratios.values, errors.values, rounds->count, plan->precision);
    free(log_ratios.values);
    free(errors.values);
    return disagree;
}
