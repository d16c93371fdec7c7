/* Stopping once the interval is narrow favours runs whose spread happens to look small, and skewed
 * noise makes those the same runs whose mean is off. So each look uses a stricter level than 5%,
 * most of all the first few. The constants come from the simulation in tests/unit/stopping_test.c.
 */
#include "estimate/stopping.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "estimate/student.h"

#define ALPHA_PER_PAIR 0.001
#define LARGEST_ALPHA 0.03
#define LAST_LOOK_ALPHA 0.012
/* Divided by the count: each look is another chance to cross the budget by luck. */
#define EARLY_BUDGET_ALPHA 0.001
#define LARGE_OVERHEAD_PRECISION 0.1
#define POWER 0.8
#define POWER_SIMULATIONS 2000
#define DISAGREEMENT_RATIO 4
#define SMALLEST_DISAGREEMENT 0.02

static double alpha_of_look(double count)
{
    return fmin(ALPHA_PER_PAIR * count, LARGEST_ALPHA);
}

static struct interval interval_with_looks(const double *log_ratios, size_t count, bool last_look)
{
    /* So few pairs can only have been ended by the clock, which does not look at them. */
    if (count < FEWEST_PAIRS_TO_STOP_EARLY)
        return interval_of_mean(log_ratios, count, PLAIN_ALPHA / 2);
    double alpha = alpha_of_look((double)count);
    return interval_allowing_for_skew(log_ratios, count,
                                      last_look ? fmax(alpha, LAST_LOOK_ALPHA) : alpha);
}

static struct interval as_overhead(const struct stopping_rule *rule, struct interval log_ratio,
                                   double suspected_bias)
{
    log_ratio.low -= fmax(suspected_bias, 0);
    log_ratio.high -= fmin(suspected_bias, 0);
    return rule->of_amounts ? log_ratio : interval_as_fraction(log_ratio);
}

static enum budget_verdict judge_budget(struct interval overhead, double budget)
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

struct assessment assess(const double *log_ratios, size_t count, const struct stopping_rule *rule,
                         double suspected_bias, bool out_of_time)
{
    struct assessment out = {.overhead = {NAN, NAN, NAN}};
    if (count >= FEWEST_PAIRS)
        out.overhead =
            as_overhead(rule,
                        rule->exact_pairs ? interval_of_mean(log_ratios, count, PLAIN_ALPHA)
                                          : interval_with_looks(log_ratios, count, out_of_time),
                        suspected_bias);
    out.verdict = judge(out.overhead, rule->precision);
    out.budget = judge_budget(out.overhead, rule->budget);

    double half_width = interval_half_width(out.overhead);
    if (rule->exact_pairs) {
        out.stop = count >= rule->exact_pairs ? STOP_PAIRS : STOP_NOT_YET;
    } else if (out_of_time) {
        out.stop = STOP_TIME;
    } else if (count < FEWEST_PAIRS_TO_STOP_EARLY) {
        out.stop = STOP_NOT_YET;
    } else if (half_width <= rule->precision) {
        out.stop = STOP_PRECISION;
    } else if (out.budget == BUDGET_NONE) {
        if (half_width <= LARGE_OVERHEAD_PRECISION * fabs(out.overhead.estimate))
            out.stop = STOP_LARGE_OVERHEAD;
    } else if (out.budget != BUDGET_UNDECIDED) {
        struct interval strict =
            interval_allowing_for_skew(log_ratios, count, EARLY_BUDGET_ALPHA / (double)count);
        if (judge_budget(as_overhead(rule, strict, suspected_bias), rule->budget) == out.budget)
            out.stop = STOP_BUDGET;
    }
    return out;
}

double stopping_pairs_needed(double deviation, double precision)
{
    double count = FEWEST_PAIRS_TO_STOP_EARLY;
    while (student_quantile(count - 1, 1 - alpha_of_look(count) / 2) * deviation / sqrt(count) >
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
        reaches[run] = -interval_with_looks(noise, count, true).low;
    }
    free(noise);
    sort_numbers(reaches, POWER_SIMULATIONS);
    return reaches[(size_t)(POWER * POWER_SIMULATIONS)];
}

bool pairs_disagree(const double *log_ratios, const double *window_errors, size_t count,
                    double precision)
{
    if (count < FEWEST_PAIRS_TO_STOP_EARLY)
        return false;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += window_errors[i] * window_errors[i];
    double spread = deviation_of(log_ratios, count);
    return spread > DISAGREEMENT_RATIO * sqrt(squares / (double)count) &&
           spread > fmax(2 * precision, SMALLEST_DISAGREEMENT);
}
