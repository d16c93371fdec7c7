#include "unit.h"

#include "estimate/settling.h"

#define SAMPLES 41
#define STEP_SECONDS 0.1

/* Four seconds, in which the rate changes once and the compilers stop once. */
static bool settles(double change_at, double rate_after, double compiles_until)
{
    struct warmup_sample history[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double seconds = i * STEP_SECONDS;
        history[i] = (struct warmup_sample){
            seconds, 100 * fmin(seconds, change_at) + rate_after * fmax(0, seconds - change_at),
            0.3 * fmin(seconds, compiles_until)};
    }
    return has_settled(history, SAMPLES);
}

static void a_flat_rate_with_quiet_compilers_has_settled(void **state)
{
    assert_true(settles(1, 300, 1));
    assert_true(settles(3, 104, 1));
}

static void a_late_change_of_pace_has_not(void **state)
{
    assert_false(settles(3, 200, 1));
    assert_false(settles(3, 50, 1));
}

static void a_flat_rate_is_not_enough_while_the_jit_works(void **state)
{
    assert_false(settles(0, 100, 3.5));
}

static void nor_while_g1_refines_cards(void **state)
{
    struct warmup_sample history[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        history[i] = (struct warmup_sample){i * STEP_SECONDS, i, 0, 0.3 * i * STEP_SECONDS};
    assert_false(has_settled(history, SAMPLES));
    for (int i = SAMPLES / 2; i < SAMPLES; i++)
        history[i].refinement_cpu_seconds = history[i - 1].refinement_cpu_seconds;
    assert_true(has_settled(history, SAMPLES));
}

static void no_work_and_no_history_have_not(void **state)
{
    assert_false(settles(1, 0, 0));
    assert_false(has_settled(NULL, 0));
    assert_false(has_settled((struct warmup_sample[]){{0, 0, 0}, {0.1, 10, 0}, {0.2, 20, 0}}, 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_rate_with_quiet_compilers_has_settled),
        cmocka_unit_test(a_late_change_of_pace_has_not),
        cmocka_unit_test(a_flat_rate_is_not_enough_while_the_jit_works),
        cmocka_unit_test(nor_while_g1_refines_cards),
        cmocka_unit_test(no_work_and_no_history_have_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
