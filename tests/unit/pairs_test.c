/* What is read from the pairs besides their mean: an unfair swap, and a warm-up that was too short.
 */
#include "unit.h"

#include "measure/pairs.h"
#include "measure/timing.h"

static const struct comparison_plan duet = {
    .workload = {.shortest_warmup_seconds = 1, .longest_warmup_seconds = 40, .window_seconds = 1.5},
    .max_seconds = 120,
    .warmup_seconds = NAN,
    .window_seconds = NAN,
    .schedule = SCHEDULE_DUET,
};

static double swap_bias(double imbalance, double scatter, double idle_share)
{
    json_t *pairs = json_array();
    for (int i = 0; i < 6; i++)
        json_array_append_new(pairs, json_pack("{sf sf}", "cpu_imbalance",
                                               imbalance + (i % 2 ? scatter : -scatter),
                                               "idle_share", idle_share));
    double bias = pairs_swap_bias(pairs, &duet);
    json_decref(pairs);
    return bias;
}

static void a_side_that_steadily_gets_less_cpu_is_a_suspected_bias(void **state)
{
    assert_near(swap_bias(-0.007, 0.001, 0), -0.007, 1e-9);
    assert_near(swap_bias(0.007, 0.001, 0), 0.007, 1e-9);
}

static void noise_and_blocking_are_no_bias(void **state)
{
    assert_near(swap_bias(0.007, 0.02, 0), 0, 0);
    assert_near(swap_bias(0.1, 0.001, 0.05), 0, 0);
}

static void the_window_spans_whole_periods_of_the_profiler(void **state)
{
    struct comparison_plan plan = duet;
    assert_near(timing_initial(&plan).window_seconds, 1.5, 0);
    plan.profilers[SIDE_PROFILED].period_seconds = 1;
    assert_near(timing_initial(&plan).window_seconds, 2, 0);
    plan.window_seconds = 0.3;
    assert_near(timing_initial(&plan).window_seconds, 0.3, 0);
}

static void the_window_grows_until_it_holds_several_collections(void **state)
{
    struct comparison_plan plan = duet;
    plan.workload.allocates = true;
    struct timing timing = timing_initial(&plan);
    timing_fit_collections(&timing, &plan, 20);
    assert_near(timing.window_seconds, 1.5, 0);
    for (int pair = 0; pair < 10; pair++)
        timing_fit_collections(&timing, &plan, 1);
    assert_near(timing.window_seconds, 12, 0);
}

static void the_warmup_is_lengthened_only_if_that_is_much_and_affordable(void **state)
{
    struct comparison_plan plan = duet;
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
        cmocka_unit_test(a_side_that_steadily_gets_less_cpu_is_a_suspected_bias),
        cmocka_unit_test(noise_and_blocking_are_no_bias),
        cmocka_unit_test(the_window_spans_whole_periods_of_the_profiler),
        cmocka_unit_test(the_window_grows_until_it_holds_several_collections),
        cmocka_unit_test(the_warmup_is_lengthened_only_if_that_is_much_and_affordable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
