#include "unit.h"

#include "estimate/answer.h"

/* Eight pairs in which the statistics grow by these factors, give or take a thousandth. */
static struct assessment assessed(const double factors[LATENCY_STATISTICS],
                                  const double limits[LATENCY_STATISTICS])
{
    struct budget budgets[LATENCY_STATISTICS];
    struct comparison_plan plan = {
        .precision = 1e-6, .budgets = budgets, .judged_reading = "latency_p99_seconds"};
    for (int i = 0; i < LATENCY_STATISTICS; i++)
        if (!isnan(limits[i]))
            budgets[plan.budget_count++] = (struct budget){
                .reading = (char *)latency_statistics[i].reading, .limit = limits[i]};
    struct rounds rounds = {0};
    for (int pair = 0; pair < 8; pair++) {
        struct round round = {0};
        for (int i = 0; i < LATENCY_STATISTICS; i++) {
            const char *reading = latency_statistics[i].reading;
            readings_set(&round.sides[SIDE_BASELINE].readings, reading, pair + 1);
            readings_set(&round.sides[SIDE_PROFILED].readings, reading,
                         (pair + 1) * factors[i] * exp(pair % 2 ? 1e-3 : -1e-3));
        }
        rounds_add(&rounds, &round);
    }
    struct assessment assessment = answer_overall(&rounds, &plan, false);
    rounds_release(&rounds);
    return assessment;
}

static const double factors[] = {1.02, 1.1, 1.5, 3};

static void the_overhead_is_of_the_judged_reading(void **state)
{
    assert_near(assessed(factors, (double[]){NAN, NAN, NAN, NAN}).overhead.estimate, 0.1, 1e-9);
    assert_near(assessed(factors, (double[]){1, 1, NAN, NAN}).overhead.estimate, 0.1, 1e-9);
}

static void all_budgets_must_hold(void **state)
{
    struct assessment within = assessed(factors, (double[]){0.05, 0.2, NAN, NAN});
    assert_int_equal(within.budget, BUDGET_WITHIN);
    assert_int_equal(within.stop, STOP_BUDGET);
    struct assessment undecided = assessed(factors, (double[]){0.02, 0.2, NAN, NAN});
    assert_int_equal(undecided.budget, BUDGET_UNDECIDED);
    assert_int_equal(undecided.stop, STOP_NOT_YET);
    struct assessment over = assessed(factors, (double[]){0.01, 0.1, NAN, 5});
    assert_int_equal(over.budget, BUDGET_OVER);
    assert_int_equal(over.stop, STOP_BUDGET);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overhead_is_of_the_judged_reading),
        cmocka_unit_test(all_budgets_must_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
