/* What a pair costs on a busy machine, and how long its window is. */
#include "unit.h"

#include "base/memory.h"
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

/* Shares of the time, which passes at 1,000 operations for each busy second on the baseline. */
struct side_shares {
    double busy, jit, asleep, beside;
};

/* The profiled side needs 10% more CPU for an operation. */
static struct interval overhead_of(struct side_shares baseline, struct side_shares profiled,
                                   double idle)
{
    struct comparison_plan plan = duet();
    plan.exact_pairs = 6;
    struct rounds rounds = {0};
    for (int i = 0; i < plan.exact_pairs; i++) {
        struct round round = {0};
        for (int side = 0; side < SIDE_COUNT; side++) {
            struct side_shares own = side ? profiled : baseline;
            arms[side].cores = arms[side].workload.threads = 1;
            round.sides[side].samples = memory_new(1, sizeof(struct sample));
            round.sides[side].samples[round.sides[side].sample_count++] =
                (struct sample){1,
                                1000 * own.busy / (side ? 1.1 : 1),
                                own.busy + own.jit,
                                TREATMENT_STEADY,
                                1,
                                own.busy,
                                own.jit,
                                own.asleep,
                                .beside_share = own.beside,
                                .idle_share = idle};
        }
        rounds_add(&rounds, &round);
    }
    struct interval overhead = answer_overall(&rounds, &plan, false).overhead;
    rounds_release(&rounds);
    return overhead;
}

static void other_work_changes_nothing_at_any_load(void **state)
{
    for (int percent = 1; percent < 70; percent++) {
        double left = 1 - percent / 100.0;
        struct interval overhead =
            overhead_of((struct side_shares){left - 0.01}, (struct side_shares){left}, 0);
        assert_near(overhead.low, 0.1, 0.001);
        assert_near(overhead.high, 0.1, 0.001);
    }
}

static void a_profiler_that_blocks_is_charged_for_it_at_any_load(void **state)
{
    for (int percent = 0; percent <= 50; percent++) {
        double left = 1 - percent / 100.0;
        struct interval overhead =
            overhead_of((struct side_shares){left}, (struct side_shares){0.95 * left, 0, 0.05}, 0);
        assert_near(overhead.estimate, 1.1 / 0.95 - 1, 0.003);
    }
}

static void waiting_for_its_own_thread_is_not_charged_twice(void **state)
{
    struct interval overhead =
        overhead_of((struct side_shares){0.99}, (struct side_shares){0.98, 0, 0.01, 0.01}, 0);
    assert_near(overhead.estimate, 0.1, 0.001);
}

static void idle_cores_show_blocking_beside_its_own_thread(void **state)
{
    struct interval overhead =
        overhead_of((struct side_shares){1}, (struct side_shares){0.97, 0, 0.03, 0.05}, 0.03);
    assert_near(overhead.estimate, 1.1 / 0.97 - 1, 1e-9);
}

static void a_jit_at_work_is_apart_unless_the_profiler_keeps_it_busy(void **state)
{
    struct interval little =
        overhead_of((struct side_shares){1}, (struct side_shares){0.99, 0.01}, 0);
    assert_near(little.estimate, 0.1, 1e-9);
    assert_near(little.high, 1.1 * exp(0.01) - 1, 1e-9);
    struct interval much = overhead_of((struct side_shares){1}, (struct side_shares){0.8, 0.2}, 0);
    assert_near(much.estimate, 1.1 / 0.8 - 1, 1e-9);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_work_changes_nothing_at_any_load),
        cmocka_unit_test(a_profiler_that_blocks_is_charged_for_it_at_any_load),
        cmocka_unit_test(waiting_for_its_own_thread_is_not_charged_twice),
        cmocka_unit_test(idle_cores_show_blocking_beside_its_own_thread),
        cmocka_unit_test(a_jit_at_work_is_apart_unless_the_profiler_keeps_it_busy),
        cmocka_unit_test(the_window_spans_whole_periods_of_the_profiler),
        cmocka_unit_test(the_window_grows_until_it_holds_several_collections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
