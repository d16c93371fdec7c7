#include "reports/compare.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "reports/wording.h"

/* Up to all of the flags, JDK, GC and cores may differ between two that are matched. */
#define MOST_PARTS_LEFT_OUT 4

struct sides {
    json_t *left[2]; /* comparisons without a partner yet */
    json_t *matched, *differences;
};

static void note_difference(json_t *differences, const char *what, json_t *first, json_t *second)
{
    bool are_numbers = json_is_number(first) && json_is_number(second);
    if (first == second || (are_numbers ? json_number_value(first) == json_number_value(second)
                                        : json_equal(first, second)))
        return;
    json_t *entry = json_pack("{ss sO? sO?}", "what", what, "first", first, "second", second);
    char *key = json_dumps(entry, 0);
    json_object_set_new(differences, key, entry);
    free(key);
}

/* With NULL for `keys`, all that either has. */
static void note_fields(json_t *differences, const char *prefix, const json_t *first,
                        const json_t *second, const char *const *keys)
{
    json_t *names = json_object(), *unused;
    for (; keys && *keys; keys++)
        json_object_set_new(names, *keys, json_null());
    if (!keys) {
        json_object_update(names, (json_t *)first);
        json_object_update(names, (json_t *)second);
    }
    const char *name;
    json_object_foreach (names, name, unused) {
        char *what = text_format("%s%s", prefix, name);
        note_difference(differences, what, json_object_get(first, name),
                        json_object_get(second, name));
        free(what);
    }
    json_decref(names);
}

static json_t *below(const json_t *object, const char *key, const char *inner)
{
    return json_object_get(json_object_get(object, key), inner);
}

static const char *verdict_on(struct interval difference)
{
    if (isnan(difference.low) || isnan(difference.high))
        return "unavailable";
    return difference.low > 0 ? "higher" : difference.high < 0 ? "lower" : "no clear difference";
}

static void match(struct sides *sides, const json_t *first, const json_t *second)
{
    static const char *const settings[] = {"jdk_version", "gc",           "cores",
                                           "schedule",    "baseline",     "allocator",
                                           "interval",    "budget_limit", NULL};
    struct interval difference =
        interval_of_difference(interval_from_json(json_object_get(first, "overhead")),
                               interval_from_json(json_object_get(second, "overhead")));
    json_array_append_new(sides->matched,
                          json_pack("{sO so sO? sO? so ss}", "name", json_object_get(first, "name"),
                                    "label", document_take_text(wording_full_label(first)), "first",
                                    json_object_get(first, "overhead"), "second",
                                    json_object_get(second, "overhead"), "difference",
                                    interval_json(difference), "verdict", verdict_on(difference)));
    note_fields(sides->differences, "", first, second, settings);
    json_t *methods = json_pack("[ss]", result_method(first), result_method(second));
    note_difference(sides->differences, "method", json_array_get(methods, 0),
                    json_array_get(methods, 1));
    json_decref(methods);
    note_fields(sides->differences, "parameter ", json_object_get(first, "parameters"),
                json_object_get(second, "parameters"), NULL);
    note_difference(sides->differences, "placement", below(first, "placement", "policy"),
                    below(second, "placement", "policy"));
    note_fields(sides->differences, "profiled flags ", below(first, "flags", "profiled"),
                below(second, "flags", "profiled"), NULL);
}

/* What identifies it, without the last few parts. The caller frees it. */
static char *key_of(const json_t *comparison, size_t left_out)
{
    static const char *const parts[] = {"name",  "workload", "profiler", "metric",   "scope",
                                        "cores", "gc",       "jdk",      "jvm_flags"};
    json_t *key = json_object();
    for (size_t i = 0; i + left_out < COUNT_OF(parts); i++)
        json_object_set(key, parts[i], json_object_get(comparison, parts[i]));
    char *text = json_dumps(key, JSON_COMPACT);
    json_decref(key);
    return text;
}

/* By key, the one comparison that has it, or null if several do. */
static json_t *index_by_key(const struct sides *sides, int side, size_t left_out)
{
    json_t *by_key = json_object(), *comparison;
    size_t place;
    json_array_foreach (sides->left[side], place, comparison) {
        char *key = key_of(comparison, left_out);
        json_object_set_new(by_key, key,
                            json_object_get(by_key, key) ? json_null()
                                                         : json_integer((json_int_t)place));
        free(key);
    }
    return by_key;
}

