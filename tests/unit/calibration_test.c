#include "unit.h"

#include "base/document.h"
#include "estimate/stopping.h"
#include "noise.h"
#include "run/calibration.h"

static void add(json_t *result, const char *profiler, double estimate, double half_width)
{
    json_array_append_new(json_object_get(result, "comparisons"),
                          json_pack("{ss ss ss sf so s[ff]}", "workload", "compute", "profiler",
                                    profiler, "stopped_by", "pairs", "seconds", 4.0, "overhead",
                                    interval_json((struct interval){estimate, estimate - half_width,
                                                                    estimate + half_width}),
                                    "log_ratios", estimate - 0.001, estimate + 0.001));
}

static const json_t *judge(json_t *result)
{
    calibration_add(result);
    return json_array_get(json_object_get(result, "calibration"), 0);
}

static void more_misses_than_chance_allows_fail(void **state)
{
    /* Of 20 intervals, more than 3 miss in 1.6% of runs, and more than 2 in 7.5%. */
    for (int misses = 3; misses <= 4; misses++) {
        json_t *result = json_pack("{s[]}", "comparisons");
        for (int i = 0; i < 20; i++)
            add(result, "none", i < misses ? 0.01 : 0, 0.005);
        const json_t *judged = judge(result), *none = json_object_get(judged, "none");
        assert_int_equal(document_get_number(none, "hold_zero"), 20 - misses);
        assert_float_equal(document_get_number(json_object_get(none, "bias"), "estimate"),
                           misses * 0.0005, 1e-9);
        assert_int_equal(json_is_true(json_object_get(judged, "failed")), misses == 4);
        json_decref(result);
    }
}

static void a_dose_is_right_only_if_its_whole_interval_is(void **state)
{
    static const struct {
        const char *profiler;
        double estimate, half_width;
        const char *verdict;
    } cases[] = {
        {"dose:2%", 0.0204, 0.002, "right"},
        {"dose:2%:inline", 0.0204, 0.004, "not resolved"},
        {"dose:20ms/1s", 0.026, 0.002, "wrong"},
        {"dose:10%", 0.119, 0.002, "right"},
        {"dose:1000ms/10s", 0.09, 0.002, "wrong"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        json_t *result = json_pack("{s[]}", "comparisons");
        add(result, cases[i].profiler, cases[i].estimate, cases[i].half_width);
        const json_t *judged = judge(result);
        assert_string_equal(
            document_get_text(json_array_get(json_object_get(judged, "doses"), 0), "verdict"),
            cases[i].verdict);
        assert_int_equal(json_is_true(json_object_get(judged, "failed")), *cases[i].verdict == 'w');
        assert_non_null(document_get_text(json_object_get(judged, "none"), "unavailable"));
        json_decref(result);
    }
}

static void what_is_called_detectable_is_found_about_four_times_in_five(void **state)
{
    struct random random = {7};
    double ratios[60];
    for (size_t count = 7; count <= 60; count *= 2) {
        int found = 0;
        double detectable = stopping_detectable_deviations(count);
        for (int run = 0; run < 1000; run++) {
            for (size_t i = 0; i < count; i++)
                ratios[i] = 0.01 * (detectable + random_normal(&random));
            found += assess(ratios, count, &(struct stopping_rule){0, NAN, 0}, 0, true).verdict ==
                     VERDICT_SLOWER;
        }
        assert_in_range(found, 740, 860);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_misses_than_chance_allows_fail),
        cmocka_unit_test(a_dose_is_right_only_if_its_whole_interval_is),
        cmocka_unit_test(what_is_called_detectable_is_found_about_four_times_in_five),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
