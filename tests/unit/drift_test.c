#include "unit.h"

#include <math.h>

#include "base/random.h"
#include "estimate/drift.h"

#define RUNS 2000
#define PASSES 5

static struct interval made_up_run(struct random *random, double level, double scatter)
{
    double logs[PASSES], drift = scatter * random_normal(random);
    for (int i = 0; i < PASSES; i++)
        logs[i] = level + drift + scatter * random_normal(random);
    return drift_interval(logs, PASSES);
}

static double share_that_differ(double change, double scatter)
{
    struct random random = {1};
    int differ = 0;
    for (int run = 0; run < RUNS; run++) {
        struct interval first = made_up_run(&random, 0, scatter);
        struct interval difference =
            interval_of_difference(first, made_up_run(&random, log1p(change), scatter));
        differ += difference.low > 0 || difference.high < 0;
    }
    return (double)differ / RUNS;
}

static void drift_as_large_as_the_scatter_is_seldom_a_difference(void **state)
{
    assert_true(share_that_differ(0, 0.002) < 0.01);
    assert_true(share_that_differ(0, 0.02) < 0.06);
    assert_true(share_that_differ(0, 0.2) < 0.09);
}

static void a_fifth_more_is_found_in_a_steady_kernel(void **state)
{
    assert_true(share_that_differ(0.2, 0.02) > 0.99);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drift_as_large_as_the_scatter_is_seldom_a_difference),
        cmocka_unit_test(a_fifth_more_is_found_in_a_steady_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
