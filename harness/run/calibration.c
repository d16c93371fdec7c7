#include "run/calibration.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "estimate/chance.h"
#include "estimate/stopping.h"
#include "run/describe_readings.h"

/* A dose costs a little more than it burns: its signal or wake-up, and the caches that it cools. */
#define TOLERATED_ERROR 0.003
#define TOLERATED_SHARE_OF_COST 0.1

struct numbers {
    double *values;
    size_t count;
};

static void numbers_add(struct numbers *numbers, double value)
{
    numbers->values = memory_grow(numbers->values, numbers->count, sizeof value);
    numbers->values[numbers->count++] = value;
}

/* The names are those of scenarios/lua/lib/profilers.lua. */
static double true_overhead(const char *profiler)
{
    double pause_ms, period_seconds, percent = 0;
    if (sscanf(profiler, "dose:%lfms/%lfs", &pause_ms, &period_seconds) == 2)
        percent = pause_ms / period_seconds / 10;
    else if (sscanf(profiler, "dose:%lf", &percent) != 1)
        return 0;
    return percent / (100 - percent);
}

static struct interval overhead_of(const json_t *comparison)
{
    return interval_from_json(json_object_get(comparison, "overhead"));
}

static json_t *judge_dose(const json_t *comparison)
{
    double truth = true_overhead(document_get_text(comparison, "profiler"));
    double tolerance = fmax(TOLERATED_ERROR, TOLERATED_SHARE_OF_COST * truth);
    struct interval found = overhead_of(comparison);
    struct interval error = {found.estimate - truth, found.low - truth, found.high - truth};
    const char *verdict = error.low > tolerance || error.high < -tolerance     ? "wrong"
                          : error.low >= -tolerance && error.high <= tolerance ? "right"
                                                                               : "not resolved";
    return json_pack("{sO sf so so sf ss}", "profiler", json_object_get(comparison, "profiler"),
                     "truth", truth, "overhead", interval_json(found), "error",
                     interval_json(error), "tolerance", tolerance, "verdict", verdict);
}

static json_t *describe_detectable(struct interval deviation, double seconds_per_pair)
{
    static const double limits_seconds[] = {15, 60, 600};
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(limits_seconds); i++) {
        double pairs = floor(limits_seconds[i] / seconds_per_pair);
        if (pairs < FEWEST_PAIRS_TO_STOP_EARLY)
            continue;
        double each = stopping_detectable_deviations((size_t)pairs);
        struct interval overhead = interval_as_fraction((struct interval){
            each * deviation.estimate, each * deviation.low, each * deviation.high});
        json_array_append_new(list, json_pack("{sf so}", "seconds", limits_seconds[i], "overhead",
                                              interval_json(overhead)));
    }
    return list;
}

static json_t *judge_nones(const json_t *nones)
{
    struct numbers estimates = {0}, pairs = {0};
    double seconds = 0;
    int count = (int)json_array_size(nones), misses = 0;
    if (count < 2)
        return describe_unavailable("fewer than two comparisons of none were finished");
    for (int i = 0; i < count; i++) {
        const json_t *one = json_array_get(nones, (size_t)i);
        const json_t *log_ratios = json_object_get(one, "log_ratios");
        misses += overhead_of(one).low > 0 || overhead_of(one).high < 0;
        seconds += document_get_number(one, "seconds");
        numbers_add(&estimates, overhead_of(one).estimate);
        for (size_t k = 0; k < json_array_size(log_ratios); k++)
            numbers_add(&pairs, json_number_value(json_array_get(log_ratios, k)));
    }
    struct interval deviation = interval_of_deviation(
        interval_half_width(interval_of_mean(pairs.values, pairs.count, PLAIN_ALPHA)), pairs.count);
    json_t *judged =
        json_pack("{si si si so so so}", "comparisons", count, "hold_zero", count - misses,
                  "fewest_by_chance", count - chance_most_alarms(count, PLAIN_ALPHA), "bias",
                  interval_json(interval_of_mean(estimates.values, estimates.count, PLAIN_ALPHA)),
                  "pair_deviation", interval_json(deviation), "detectable",
                  describe_detectable(deviation, seconds / (double)pairs.count));
    free(estimates.values);
    free(pairs.values);
    return judged;
}

static json_t *judge_workload(const char *workload, const json_t *comparisons)
{
    json_t *nones = json_array(), *doses = json_array(), *one;
    size_t index;
    json_array_foreach (comparisons, index, one)
        json_array_append_new(document_text_is(one, "profiler", "none") ? nones : doses,
                              document_text_is(one, "profiler", "none") ? json_incref(one)
                                                                        : judge_dose(one));
    json_t *none = judge_nones(nones);
    bool failed =
        document_get_number(none, "hold_zero") < document_get_number(none, "fewest_by_chance");
    json_array_foreach (doses, index, one)
        failed |= document_text_is(one, "verdict", "wrong");
    json_decref(nones);
    return json_pack("{ss so so sb}", "workload", workload, "none", none, "doses", doses, "failed",
                     failed);
}

void calibration_add(json_t *result)
{
    json_t *by_workload = json_object(), *judged = json_array(), *one;
    size_t index;
    json_array_foreach (json_object_get(result, "comparisons"), index, one) {
        const char *name = document_get_text(one, "workload");
        if (!json_object_get(by_workload, name))
            json_object_set_new(by_workload, name, json_array());
        if (result_is_finished(one) && isfinite(overhead_of(one).low))
            json_array_append(json_object_get(by_workload, name), one);
    }
    const char *workload;
    json_object_foreach (by_workload, workload, one)
        json_array_append_new(judged, judge_workload(workload, one));
    json_decref(by_workload);
    json_object_set_new(result, "calibration", judged);
}
