/* What is read from the pairs besides their mean: an unfair swap, and a warm-up that was too short.
 */
#include "unit.h"

#include "estimate/answer.h"
#include "estimate/timing.h"

static struct arm arms[SIDE_COUNT];

static struct comparison_plan duet(void)
{
    arms[SIDE_BASELINE] = arms[SIDE_PROFILED] = (struct arm){
        .workload = {
            .shortest_warmup_seconds = 1, .longest_warmup_seconds = 40, .window_seconds = 1.5}};
    return (struct comparison_plan){.arms = arms,
                                    .max_seconds = 120,
                                    .warmup_seconds = NAN,
                                    .window_seconds = NAN,
                                    .schedule = SCHEDULE_DUET};
}

#define GAPS 0.002

struct shares {
    double imbalance, scatter, idle, foreign;
};

/* The profiled side needs 10% more CPU for an operation. */
static struct interval overhead_of(struct shares shares)
{
    struct comparison_plan plan = duet();
    plan.exact_pairs = 6;
    arms[SIDE_PROFILED].profiler.adds_something = true;
    struct rounds rounds = {0};
    for (int i = 0; i < 6; i++) {
        double imbalance = shares.imbalance + (i % 2 ? shares.scatter : -shares.scatter);
        struct round round = {log(1.1) + imbalance, .cpu_imbalance = imbalance,
                              .idle_share = shares.idle, .gap_share = GAPS};
        for (int side = 0; side < SIDE_COUNT; side++)
            readings_set(&round.sides[side].readings, "utilisation",
                         1 - shares.idle - shares.foreign);
        rounds_add(&rounds, &round);
    }
    struct interval overhead = answer_overall(&rounds, &plan, false).overhead;
    rounds_release(&rounds);
    return overhead;
}

static void what_other_work_takes_from_the_baseline_hides_no_cost(void **state)
{
    struct interval overhead = overhead_of((struct shares){-0.007, 0.001, GAPS, 0.02});
    assert_near(overhead.low, 0.1, 1e-9);
    assert_near(overhead.high, 0.1, 1e-9);
}

static void a_profiler_that_blocks_is_charged_for_it(void **state)
{
    struct interval overhead = overhead_of((struct shares){log(1.05), 0.005, 0.024, 0.02});
    assert_near(overhead.estimate, 1.1 * 1.05 - 1, 1e-9);
}

static void time_that_the_profiler_may_have_taken_widens_the_interval(void **state)
{
    struct interval overhead = overhead_of((struct shares){log(1.01), 0.001, 0, 0.02});
    assert_near(overhead.low, 0.1, 1e-9);
    assert_near(overhead.high, 1.1 * 1.01 - 1, 1e-9);
}

static void beside_much_other_work_the_clock_on_the_wall_decides(void **state)
{
    struct interval overhead = overhead_of((struct shares){log(1.05), 0.001, 0, 0.3});
    assert_near(overhead.estimate, 1.1 * 1.05 - 1, 1e-9);
    assert_true(overhead.low < 0.1);
}

static void time_won_from_a_neighbour_widens_the_interval_even_if_it_scatters(void **state)
{
    struct interval even = overhead_of((struct shares){0, 0.01, 0, 0.15});
    struct interval won = overhead_of((struct shares){-0.004, 0.01, 0, 0.15});
    assert_near(won.estimate, 1.1 * exp(-0.004) - 1, 1e-9);
    assert_near(won.high, even.high, 1e-9);
}

static void the_window_spans_whole_periods_of_the_profiler(void **state)
{
    struct comparison_plan plan = duet();
    assert_near(timing_initial(&plan).window_seconds, 1.5, 0);
    arms[SIDE_PROFILED].profiler.period_seconds = 1;
    assert_near(timing_initial(&plan).window_seconds, 2, 0);
    plan.window_seconds = 0.3;
    assert_near(timing_initial(&plan).window_seconds, 0.3, 0);
}

static void the_window_grows_until_it_holds_several_collections(void **state)
{
    struct comparison_plan plan = duet();
    arms->workload.allocates = true;
    struct timing timing = timing_initial(&plan);
    timing_fit_collections(&timing, &plan, 20);
    assert_near(timing.window_seconds, 1.5, 0);
    for (int pair = 0; pair < 10; pair++)
        timing_fit_collections(&timing, &plan, 1);
    assert_near(timing.window_seconds, 12, 0);
}

static void the_warmup_is_lengthened_only_if_that_is_much_and_affordable(void **state)
{
    struct comparison_plan plan = duet();
    struct timing timing = timing_initial(&plan);
    assert_false(timing_lengthen_warmup(&timing, &plan, 1, 2, 20));
    assert_true(timing_lengthen_warmup(&timing, &plan, 1, 2, 100));
    assert_near(timing.shortest_warmup_seconds, 10, 0);
    plan.warmup_seconds = 1;
    assert_false(timing_lengthen_warmup(&timing, &plan, 1, 2, 100));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_other_work_takes_from_the_baseline_hides_no_cost),
        cmocka_unit_test(a_profiler_that_blocks_is_charged_for_it),
        cmocka_unit_test(time_that_the_profiler_may_have_taken_widens_the_interval),
        cmocka_unit_test(beside_much_other_work_the_clock_on_the_wall_decides),
        cmocka_unit_test(time_won_from_a_neighbour_widens_the_interval_even_if_it_scatters),
        cmocka_unit_test(the_window_spans_whole_periods_of_the_profiler),
        cmocka_unit_test(the_window_grows_until_it_holds_several_collections),
        cmocka_unit_test(the_warmup_is_lengthened_only_if_that_is_much_and_affordable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
