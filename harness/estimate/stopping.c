/* Stopping once the interval is narrow favours runs whose spread happens to look small. So tare
 * stops only when the interval would be narrow enough even with a somewhat larger spread, which
 * leaves that little to gain, and gives an interval only a little wider than Student's. The
 * constants come from the simulations in tests/unit/stopping_test.c and tests/simulation. */
#include "estimate/stopping.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "estimate/student.h"

/* A few pairs hide their skew, so the level grows with their number. */
#define ALPHA_PER_PAIR 0.002
#define LARGEST_ALPHA 0.035
/* The spread is taken to be larger by this, over its degrees of freedom. */
#define CAUTION 1.5
/* Divided by the count: each look is another chance to cross the budget by luck. */
#define EARLY_BUDGET_ALPHA 0.002
#define LARGE_OVERHEAD_PRECISION 0.1
#define POWER 0.8
#define POWER_SIMULATIONS 2000

static double alpha_at(double freedom)
{
    /* So few pairs can only have been ended by the clock, which does not look at them. */
    if (freedom + 1 < FEWEST_PAIRS_TO_STOP_EARLY)
        return PLAIN_ALPHA / 2;
    return fmin(ALPHA_PER_PAIR * (freedom + 1), LARGEST_ALPHA);
}

static double caution_at(double freedom)
{
    return 1 + CAUTION / freedom;
}

static struct interval overhead_at(struct estimate estimate, double alpha,
                                   const struct stopping_rule *rule, double suspected_bias)
{
    struct interval interval = interval_around(estimate, alpha / fmax(1, rule->simultaneous));
    interval.low -= fmax(suspected_bias, 0);
    interval.high -= fmin(suspected_bias, 0);
    return rule->of_amounts ? interval : interval_as_fraction(interval);
}

enum budget_verdict judge_budget(struct interval overhead, double budget)
{
    if (isnan(budget))
        return BUDGET_NONE;
    if (overhead.low > budget)
        return BUDGET_OVER;
    return overhead.high <= budget ? BUDGET_WITHIN : BUDGET_UNDECIDED;
}

static enum verdict judge(struct interval overhead, double precision)
{
    if (overhead.low > 0)
        return VERDICT_SLOWER;
    if (overhead.high < 0)
        return VERDICT_FASTER;
    return interval_half_width(overhead) <= precision ? VERDICT_NEGLIGIBLE : VERDICT_INCONCLUSIVE;
}

static enum stop_reason reason_to_stop(struct estimate estimate, size_t count,
                                       const struct stopping_rule *rule, double suspected_bias,
                                       struct assessment now)
{
    double half_width = interval_half_width(now.overhead) * caution_at(estimate.freedom);
    if (half_width <= rule->precision && (now.budget == BUDGET_NONE || rule->precision_ends_budget))
        return STOP_PRECISION;
    if (now.budget == BUDGET_NONE)
        return half_width <= LARGE_OVERHEAD_PRECISION * fabs(now.overhead.estimate)
                   ? STOP_LARGE_OVERHEAD
                   : STOP_NOT_YET;
    struct interval strict =
        overhead_at(estimate, EARLY_BUDGET_ALPHA / (double)count, rule, suspected_bias);
    return judge_budget(strict, rule->budget) == BUDGET_UNDECIDED ? STOP_NOT_YET : STOP_BUDGET;
}

struct assessment assess_estimate(struct estimate estimate, size_t count,
                                  const struct stopping_rule *rule, double suspected_bias,
                                  bool out_of_time)
{
    /* A count that was fixed beforehand gets the plain interval. */
    estimate.skew = rule->exact_pairs ? 0 : estimate.skew;
    struct assessment out = {
        overhead_at(estimate, rule->exact_pairs ? PLAIN_ALPHA : alpha_at(estimate.freedom), rule,
                    suspected_bias),
        .error = estimate.error, .freedom = estimate.freedom};
    out.verdict = judge(out.overhead, rule->precision);
    out.budget = judge_budget(out.overhead, rule->budget);
    if (rule->exact_pairs)
        out.stop = count >= rule->exact_pairs ? STOP_PAIRS : STOP_NOT_YET;
    else if (out_of_time)
        out.stop = STOP_TIME;
    else if (count >= FEWEST_PAIRS && estimate.freedom + 1 >= FEWEST_PAIRS_TO_STOP_EARLY)
        out.stop = reason_to_stop(estimate, count, rule, suspected_bias, out);
    return out;
}

struct assessment assess(const double *log_ratios, size_t count, const struct stopping_rule *rule,
                         double suspected_bias, bool out_of_time)
{
    return assess_estimate(count < FEWEST_PAIRS ? (struct estimate){NAN, NAN, 1}
                                                : estimate_of(log_ratios, count),
                           count, rule, suspected_bias, out_of_time);
}

double stopping_pairs_needed(double deviation, double precision)
{
    double count = FEWEST_PAIRS_TO_STOP_EARLY;
    while (student_quantile(count - 1, 1 - alpha_at(count - 1) / 2) * caution_at(count - 1) *
               deviation / sqrt(count) >
           precision)
        count = floor(count * 1.01) + 1;
    return count;
}

/* The allowance for skew has no closed form, so this simulates how far below the truth the interval
 * reaches. */
double stopping_detectable_deviations(size_t count)
{
    struct random random = {0};
    double reaches[POWER_SIMULATIONS], *noise = memory_new(count, sizeof *noise);
    for (size_t run = 0; run < POWER_SIMULATIONS; run++) {
        for (size_t i = 0; i < count; i++)
            noise[i] = random_normal(&random);
        reaches[run] = -interval_around(estimate_of(noise, count), alpha_at((double)count - 1)).low;
    }
    free(noise);
    sort_numbers(reaches, POWER_SIMULATIONS);
    return reaches[(size_t)(POWER * POWER_SIMULATIONS)];
}
