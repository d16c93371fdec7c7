#include "estimate/answer.h"

#include <math.h>
#include <stdlib.h>

#include "estimate/budgets.h"
#include "estimate/columns.h"
#include "estimate/difference.h"
#include "estimate/stopping.h"

struct assessment answer_about(const char *reading, const struct rounds *rounds,
                               const struct comparison_plan *plan, bool out_of_time)
{
    const struct budget *budget = plan_find_budget(plan, reading);
    return budget_assess(budget ? budget : &(struct budget){NULL, (char *)reading, NAN}, rounds,
                         plan, out_of_time);
}

struct assessment answer_overall(const struct rounds *rounds, const struct comparison_plan *plan,
                                 bool out_of_time)
{
    struct assessment all = answer_about(plan->judged_reading, rounds, plan, out_of_time);
    if (difference_is_judged(rounds, plan)) {
        all = difference_assess(rounds, plan, out_of_time);
        all.overhead = NO_INTERVAL;
    }
    /* Budgets alone say when to stop, unless none of them can ever be decided. */
    bool is_led_by_budget = all.budget != BUDGET_NONE, must_go_on = false, is_surely_over = false;
    for (const struct budget *budget = plan->budgets; budget < plan->budgets + plan->budget_count;
         budget++) {
        struct assessment one = budget_assess(budget, rounds, plan, out_of_time);
        if (all.budget == BUDGET_NONE || (one.budget != BUDGET_WITHIN && all.budget != BUDGET_OVER))
            all.budget = one.budget;
        if (budget_obstacle(budget, rounds))
            continue;
        all.stop = is_led_by_budget ? all.stop : one.stop;
        is_led_by_budget = true;
        must_go_on |= !one.stop;
        is_surely_over |= one.budget == BUDGET_OVER && one.stop == STOP_BUDGET;
    }
    all.stop = is_surely_over ? STOP_BUDGET : must_go_on ? STOP_NOT_YET : all.stop;
    return all;
}

struct interval answer_fixed_cost(const struct outcome *outcome)
{
    return outcome->fixed_cost_count < FEWEST_PAIRS
               ? NO_INTERVAL
               : interval_of_mean(outcome->fixed_costs_seconds, outcome->fixed_cost_count,
                                  PLAIN_ALPHA);
}
