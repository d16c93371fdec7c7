#include "unit.h"

#include <stdlib.h>

#include "base/random.h"
#include "estimate/settling.h"

#define STEP_SECONDS 0.1

struct life {
    double seconds;
    double change_at, rate_after; /* it is 100 until then */
    double fall_per_second, noise;
    double jit_cores, compiles_until, refinement_cores;
};

static struct warmup_history history_of(struct life life, uint64_t seed)
{
    struct random random = {seed};
    struct warmup_history history = {0};
    double operations = 0;
    for (int i = 0; i <= lround(life.seconds / STEP_SECONDS); i++) {
        double seconds = i * STEP_SECONDS;
        warmup_history_add(
            &history, (struct warmup_sample){seconds, operations, seconds,
                                             life.jit_cores * fmin(seconds, life.compiles_until),
                                             life.refinement_cores * seconds});
        operations += STEP_SECONDS * (seconds < life.change_at ? 100 : life.rate_after) *
                      exp(life.fall_per_second * seconds + life.noise * random_normal(&random));
    }
    return history;
}

static enum settling settling(struct life life)
{
    struct warmup_history history = history_of(life, 1);
    enum settling found = settling_of(&history);
    free(history.items);
    return found;
}

static void a_flat_rate_with_quiet_compilers_has_settled(void **state)
{
    assert_int_equal(settling((struct life){4, 1, 300, 0, 0, 0.4, 1}), SETTLED);
    assert_int_equal(settling((struct life){4, 3, 104}), SETTLED);
}

static void a_late_change_of_pace_has_not(void **state)
{
    assert_true(settling((struct life){4, 3, 200}) >= UNSETTLED);
    assert_true(settling((struct life){4, 3, 50}) >= UNSETTLED);
}

static void a_flat_rate_is_not_enough_while_the_jit_or_g1_works(void **state)
{
    assert_int_equal(settling((struct life){4, 0, 100, 0, 0, 0.1, 9}), NEARLY_SETTLED);
    assert_int_equal(settling((struct life){4, 0, 100, 0, 0, 0.5, 9}), FAR_FROM_SETTLED);
    assert_int_equal(settling((struct life){4, 0, 100, .refinement_cores = 0.3}), FAR_FROM_SETTLED);
}

static void a_steady_fall_is_seen_at_any_age(void **state)
{
    static const double ages[] = {0.5, 2, 8, 30};
    for (int i = 0; i < 4; i++)
        assert_int_equal(settling((struct life){ages[i], 0, 100, 0.12}), FAR_FROM_SETTLED);
}

static void noise_is_not_taken_for_a_trend(void **state)
{
    int alarms = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        struct warmup_history history = history_of((struct life){3, 0, 100, 0, 0.05}, seed);
        alarms += settling_is_changing(&history);
        free(history.items);
    }
    assert_true(alarms <= 5);
}

static void no_work_and_no_history_have_not(void **state)
{
    assert_int_equal(settling((struct life){4, 1, 0}), UNSETTLED);
    assert_int_equal(settling_of(&(struct warmup_history){0}), UNSETTLED);
    assert_int_equal(settling((struct life){0.2, 0, 100}), UNSETTLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_rate_with_quiet_compilers_has_settled),
        cmocka_unit_test(a_late_change_of_pace_has_not),
        cmocka_unit_test(a_flat_rate_is_not_enough_while_the_jit_or_g1_works),
        cmocka_unit_test(a_steady_fall_is_seen_at_any_age),
        cmocka_unit_test(noise_is_not_taken_for_a_trend),
        cmocka_unit_test(no_work_and_no_history_have_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
