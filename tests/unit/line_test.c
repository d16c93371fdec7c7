#include "unit.h"

#include "estimate/line.h"
#include "noise.h"

static struct interval give_or_take(double value, double margin)
{
    return (struct interval){value, value - margin, value + margin};
}

static void two_points_give_the_difference_and_its_error(void **state)
{
    struct line line = line_through(
        (double[]){0, 10}, (struct interval[]){give_or_take(1, 3), give_or_take(21, 4)}, 2);
    assert_near(line.slope.estimate, 2, 1e-12);
    assert_near(interval_half_width(line.slope), 0.5, 1e-12);
    assert_near(line.intercept.low, -2, 1e-12);
}

static void one_rate_gives_no_slope(void **state)
{
    struct interval same[] = {give_or_take(1, 1), give_or_take(2, 1)};
    assert_true(isnan(line_through((double[]){5, 5}, same, 2).slope.low));
    assert_true(isnan(line_through(NULL, NULL, 0).slope.low));
}

static void a_bend_widens_the_interval(void **state)
{
    struct interval bent[] = {give_or_take(0, 0.01), give_or_take(5, 0.01), give_or_take(6, 0.01)};
    assert_true(interval_half_width(line_through((double[]){0, 1, 2}, bent, 3).slope) > 2);
}

static void the_interval_covers_the_true_slope(void **state)
{
    struct random random = {1};
    int covered = 0;
    for (int run = 0; run < 4000; run++) {
        double x[6];
        struct interval y[6];
        size_t count = 2 + random_below(&random, 5);
        for (size_t i = 0; i < count; i++) {
            double error = 0.1 + random_unit(&random);
            x[i] = 100 * random_unit(&random);
            y[i] = give_or_take(3 + 0.2 * x[i] + error * random_normal(&random), 1.96 * error);
        }
        struct interval slope = line_through(x, y, count).slope;
        covered += slope.low <= 0.2 && 0.2 <= slope.high;
    }
    assert_in_range(covered, 3760, 3920);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_points_give_the_difference_and_its_error),
        cmocka_unit_test(one_rate_gives_no_slope),
        cmocka_unit_test(a_bend_widens_the_interval),
        cmocka_unit_test(the_interval_covers_the_true_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
