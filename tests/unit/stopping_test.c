/* The stopping rule, case by case, and its error rates in a seeded simulation. */
#include "unit.h"

#include <stdio.h>

#include "base/memory.h"
#include "estimate/stopping.h"
#include "noise.h"

#define RUNS 2000
#define MOST_PAIRS 40
#define PRECISION 0.005
#define TRUTH 0.02

static const struct {
    const char *name;
    noise *draw;
} shapes[] = {
    {"normal", random_normal},
    {"skewed", skewed_noise},
    {"skewed left", left_skewed_noise},
    {"heavy-tailed", heavy_tailed_noise},
};
/* From a rule that stops at its first look to one that always runs out of time. */
static const double deviations[] = {0.001, 0.003, 0.005, 0.008, 0.03};
static const size_t time_limits[] = {6, 15, MOST_PAIRS};

static struct assessment simulate(struct random *random, noise *draw, double deviation,
                                  size_t most_pairs, double budget)
{
    struct stopping_rule rule = {PRECISION, budget, 0};
    double log_ratios[MOST_PAIRS];
    for (size_t count = 1;; count++) {
        log_ratios[count - 1] = log1p(TRUTH) + deviation * draw(random);
        struct assessment now = assess(log_ratios, count, &rule, 0, false);
        if (now.stop)
            return now;
        if (count == most_pairs)
            return assess(log_ratios, count, &rule, 0, true);
    }
}

struct rates {
    double covered, over, within;
};

static struct rates simulate_runs(struct random *random, noise *draw, double deviation,
                                  size_t most_pairs, double budget)
{
    struct rates rates = {0};
    for (int run = 0; run < RUNS; run++) {
        struct assessment end = simulate(random, draw, deviation, most_pairs, budget);
        rates.covered += end.overhead.low <= TRUTH && TRUTH <= end.overhead.high;
        rates.over += end.budget == BUDGET_OVER;
        rates.within += end.budget == BUDGET_WITHIN;
    }
    return (struct rates){rates.covered / RUNS, rates.over / RUNS, rates.within / RUNS};
}

static struct rates worst_rates(noise *draw, double budget)
{
    struct random random = {1};
    struct rates worst = {1, 0, 0};
    for (size_t d = 0; d < COUNT_OF(deviations); d++)
        for (size_t t = 0; t < COUNT_OF(time_limits); t++) {
            struct rates rates =
                simulate_runs(&random, draw, deviations[d], time_limits[t], budget);
            worst = (struct rates){fmin(worst.covered, rates.covered), fmax(worst.over, rates.over),
                                   fmax(worst.within, rates.within)};
        }
    return worst;
}

static void the_interval_covers_the_truth_despite_the_looks(void **state)
{
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        double covered = worst_rates(shapes[i].draw, NAN).covered;
        printf("# %s noise: covered in at least %.1f%%\n", shapes[i].name, 100 * covered);
        assert_true(covered >= 0.93);
    }
}

static void a_profiler_at_its_budget_is_seldom_called_either_way(void **state)
{
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct rates worst = worst_rates(shapes[i].draw, TRUTH);
        printf("# %s noise: over in at most %.1f%%, within in at most %.1f%%\n", shapes[i].name,
               100 * worst.over, 100 * worst.within);
        assert_true(worst.over <= 0.05 && worst.within <= 0.05 && worst.covered >= 0.93);
    }
}

static void a_profiler_far_from_its_budget_is_decided_early(void **state)
{
    struct random random = {2};
    assert_true(simulate_runs(&random, random_normal, 0.005, 15, 0.005).over > 0.99);
    assert_true(simulate_runs(&random, random_normal, 0.005, 15, 0.035).within > 0.99);
    assert_int_equal(simulate(&random, random_normal, 0.01, 15, 0.5).stop, STOP_BUDGET);
}

static const double around_zero[] = {0.0001, -0.0001, 0.0002, -0.0002, 0, 0.0001};

static struct assessment assess_shifted(double shift, double scale, size_t count,
                                        struct stopping_rule rule, double bias)
{
    double log_ratios[COUNT_OF(around_zero)];
    for (size_t i = 0; i < count; i++)
        log_ratios[i] = shift + scale * around_zero[i];
    return assess(log_ratios, count, &rule, bias, false);
}

