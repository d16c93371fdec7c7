#include "estimate/difference.h"

#include <math.h>

#include "estimate/budgets.h"
#include "estimate/columns.h"
#include "estimate/stopping.h"

bool difference_is_judged(const struct rounds *rounds, const struct comparison_plan *plan)
{
    for (size_t i = 0; plan->versus && plan->judged_reading && i < rounds->count; i++)
        for (int side = 0; side < SIDE_COUNT; side++)
            if (readings_value(&rounds->items[i].sides[side].readings, plan->judged_reading) <= 0)
                return true;
    return false;
}

struct assessment difference_assess(const struct rounds *rounds, const struct comparison_plan *plan,
                                    bool out_of_time)
{
    struct assessment out =
        budget_assess(&(struct budget){NULL, plan->judged_reading, NAN, BUDGET_AMOUNT}, rounds,
                      plan, out_of_time);
    double larger = fmax(fabs(rounds_reading_mean(rounds, SIDE_BASELINE, plan->judged_reading)),
                         fabs(rounds_reading_mean(rounds, SIDE_PROFILED, plan->judged_reading)));
    if (rounds->count < FEWEST_PAIRS_TO_STOP_EARLY ||
        !(interval_half_width(out.overhead) <= plan->precision * larger))
        return out;
    out.verdict = out.verdict == VERDICT_INCONCLUSIVE ? VERDICT_NEGLIGIBLE : out.verdict;
    out.stop = out.stop || plan->exact_pairs ? out.stop : STOP_PRECISION;
    return out;
}
