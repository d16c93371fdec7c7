#include "run/contests.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "estimate/summary.h"
#include "model/reading_kinds.h"

static json_t *arm_of(const json_t *comparison, size_t side)
{
    return json_array_get(json_object_get(comparison, "arms"), side);
}

static json_t *figure_of(const json_t *comparison, const char *column)
{
    const char *reading = document_get_text(comparison, "metric_reading");
    return json_object_get(json_object_get(json_object_get(comparison, "readings"), reading),
                           column);
}

/* Over its launches in all of the comparisons. */
static json_t *describe_baseline(const json_t *members)
{
    double *values = NULL;
    size_t count = 0, i, k;
    json_t *comparison, *pair;
    const char *reading = document_get_text(json_array_get(members, 0), "metric_reading");
    json_array_foreach (members, i, comparison)
        json_array_foreach (json_object_get(comparison, "pair_records"), k, pair) {
            values = memory_grow(values, count, sizeof *values);
            values[count++] = document_get_number(
                json_object_get(json_object_get(pair, "baseline"), "readings"), reading);
        }
    json_t *row = json_copy(arm_of(json_array_get(members, 0), 0));
    json_object_update_new(
        row, json_pack("{sb sI so}", "is_baseline", true, "launches", (json_int_t)count, "value",
                       interval_json(
                           summary_of_column((struct column){values, count}, reading).interval)));
    return row;
}

static json_t *describe_later_arm(const json_t *comparison)
{
    bool is_valid = !document_text_is(comparison, "verdict", "invalid");
    json_t *row = json_copy(arm_of(comparison, 1)),
           *difference = json_object_get(comparison, "difference");
    json_object_update_new(row,
                           json_pack("{sO sO? sO sO? sO sO* sO*}", "launches",
                                     json_object_get(comparison, "pairs"), "value",
                                     is_valid ? figure_of(comparison, "profiled") : NULL, "change",
                                     json_object_get(comparison, "overhead"), "difference",
                                     !is_valid    ? NULL
                                     : difference ? difference
                                                  : figure_of(comparison, "difference"),
                                     "verdict", json_object_get(comparison, "verdict"), "budget",
                                     json_object_get(comparison, "budget"), "index",
                                     json_object_get(comparison, "index")));
    return row;
}

static double standing_of(const json_t *row, const char *key)
{
    return json_object_get(row, "is_baseline")
               ? 0
               : document_get_number(json_object_get(row, key), "estimate");
}

/* The best first, by what was measured beside the baseline: the arms' own figures are from
 * different minutes. One that was not measured comes last, and has no rank. */
static json_t *ranked(const json_t *rows, bool less_is_worse)
{
    const char *key = "change";
    size_t index;
    json_t *row, *order = json_array();
    json_array_foreach (rows, index, row)
        if (isnan(standing_of(row, "change")) && !isnan(standing_of(row, "difference")))
            key = "difference";
    json_array_foreach (rows, index, row) {
        double own = standing_of(row, key);
        size_t place = isnan(own) ? json_array_size(order) : 0;
        for (; place < json_array_size(order); place++) {
            double other = standing_of(json_array_get(order, place), key);
            if (isnan(other) || (less_is_worse ? own > other : own < other))
                break;
        }
        json_array_insert(order, place, row);
    }
    json_array_foreach (order, index, row)
        json_object_set_new(row, "rank",
                            isnan(standing_of(row, key)) ? json_null()
                                                         : json_integer((json_int_t)index + 1));
    return order;
}

