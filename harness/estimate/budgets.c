#include "estimate/budgets.h"

#include <math.h>
#include <stdlib.h>

#include "estimate/columns.h"
#include "estimate/overhead.h"
#include "estimate/stopping.h"
#include "model/reading_kinds.h"

static double limited_value(const struct budget *budget, const struct round *round)
{
    double baseline = readings_value(&round->sides[SIDE_BASELINE].readings, budget->reading);
    double own = readings_value(&round->sides[SIDE_PROFILED].readings, budget->reading);
    if (budget->kind == BUDGET_SHARE)
        return own == baseline ? 0 : log(own / baseline);
    return budget->kind == BUDGET_AMOUNT ? own - baseline : own;
}

const char *budget_obstacle(const struct budget *budget, const struct rounds *rounds)
{
    for (size_t i = 0; budget->reading && i < rounds->count; i++) {
        for (int side = budget->kind == BUDGET_LEVEL; side < SIDE_COUNT; side++) {
            const struct reading *found =
                readings_find(&rounds->items[i].sides[side].readings, budget->reading);
            if (!found)
                return side == SIDE_BASELINE ? "the baseline has no such reading"
                                             : "the arm has no such reading";
            if (isnan(found->value))
                return found->why_not ? found->why_not : "a pair could not measure it";
        }
        if (!isfinite(limited_value(budget, &rounds->items[i])))
            return "a side's value is 0 or less, which gives no share; allow an amount instead";
    }
    return NULL;
}

/* A reading of which less is worse is judged as its opposite. This leads there, and back. */
static double opposite(const struct budget *budget, double value)
{
    return budget->kind == BUDGET_SHARE ? 1 / (1 + value) - 1 : -value;
}

static struct assessment assess_reading(const struct budget *budget, bool is_turned,
                                        const struct rounds *rounds,
                                        const struct stopping_rule *rule, bool out_of_time)
{
    struct column column = COLUMN(rounds, log_ratio);
    for (size_t i = 0; i < column.count; i++)
        column.values[i] = (is_turned ? -1 : 1) * limited_value(budget, &rounds->items[i]);
    struct assessment out = assess(column.values, column.count, rule, 0, out_of_time);
    free(column.values);
    return out;
}

/* What has not settled says nothing of the steady cost, however narrow its interval. */
static void withhold(struct assessment *assessment)
{
    if (assessment->budget != BUDGET_NONE)
        assessment->budget = BUDGET_UNDECIDED;
    if (assessment->verdict == VERDICT_NEGLIGIBLE)
        assessment->verdict = VERDICT_INCONCLUSIVE;
    if (assessment->stop == STOP_BUDGET)
        assessment->stop = STOP_PRECISION;
}

struct assessment budget_assess(const struct budget *budget, const struct rounds *rounds,
                                const struct comparison_plan *plan, bool out_of_time)
{
    const struct reading_kind *kind = budget->reading ? reading_kind_named(budget->reading) : NULL;
    bool is_turned = kind && kind->less_is_worse, is_share = budget->kind == BUDGET_SHARE;
    double worst = budget->kind == BUDGET_LEVEL ? budget->limit : -budget->limit;
    struct stopping_rule rule = {
        is_share ? plan->precision : NAN, is_turned ? opposite(budget, worst) : budget->limit,
        (size_t)plan->exact_pairs,        !is_share,
        plan->precision_is_given,         plan->simultaneous};
    struct assessment out = budget->reading
                                ? assess_reading(budget, is_turned, rounds, &rule, out_of_time)
                                : overhead_assess(rounds, plan, &rule, out_of_time);
    if (overhead_is_unsettled(rounds))
        withhold(&out);
    struct interval judged = out.overhead;
    if (is_turned)
        out.overhead =
            (struct interval){opposite(budget, judged.estimate), opposite(budget, judged.high),
                              opposite(budget, judged.low)};
    return out;
}
