/* Each side of a comparison is a benchmark, and each of its launches a fork of one iteration. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/export/export.h"
#include "reports/wording.h"

#define JMH_ALPHA 0.001
#define FORMAT_OF_JMH "1.37"

static json_t *percentiles_of(double *values, size_t count)
{
    static const char *const ranks[] = {"0.0",  "50.0",  "90.0",   "95.0",    "99.0",
                                        "99.9", "99.99", "99.999", "99.9999", "100.0"};
    sort_numbers(values, count);
    json_t *percentiles = json_object();
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        double place =
            fmin(fmax(atof(ranks[i]) / 100 * (double)(count + 1) - 1, 0), (double)count - 1);
        double low = values[(size_t)floor(place)], high = values[(size_t)ceil(place)];
        json_object_set_new(percentiles, ranks[i],
                            document_number(low + (place - floor(place)) * (high - low)));
    }
    return percentiles;
}

static json_t *metric_of(const json_t *pairs, const char *side, const char *reading)
{
    size_t count = json_array_size(pairs);
    double *values = memory_new(count, sizeof *values);
    json_t *raw = json_array();
    for (size_t i = 0; i < count; i++) {
        values[i] =
            1e9 * document_get_number(
                      json_object_get(json_object_get(json_array_get(pairs, i), side), "readings"),
                      reading);
        json_array_append_new(raw, json_pack("[o]", document_number(values[i])));
    }
    struct interval score = interval_of_mean(values, count, JMH_ALPHA);
    json_t *metric =
        json_pack("{so so s[oo] so ss so}", "score", document_number(score.estimate), "scoreError",
                  document_number(interval_half_width(score)), "scoreConfidence",
                  document_number(score.low), document_number(score.high), "scorePercentiles",
                  percentiles_of(values, count), "scoreUnit", "ns/op", "rawData", raw);
    free(values);
    return metric;
}

static json_t *seconds_text(const json_t *comparison, const char *key)
{
    double seconds = document_get_number(comparison, key);
    /* The first is JMH's word for a run that is timed whole. */
    return document_text_is(comparison, "scope", "process") ? json_string("single-shot")
           : isnan(seconds)                                 ? json_string("unavailable")
                            : document_take_text(text_format("%.0f ms", 1e3 * seconds));
}

static json_t *describe_side(const json_t *comparison, const char *side)
{
    const json_t *pairs = json_object_get(comparison, "pair_records"),
                 *flags = json_object_get(json_object_get(comparison, "flags"), side);
    const json_t *arm =
        json_array_get(json_object_get(comparison, "arms"), strcmp(side, "baseline") != 0);
    /* tare 0.1.0 wrote no arms. */
    const json_t *own = arm ? arm : comparison;
    json_t *arguments = json_array(), *secondary = json_object();
    json_array_extend(arguments, json_object_get(flags, "added_by_tare"));
    json_array_extend(arguments, json_object_get(flags, "asked_for"));
    json_object_set_new(secondary, "cpu", metric_of(pairs, side, "cpu_seconds_per_operation"));
    if (document_text_is(comparison, "metric", "latency"))
        json_object_set_new(secondary, "p0.99", metric_of(pairs, side, "latency_p99_seconds"));
    const char *threads = document_get_text(json_object_get(comparison, "parameters"), "threads");
    return json_pack(
        "{ss so ss si sI so so sO? ss sO? si so si si so si s{so ss} so so}", "jmhVersion",
        FORMAT_OF_JMH, "benchmark",
        document_take_text(text_format("tare.%s", document_get_text(own, "workload"))), "mode",
        document_text_is(comparison, "scope", "process") ? "ss" : "avgt", "threads",
        threads ? atoi(threads) : 1, "forks", (json_int_t)json_array_size(pairs), "jvm",
        document_take_text(text_format("%s/bin/java", wording_text(own, "jdk_home"))), "jvmArgs",
        arguments, "jdkVersion", json_object_get(own, "jdk_version"), "vmName", "HotSpot",
        "vmVersion", json_object_get(own, "jdk_version"), "warmupIterations", 1, "warmupTime",
        seconds_text(comparison, "warmup_seconds"), "warmupBatchSize", 1, "measurementIterations",
        1, "measurementTime", seconds_text(comparison, "window_seconds"), "measurementBatchSize", 1,
        "params", "comparison", document_take_text(wording_full_label(comparison)), "side",
        arm ? wording_text(arm, "name") : side, "primaryMetric",
        metric_of(pairs, side, "seconds_per_operation"), "secondaryMetrics", secondary);
}

json_t *export_jmh(const json_t *result)
{
    json_t *list = json_array(), *comparison;
    size_t index;
    json_array_foreach (json_object_get(result, "comparisons"), index, comparison) {
        if (document_text_is(comparison, "verdict", "invalid") ||
            json_array_size(json_object_get(comparison, "pair_records")) < 2)
            continue;
        json_array_append_new(list, describe_side(comparison, "baseline"));
        json_array_append_new(list, describe_side(comparison, "profiled"));
    }
    return list;
}