static json_t *describe_contest(const json_t *members)
{
    const json_t *first = json_array_get(members, 0);
    const struct reading_kind *kind =
        reading_kind_named(document_get_text(first, "metric_reading"));
    json_t *rows = json_pack("[o]", describe_baseline(members));
    for (size_t i = 0; i < json_array_size(members); i++)
        json_array_append_new(rows, describe_later_arm(json_array_get(members, i)));
    json_t *contest = json_pack(
        "{sO ss ss sO* sO* so}", "name", json_object_get(first, "versus"), "reading", kind->name,
        "unit", reading_unit_names[kind->unit], "heap_curve", json_object_get(first, "heap_curve"),
        "smallest_heap_bytes", json_object_get(first, "smallest_heap_bytes"), "arms",
        ranked(rows, kind->less_is_worse));
    json_decref(rows);
    return contest;
}

/* Takes the default. */
static json_t *member_named(json_t *object, const char *name, json_t *otherwise)
{
    if (!json_object_get(object, name))
        json_object_set(object, name, otherwise);
    json_decref(otherwise);
    return json_object_get(object, name);
}

static json_t *values_of(json_t *object)
{
    json_t *list = json_array(), *value;
    const char *key;
    json_object_foreach (object, key, value)
        json_array_append(list, value);
    return list;
}

static void add_point(json_t *points, const json_t *row)
{
    size_t place = 0;
    while (document_get_number(json_array_get(points, place), "heap_bytes") <
           document_get_number(row, "heap_bytes"))
        place++;
    json_array_insert_new(
        points, place,
        json_pack("{sO? sO? sO*}", "heap_bytes", json_object_get(row, "heap_bytes"), "value",
                  json_object_get(row, "value"), "change", json_object_get(row, "change")));
}

static json_t *heap_curves_of(const json_t *contests)
{
    json_t *by_name = json_object(), *contest, *row, *curve;
    size_t i, k;
    json_array_foreach (contests, i, contest) {
        const char *name = document_get_text(contest, "heap_curve");
        if (!name)
            continue;
        curve = member_named(by_name, name,
                             json_pack("{ss sO sO sO* s{}}", "name", name, "reading",
                                       json_object_get(contest, "reading"), "unit",
                                       json_object_get(contest, "unit"), "smallest_heap_bytes",
                                       json_object_get(contest, "smallest_heap_bytes"), "arms"));
        json_array_foreach (json_object_get(contest, "arms"), k, row) {
            const char *arm = document_get_text(row, "name");
            add_point(json_object_get(member_named(json_object_get(curve, "arms"), arm,
                                                   json_pack("{ss s[]}", "name", arm, "points")),
                                      "points"),
                      row);
        }
    }
    json_t *curves = values_of(by_name);
    json_array_foreach (curves, i, curve)
        json_object_set_new(curve, "arms", values_of(json_object_get(curve, "arms")));
    json_decref(by_name);
    return curves;
}

static bool is_of_a_contest(const json_t *comparison)
{
    const char *reading = document_get_text(comparison, "metric_reading");
    return document_get_text(comparison, "versus") && reading && reading_kind_named(reading) &&
           document_get_text(arm_of(comparison, 0), "name") &&
           document_get_text(arm_of(comparison, 1), "name");
}

void contests_add(json_t *result)
{
    json_t *by_key = json_object(), *contests = json_array(), *entry;
    size_t index;
    json_array_foreach (json_object_get(result, "comparisons"), index, entry) {
        if (!is_of_a_contest(entry))
            continue;
        const json_t *baseline = arm_of(entry, 0);
        char *key = text_format(
            "%s\n%s\n%s\n%g %s", document_get_text(entry, "versus"),
            document_get_text(entry, "metric_reading"), document_get_text(baseline, "name"),
            document_get_number(baseline, "jdk"), document_get_text(baseline, "gc"));
        json_array_append(member_named(by_key, key, json_array()), entry);
        free(key);
    }
    const char *key;
    json_object_foreach (by_key, key, entry)
        json_array_append_new(contests, describe_contest(entry));
    if (json_array_size(contests))
        json_object_update_new(result, json_pack("{sO so}", "versus", contests, "heap_curves",
                                                 heap_curves_of(contests)));
    json_decref(contests);
    json_decref(by_key);
}
