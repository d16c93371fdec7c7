#include "unit.h"

#include "base/random.h"
#include "estimate/chance.h"

static void it_is_the_95th_percentile_of_simulated_alarms(void **state)
{
    struct random random = {1};
    for (int tests = 5; tests < 600; tests *= 2) {
        int most = chance_most_alarms(tests, 0.05), above = 0, at_or_above = 0, runs = 4000;
        for (int run = 0; run < runs; run++) {
            int alarms = 0;
            for (int i = 0; i < tests; i++)
                alarms += random_unit(&random) < 0.05;
            above += alarms > most;
            at_or_above += alarms >= most;
        }
        assert_true(above <= 0.06 * runs && at_or_above >= 0.04 * runs);
    }
}

/* The normal approximation gives 5,000 + 1.645 × 68.9. */
static void very_many_tests_do_not_underflow(void **state)
{
    assert_near(chance_most_alarms(100000, 0.05), 5113.4, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_95th_percentile_of_simulated_alarms),
        cmocka_unit_test(very_many_tests_do_not_underflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
