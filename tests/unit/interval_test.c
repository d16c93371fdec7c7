#include "unit.h"

#include "estimate/interval.h"
#include "estimate/student.h"
#include "noise.h"

#define MOST_VALUES 30

static void quantiles_match_the_printed_table(void **state)
{
    assert_near(student_quantile(1, 0.975), 12.706, 0.001);
    assert_near(student_quantile(4, 0.975), 2.776, 0.001);
    assert_near(student_quantile(10, 0.995), 3.169, 0.001);
    assert_near(student_quantile(120, 0.95), 1.658, 0.001);
}

static void students_own_sleep_data_give_the_known_interval(void **state)
{
    const double hours_gained[] = {1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4};
    struct interval interval = interval_of_mean(hours_gained, 10, PLAIN_ALPHA);
    assert_near(interval.estimate, 1.58, 1e-12);
    assert_near(interval.low, 0.7001142, 1e-6);
    assert_near(interval.high, 2.4598858, 1e-6);
}

static void log_ratios_become_fractions(void **state)
{
    struct interval fractions =
        interval_as_fraction((struct interval){log(1.02), log(0.5), log(2)});
    assert_near(fractions.estimate, 0.02, 1e-12);
    assert_near(fractions.low, -0.5, 1e-12);
    assert_near(interval_half_width(fractions), 0.75, 1e-12);
}

static void equal_values_give_a_point(void **state)
{
    struct interval point = interval_around(estimate_of((double[]){3, 3, 3, 3}, 4), PLAIN_ALPHA);
    assert_true(point.low == 3 && point.high == 3);
}

static size_t draw_values(struct random *random, double *values)
{
    size_t count = 2 + random_below(random, MOST_VALUES - 1);
    for (size_t i = 0; i < count; i++)
        values[i] = skewed_noise(random);
    return count;
}

static void an_interval_moves_and_mirrors_with_its_values(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 500; round++) {
        double values[MOST_VALUES], mirrored[MOST_VALUES], shift = 10 * random_normal(&random);
        size_t count = draw_values(&random, values);
        for (size_t i = 0; i < count; i++)
            mirrored[count - 1 - i] = shift - 3 * values[i];
        struct interval before = interval_around(estimate_of(values, count), PLAIN_ALPHA);
        struct interval after = interval_around(estimate_of(mirrored, count), PLAIN_ALPHA);
        assert_near(after.low, shift - 3 * before.high, 1e-8);
        assert_near(after.high, shift - 3 * before.low, 1e-8);
    }
}

static void skew_and_a_stricter_level_only_widen(void **state)
{
    struct random random = {2};
    for (int round = 0; round < 500; round++) {
        double values[MOST_VALUES];
        size_t count = draw_values(&random, values);
        struct interval plain = interval_of_mean(values, count, PLAIN_ALPHA);
        struct interval skewed = interval_around(estimate_of(values, count), PLAIN_ALPHA);
        struct interval strict = interval_of_mean(values, count, 0.01);
        assert_true(skewed.low <= plain.low + 1e-9 && skewed.high >= plain.high - 1e-9);
        assert_true(strict.low < plain.low && strict.high > plain.high);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_match_the_printed_table),
        cmocka_unit_test(students_own_sleep_data_give_the_known_interval),
        cmocka_unit_test(log_ratios_become_fractions),
        cmocka_unit_test(equal_values_give_a_point),
        cmocka_unit_test(an_interval_moves_and_mirrors_with_its_values),
        cmocka_unit_test(skew_and_a_stricter_level_only_widen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
