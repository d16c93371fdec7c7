/* What counts as a profiler's cost, from shares of a window as real JVMs give them. */
#include "unit.h"

#include <math.h>

#include "estimate/costs.h"

#define BLOCKED 0.03

/* A worker that is never idle does an operation for each second on its core. Its pauses take 3% of
 * the time, and its threads' times count them three times. */
static struct sample window_of(double blocked, double lost, double idle)
{
    double busy = (1 - blocked) * (1 - lost);
    return (struct sample){.seconds = 1,
                           .operations = busy,
                           .busy_share = busy,
                           .asleep_share = blocked - 0.06,
                           .paused_share = 0.09,
                           .idle_share = idle};
}

static double overhead_of(struct sample baseline, struct sample profiled)
{
    struct arm arm = {.cores = 1, .workload.threads = 1};
    struct comparison_plan plan = {.metric = METRIC_TIME, .arms = (struct arm[]){arm, arm}};
    struct round round = {.sides = {{.samples = &baseline, .sample_count = 1},
                                    {.samples = &profiled, .sample_count = 1}}};
    return expm1(costs_log_ratio(&round, &plan, (struct costing){METRIC_TIME}));
}

static void pauses_that_count_twice_hide_no_blocking(void **state)
{
    double quiet = overhead_of(window_of(0, 0, BLOCKED), window_of(BLOCKED, 0, BLOCKED));
    assert_true(fabs(quiet - BLOCKED / (1 - BLOCKED)) < 1e-6);
    double busy = overhead_of(window_of(0, 0.3, 0), window_of(BLOCKED, 0.3, 0));
    assert_true(fabs(busy - BLOCKED / (1 - BLOCKED)) < 0.001);
}

static void other_programs_cost_nothing(void **state)
{
    assert_true(fabs(overhead_of(window_of(0, 0.05, 0), window_of(0, 0.4, 0))) < 0.0005);
}

static void more_pauses_cost_only_their_own_time(void **state)
{
    struct sample profiled = window_of(0, 0.3, 0);
    profiled.operations /= 1.03;
    profiled.asleep_share *= 2;
    profiled.paused_share *= 2;
    assert_true(fabs(overhead_of(window_of(0, 0.3, 0), profiled) - 0.03) < 1e-9);
}

/* As on a quiet machine: the pauses' threads have taken some of the sleep for their own. */
static void a_short_stop_shows_among_long_pauses(void **state)
{
    struct sample profiled = window_of(0.005, 0.01, 0.005), baseline = window_of(0, 0.01, 0.005);
    profiled.asleep_share = baseline.asleep_share;
    assert_true(fabs(overhead_of(baseline, profiled) - 0.005) < 0.0015);
}

static void a_hypervisor_hides_no_blocking(void **state)
{
    struct sample profiled = window_of(0.1, 0.04, 0.1), baseline = window_of(0, 0.04, 0.1);
    profiled.asleep_share = 0.136;
    baseline.asleep_share = 0.04;
    profiled.paused_share = baseline.paused_share = 0;
    profiled.stolen_share = baseline.stolen_share = 0.08;
    assert_true(fabs(overhead_of(baseline, profiled) - 0.1 / 0.9) < 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pauses_that_count_twice_hide_no_blocking),
        cmocka_unit_test(a_short_stop_shows_among_long_pauses),
        cmocka_unit_test(a_hypervisor_hides_no_blocking),
        cmocka_unit_test(other_programs_cost_nothing),
        cmocka_unit_test(more_pauses_cost_only_their_own_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