static void it_never_stops_early_before_five_pairs(void **state)
{
    struct stopping_rule rule = {PRECISION, 0.5, 0};
    for (size_t count = 0; count < 5; count++)
        assert_int_equal(assess_shifted(0, 1, count, rule, 0).stop, STOP_NOT_YET);
    assert_int_equal(assess_shifted(0, 1, 5, rule, 0).stop, STOP_BUDGET);
}

static void exact_pairs_ignore_the_precision(void **state)
{
    struct stopping_rule rule = {PRECISION, NAN, 6};
    assert_int_equal(assess_shifted(0, 1, 5, rule, 0).stop, STOP_NOT_YET);
    assert_int_equal(assess_shifted(0, 1000, 6, rule, 0).stop, STOP_PAIRS);
}

static void one_pair_gives_no_estimate(void **state)
{
    struct assessment one =
        assess_shifted(0.1, 1, 1, (struct stopping_rule){PRECISION, 0.01, 0}, 0);
    assert_true(isnan(one.overhead.estimate));
    assert_int_equal(one.verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(one.budget, BUDGET_UNDECIDED);
}

static void the_verdict_follows_the_interval(void **state)
{
    struct stopping_rule rule = {PRECISION, NAN, 0};
    assert_int_equal(assess_shifted(0.01, 1, 6, rule, 0).verdict, VERDICT_SLOWER);
    assert_int_equal(assess_shifted(-0.01, 1, 6, rule, 0).verdict, VERDICT_FASTER);
    assert_int_equal(assess_shifted(0, 1, 6, rule, 0).verdict, VERDICT_NEGLIGIBLE);
    assert_int_equal(assess_shifted(0, 100, 6, rule, 0).verdict, VERDICT_INCONCLUSIVE);
}

static void a_large_overhead_needs_only_a_tenth_of_itself(void **state)
{
    struct stopping_rule rule = {PRECISION, NAN, 0};
    assert_int_equal(assess_shifted(0.7, 50, 6, rule, 0).stop, STOP_LARGE_OVERHEAD);
    assert_int_equal(assess_shifted(0.05, 50, 6, rule, 0).stop, STOP_NOT_YET);
}

static void a_suspected_bias_widens_one_side(void **state)
{
    struct stopping_rule rule = {PRECISION, NAN, 0};
    struct interval plain = assess_shifted(0, 1, 6, rule, 0).overhead;
    struct interval too_high = assess_shifted(0, 1, 6, rule, 0.01).overhead;
    assert_near(log1p(too_high.low), log1p(plain.low) - 0.01, 1e-12);
    assert_near(too_high.high, plain.high, 1e-12);
    assert_near(assess_shifted(0, 1, 6, rule, -0.01).overhead.low, plain.low, 1e-12);
}

static void an_undecided_budget_outlasts_the_default_precision(void **state)
{
    struct stopping_rule rule = {PRECISION, 0.01};
    assert_int_equal(assess_shifted(log1p(0.01), 1, 6, rule, 0).stop, STOP_NOT_YET);
    rule.precision_ends_budget = true;
    assert_int_equal(assess_shifted(log1p(0.01), 1, 6, rule, 0).stop, STOP_PRECISION);
}

static void many_intervals_at_once_are_each_wider(void **state)
{
    struct stopping_rule alone = {PRECISION, NAN, 6},
                         among_five = {PRECISION, NAN, 6, .simultaneous = 5};
    /* Student's quantiles for 5 degrees of freedom, at 1% and at 5%. */
    assert_near(interval_half_width(assess_shifted(0, 1, 6, among_five, 0).overhead) /
                    interval_half_width(assess_shifted(0, 1, 6, alone, 0).overhead),
                4.032 / 2.571, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_covers_the_truth_despite_the_looks),
        cmocka_unit_test(a_profiler_at_its_budget_is_seldom_called_either_way),
        cmocka_unit_test(a_profiler_far_from_its_budget_is_decided_early),
        cmocka_unit_test(it_never_stops_early_before_five_pairs),
        cmocka_unit_test(exact_pairs_ignore_the_precision),
        cmocka_unit_test(one_pair_gives_no_estimate),
        cmocka_unit_test(the_verdict_follows_the_interval),
        cmocka_unit_test(a_large_overhead_needs_only_a_tenth_of_itself),
        cmocka_unit_test(a_suspected_bias_widens_one_side),
        cmocka_unit_test(an_undecided_budget_outlasts_the_default_precision),
        cmocka_unit_test(many_intervals_at_once_are_each_wider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
