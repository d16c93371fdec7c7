/* Simulated nights, each with a 95% half-width of 0.5 point. It prints the rates that it finds. */
#include "unit.h"

#include <stdlib.h>

#include "estimate/changes.h"
#include "noise.h"

#define HALF_WIDTH 0.005
#define NIGHTS 100
#define SERIES 50

static struct interval night(struct random *random, double truth, double night_noise)
{
    double estimate =
        truth + HALF_WIDTH / 1.96 * random_normal(random) + night_noise * random_normal(random);
    return (struct interval){estimate, estimate - HALF_WIDTH, estimate + HALF_WIDTH};
}

/* The last change, or one with index 0. */
static struct change last_change(const struct interval *nights, size_t count, size_t *found)
{
    struct change *changes =
        changes_find((struct nights){nights, count}, (struct watch){SERIES}, found);
    struct change last = *found ? changes[*found - 1] : (struct change){0};
    free(changes);
    return last;
}

static void a_step_of_one_point_is_found_within_three_nights(void **state)
{
    struct random random = {1};
    for (size_t before = 15; before < NIGHTS; before *= 2) {
        int in_time = 0, exact = 0, trials = 400;
        for (int trial = 0; trial < trials; trial++) {
            struct interval nights[NIGHTS];
            for (size_t i = 0; i < before + 10; i++)
                nights[i] = night(&random, i < before ? 0.02 : 0.03, 0);
            size_t found = 0;
            for (size_t after = 1; after <= 3 && !found; after++)
                last_change(nights, before + after, &found);
            in_time += found > 0;
            struct change change = last_change(nights, before + 10, &found);
            exact += change.index == before && !change.is_creep;
        }
        print_message("# after %zu nights: %.1f%% found in time, %.1f%% placed exactly\n", before,
                      100.0 * in_time / trials, 100.0 * exact / trials);
        assert_true(in_time >= 0.9 * trials && exact >= 0.85 * trials);
    }
}

/* A series that ever raises an alarm, on any night, counts as one. */
static double false_alarms(double night_noise, double spike_share)
{
    struct random random = {2};
    int alarms = 0, trials = 12;
    static struct interval overheads[SERIES][NIGHTS];
    for (int trial = 0; trial < trials; trial++) {
        struct nights all[SERIES];
        size_t found[SERIES] = {0};
        for (size_t count = 1; count <= NIGHTS; count++) {
            bool may_spike = spike_share > 0 && count % 20 == 10;
            for (int i = 0; i < SERIES; i++) {
                bool spikes = may_spike && random_unit(&random) < spike_share;
                overheads[i][count - 1] = night(&random, spikes ? 0.1 : 0.02, night_noise);
                all[i] = (struct nights){overheads[i], count};
            }
            struct watch watch = changes_watch(all, SERIES);
            /* On its own night, a spike cannot be told from a step. */
            for (int i = 0; i < SERIES && !may_spike; i++)
                if (!found[i])
                    free(changes_find(all[i], watch, &found[i]));
        }
        for (int i = 0; i < SERIES; i++)
            alarms += found[i] > 0;
    }
    print_message("# night noise %g, spikes %g: %.2f false alarms\n", night_noise, spike_share,
                  (double)alarms / trials);
    return (double)alarms / trials;
}

static void fifty_flat_series_raise_at_most_one_alarm(void **state)
{
    assert_true(false_alarms(0, 0) <= 1);
    assert_true(false_alarms(0.003, 0) <= 1);
    assert_true(false_alarms(0, 0.5) <= 1);
}

static void a_slow_creep_is_found_and_named(void **state)
{
    struct random random = {3};
    int named = 0, seen = 0, trials = 200;
    for (int trial = 0; trial < trials; trial++) {
        struct interval nights[NIGHTS];
        for (size_t i = 0; i < NIGHTS; i++)
            nights[i] = night(&random, 0.02 + 0.01 * (double)i / NIGHTS, 0);
        size_t found;
        struct change change = last_change(nights, NIGHTS, &found);
        seen += change.difference.low > 0;
        named += change.is_creep;
    }
    print_message("# a point in %d nights: %d of %d seen, %d called creep\n", NIGHTS, seen, trials,
                  named);
    assert_true(seen >= 0.98 * trials && named >= 0.7 * trials);
}

static void a_step_that_was_reverted_is_undone(void **state)
{
    struct random random = {4};
    struct interval nights[30];
    for (size_t i = 0; i < 30; i++)
        nights[i] = night(&random, i >= 10 && i < 14 ? 0.05 : 0.02, 0);
    size_t found;
    struct change *changes = changes_find((struct nights){nights, 30}, (struct watch){1}, &found);
    assert_int_equal(found, 2);
    assert_true(changes[0].index == 10 && changes[0].is_undone && changes[1].index == 14);
    assert_near(changes[0].difference.estimate, 0.03, 0.005);
    free(changes);
}

static void any_series_gives_ordered_changes_with_intervals(void **state)
{
    struct random random = {5};
    for (int trial = 0; trial < 2000; trial++) {
        struct interval nights[40];
        size_t count = random_below(&random, 40), found;
        for (size_t i = 0; i < count; i++) {
            double level = (double)random_below(&random, 4) / 10,
                   half = (double)random_below(&random, 3) / 100;
            nights[i] = i && random_below(&random, 3)
                            ? nights[i - 1]
                            : (struct interval){level, level - half, level + half};
        }
        struct change *changes =
            changes_find((struct nights){nights, count}, (struct watch){1}, &found);
        for (size_t i = 0; i < found; i++) {
            assert_true(changes[i].index > (i ? changes[i - 1].index : 0) &&
                        changes[i].index <= changes[i].to && changes[i].to < count);
            assert_true(changes[i].difference.low < changes[i].difference.high &&
                        isfinite(changes[i].before.low + changes[i].after.high));
        }
        free(changes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_of_one_point_is_found_within_three_nights),
        cmocka_unit_test(fifty_flat_series_raise_at_most_one_alarm),
        cmocka_unit_test(a_slow_creep_is_found_and_named),
        cmocka_unit_test(a_step_that_was_reverted_is_undone),
        cmocka_unit_test(any_series_gives_ordered_changes_with_intervals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