static void match_all(struct sides *sides, size_t left_out)
{
    json_t *by_key[] = {index_by_key(sides, 0, left_out), index_by_key(sides, 1, left_out)}, *place;
    const char *key;
    json_object_foreach (by_key[0], key, place) {
        const json_t *other = json_object_get(by_key[1], key);
        if (!json_is_integer(place) || !json_is_integer(other))
            continue;
        size_t places[] = {(size_t)json_integer_value(place), (size_t)json_integer_value(other)};
        match(sides, json_array_get(sides->left[0], places[0]),
              json_array_get(sides->left[1], places[1]));
        for (int side = 0; side < 2; side++)
            json_array_set_new(sides->left[side], places[side], json_null());
    }
    for (int side = 0; side < 2; side++) {
        for (size_t i = json_array_size(sides->left[side]); i-- > 0;)
            if (json_is_null(json_array_get(sides->left[side], i)))
                json_array_remove(sides->left[side], i);
        json_decref(by_key[side]);
    }
}

static struct interval log_of(const json_t *value)
{
    struct interval plain = interval_from_json(value);
    return (struct interval){log(plain.estimate), log(plain.low), log(plain.high)};
}

/* NULL if its interval can be set against another run's. */
static const char *doubt_about(const json_t *benchmark)
{
    return !json_object_get(benchmark, "passes") ? "no verdict: timed in one pass"
           : json_is_true(json_object_get(benchmark, "disturbed"))
               ? "no verdict: disturbed by other work"
               : NULL;
}

static json_t *compare_benchmarks(const json_t *first, const json_t *second)
{
    json_t *list = json_array(), *one, *other;
    size_t i, k;
    json_array_foreach (json_object_get(first, "benchmarks"), i, one)
        json_array_foreach (json_object_get(second, "benchmarks"), k, other) {
            json_t *values[] = {json_object_get(one, "value"), json_object_get(other, "value")};
            if (!values[0] || !values[1] ||
                !document_text_is(other, "name", document_get_text(one, "name")))
                continue;
            struct interval change =
                interval_as_fraction(interval_of_difference(log_of(values[0]), log_of(values[1])));
            const char *doubt = doubt_about(one) ? doubt_about(one) : doubt_about(other);
            json_array_append_new(
                list, json_pack("{sO sO? sO sO so ss}", "label", json_object_get(one, "name"),
                                "unit", json_object_get(one, "unit"), "first", values[0], "second",
                                values[1], "difference", interval_json(change), "verdict",
                                doubt ? doubt : verdict_on(change)));
        }
    return list;
}

static json_t *take_labels(json_t *comparisons)
{
    json_t *labels = json_array();
    for (size_t i = 0; i < json_array_size(comparisons); i++)
        json_array_append_new(
            labels, document_take_text(wording_full_label(json_array_get(comparisons, i))));
    json_decref(comparisons);
    return labels;
}

json_t *compare_runs(const json_t *first, const json_t *second)
{
    static const char *const hardware[] = {"cpu", "architecture", "kernel",     "host",
                                           "pus", "usable_pus",   "numa_nodes", NULL};
    static const char *const settings[] = {"governor",
                                           "turbo",
                                           "smt",
                                           "huge_pages",
                                           "clock_source",
                                           "quota_cpus",
                                           "perf_event_paranoid",
                                           NULL};
    struct sides sides = {{json_copy(json_object_get(first, "comparisons")),
                           json_copy(json_object_get(second, "comparisons"))},
                          json_array(),
                          json_object()};
    note_fields(sides.differences, "", first, second,
                (const char *const[]){"tare", "machine_name", NULL});
    note_fields(sides.differences, "label ", json_object_get(first, "labels"),
                json_object_get(second, "labels"), NULL);
    note_fields(sides.differences, "", json_object_get(first, "machine"),
                json_object_get(second, "machine"), hardware);
    note_fields(sides.differences, "", below(first, "machine", "facts"),
                below(second, "machine", "facts"), settings);
    for (size_t left_out = 0; left_out <= MOST_PARTS_LEFT_OUT; left_out++)
        match_all(&sides, left_out);
    json_t *differences = json_array(), *entry;
    const char *key;
    json_object_foreach (sides.differences, key, entry)
        json_array_append(differences, entry);
    json_decref(sides.differences);
    return json_pack("{sO? sO? so so s[O?O?] so so so}", "first", json_object_get(first, "folder"),
                     "second", json_object_get(second, "folder"), "comparisons", sides.matched,
                     "benchmarks", compare_benchmarks(first, second), "other_work_shares",
                     json_object_get(first, "other_work_share"),
                     json_object_get(second, "other_work_share"), "only_in_first",
                     take_labels(sides.left[0]), "only_in_second", take_labels(sides.left[1]),
                     "what_else_differed", differences);
}
