#include "unit.h"

#include "measure/latency.h"

/* Eight pairs in which the statistics grow by these factors, give or take a thousandth. */
static struct assessment assessed(const double factors[LATENCY_STATISTICS],
                                  const double budgets[LATENCY_STATISTICS])
{
    struct comparison_plan plan = {.rule.precision = 1e-6};
    memcpy(plan.latency_budgets, budgets, sizeof plan.latency_budgets);
    json_t *pairs = json_array();
    for (int pair = 0; pair < 8; pair++) {
        json_t *baseline = json_object(), *profiled = json_object();
        for (int i = 0; i < LATENCY_STATISTICS; i++) {
            const char *reading = latency_statistics[i].reading;
            json_object_set_new(baseline, reading, json_real(pair + 1));
            json_object_set_new(profiled, reading,
                                json_real((pair + 1) * factors[i] * exp(pair % 2 ? 1e-3 : -1e-3)));
        }
        json_array_append_new(pairs, json_pack("{s{so} s{so}}", "baseline", "readings", baseline,
                                               "profiled", "readings", profiled));
    }
    struct assessment assessment = latency_assess(pairs, &plan, false);
    json_decref(pairs);
    return assessment;
}

static const double factors[] = {1.02, 1.1, 1.5, 3};

static void the_overhead_is_of_p99_unless_only_another_has_a_budget(void **state)
{
    assert_near(assessed(factors, (double[]){NAN, NAN, NAN, NAN}).overhead.estimate, 0.1, 1e-9);
    assert_near(assessed(factors, (double[]){1, 1, NAN, NAN}).overhead.estimate, 0.1, 1e-9);
    assert_near(assessed(factors, (double[]){NAN, NAN, NAN, 1}).overhead.estimate, 2, 1e-9);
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
        cmocka_unit_test(the_overhead_is_of_p99_unless_only_another_has_a_budget),
        cmocka_unit_test(all_budgets_must_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
