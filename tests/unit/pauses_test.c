#include "base/pauses.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "tests/unit/unit.h"

static json_t *report_and_destroy(struct pauses *pauses)
{
    json_t *report = json_object();
    pauses_put_report(pauses, report);
    pauses_destroy(pauses);
    return report;
}

static double number_at(const json_t *object, const char *key)
{
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static void causes_are_tallied_apart(void **state)
{
    struct pauses *pauses = pauses_create();
    pauses_add_collection(pauses, "Warmup");
    pauses_add_pause(pauses, "Warmup", 1000000);
    pauses_add_pause(pauses, "Warmup", 3000000);
    pauses_add_collection(pauses, "Warmup");
    pauses_add_collection(pauses, NULL);
    pauses_add_pause(pauses, "", 500);
    json_t *report = report_and_destroy(pauses);

    assert_near(number_at(report, "collections"), 3, 0);
    assert_near(number_at(report, "pause_seconds"), 0.0040005, 1e-15);
    assert_int_equal(json_object_size(json_object_get(report, "causes")), 1);
    assert_near(number_at(json_object_get(report, "causes"), "Warmup"), 2, 0);
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    pauses_print(report, out);
    fclose(out);
    assert_contains(text, "Warmup                      2         2      4.00 ms      3.00 ms\n");
    assert_contains(text, "(no cause named)            1         1       500 ns       500 ns\n");
    assert_contains(text, "median 1.00 ms");
    free(text);
    json_decref(report);
}

static void no_pauses_have_no_percentiles(void **state)
{
    json_t *report = report_and_destroy(pauses_create());
    assert_true(json_is_null(json_object_get(report, "pause_percentiles")));
    json_decref(report);
}

static void odd_causes_lose_no_collection(void **state)
{
    struct pauses *pauses = pauses_create();
    for (int i = 0; i < 1000; i++) {
        char cause[32];
        snprintf(cause, sizeof cause, "\xff\n%d", i);
        pauses_add_collection(pauses, cause);
    }
    pauses_add_pause(pauses, NULL, INT64_MAX);
    pauses_add_pause(pauses, NULL, INT64_MIN);
    json_t *report = report_and_destroy(pauses), *causes = json_object_get(report, "causes");
    assert_near(number_at(causes, "??0"), 1, 0);
    assert_near(number_at(causes, "(other causes)"), 1000 - PAUSES_CAUSE_LIMIT, 0);
    assert_near(number_at(report, "pause_seconds"), (double)INT64_MAX / 1e9, 1);
    json_decref(report);
}

static int ascending(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static void percentiles_match_a_sorted_list(void **state)
{
    static const struct {
        const char *key;
        double share;
    } ranks[] = {{"p50_seconds", 0.5},
                 {"p90_seconds", 0.9},
                 {"p99_seconds", 0.99},
                 {"p99_9_seconds", 0.999}};
    struct random random = {3};
    for (int round = 0; round < 200; round++) {
        size_t count = 1 + random_below(&random, round % 2 ? 10 : 5000);
        int64_t *durations = memory_new(count, sizeof *durations);
        struct pauses *pauses = pauses_create();
        for (size_t i = 0; i < count; i++) {
            durations[i] = (int64_t)exp(random_unit(&random) * 26);
            pauses_add_pause(pauses, "Timer", durations[i]);
        }
        qsort(durations, count, sizeof *durations, ascending);
        json_t *report = report_and_destroy(pauses);
        for (size_t i = 0; i < COUNT_OF(ranks); i++) {
            size_t rank = (size_t)ceil(ranks[i].share * (double)count - 1e-9);
            double exact = (double)durations[rank - 1] / 1e9;
            double given = number_at(json_object_get(report, "pause_percentiles"), ranks[i].key);
            assert_true(given >= exact && given <= exact * 1.001);
        }
        json_decref(report);
        free(durations);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(causes_are_tallied_apart),
        cmocka_unit_test(no_pauses_have_no_percentiles),
        cmocka_unit_test(odd_causes_lose_no_collection),
        cmocka_unit_test(percentiles_match_a_sorted_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
