#include "collectors/readers/profile/fold.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"

/* Of a row or a total: 104 days in nanoseconds. Beyond it a double loses whole numbers. */
#define LARGEST_VALUE 0x1p53

struct folding {
    struct profiles *profiles;
    bool leaf_only, by_thread, by_type;
    double min;
    json_t **names; /* by number, shared between the rows */
};

struct row {
    struct profile_key key;
    double value, other;
};

static const json_t *setting(const json_t *rule, const struct profile *profile, const char *key)
{
    const json_t *given = json_object_get(rule, key);
    return given ? given : json_object_get(json_object_get(profile->saved, "config"), key);
}

static bool read_rule(struct folding *folding, const struct profile *profile, const json_t *rule,
                      struct error *err)
{
    const char *granularity = json_string_value(setting(rule, profile, "granularity"));
    folding->leaf_only = granularity ? strcmp(granularity, "method") == 0 : !profile->has_traces;
    folding->by_thread = json_is_true(setting(rule, profile, "by_thread"));
    folding->by_type = json_is_true(setting(rule, profile, "by_type"));
    folding->min = json_number_value(setting(rule, profile, "min"));
    double saved_min = json_number_value(setting(NULL, profile, "min"));
    const char *missing = !folding->leaf_only && !profile->has_traces   ? "whole traces"
                          : folding->by_thread && !profile->has_threads ? "threads"
                          : folding->by_type && !profile->has_classes   ? "classes"
                          : folding->min < saved_min ? "the rows under its threshold"
                                                     : NULL;
    return !missing || error_input(err,
                                   "it was written without %s; ask for less, or go back to a "
                                   "recording that has them",
                                   missing);
}

static struct profile_rows merge(struct folding *folding, const struct profile_rows *rows)
{
    struct profile_rows merged = {0};
    struct profiles *profiles = folding->profiles;
    for (uint32_t i = 0; i < rows->keys.count; i++) {
        size_t bytes;
        struct profile_key key = profile_key_at(rows, i);
        if (folding->leaf_only)
            key.stack =
                profiles_stack(profiles, jfr_numbered(&profiles->stacks, key.stack, &bytes), 1);
        key.thread = folding->by_thread ? key.thread : 0;
        key.class = folding->by_type ? key.class : 0;
        profile_add(&merged, key, rows->amounts[i]);
    }
    return merged;
}

/* Equal values keep the order in which they were met, so a saved snapshot keeps its own. */
static int compare_rows(const void *left, const void *right)
{
    const struct row *a = *(struct row *const *)left, *b = *(struct row *const *)right;
    double first = fabs(a->value), second = fabs(b->value);
    return first != second ? (first < second ? 1 : -1) : (a > b) - (a < b);
}

static json_t *name_json(struct folding *folding, uint32_t number)
{
    size_t length;
    if (number && !folding->names[number])
        folding->names[number] =
            json_string(jfr_numbered(&folding->profiles->names, number, &length));
    return number ? json_incref(folding->names[number]) : json_null();
}

static json_t *row_json(struct folding *folding, const struct row *row, const char *also)
{
    size_t bytes;
    const uint32_t *names = jfr_numbered(&folding->profiles->stacks, row->key.stack, &bytes);
    json_t *frames = json_array();
    for (size_t i = 0; i < bytes / sizeof *names; i++)
        json_array_append_new(frames, name_json(folding, names[i]));
    json_t *json =
        json_pack("{so so so sI}", "frames", frames, "thread", name_json(folding, row->key.thread),
                  "class", name_json(folding, row->key.class), "value", (json_int_t)row->value);
    if (also)
        json_object_set_new(json, also, json_integer((json_int_t)row->other));
    return json;
}

static bool add_rows(struct folding *folding, const struct profile_rows *merged, bool is_count,
                     json_t *snapshot)
{
    size_t count = merged->keys.count, kept = 0;
    struct row *rows = memory_new(count + 1, sizeof *rows);
    struct row **order = memory_new(count + 1, sizeof(void *));
    double total = 0, left_out = document_get_number(snapshot, "left_out"), all = fabs(left_out);
    for (uint32_t i = 0; i < count; i++) {
        struct profile_amount amount = merged->amounts[i];
        rows[i] =
            (struct row){profile_key_at(merged, i), round(is_count ? amount.count : amount.weight),
                         round(is_count ? amount.weight : amount.count)};
        all += fabs(rows[i].value) + fabs(rows[i].other) / 1024;
        bool is_kept = fabs(rows[i].value) > folding->min;
        if (is_kept)
            order[kept++] = &rows[i];
        *(is_kept ? &total : &left_out) += rows[i].value;
    }
    bool fits = all < LARGEST_VALUE;
    if (fits) {
        qsort(order, kept, sizeof(void *), compare_rows);
        json_t *list = json_array();
        for (size_t i = 0; i < kept; i++)
            json_array_append_new(list,
                                  row_json(folding, order[i], document_get_text(snapshot, "also")));
        json_object_set_new(snapshot, "total", json_integer((json_int_t)total));
        json_object_set_new(snapshot, "left_out", json_integer((json_int_t)left_out));
        json_object_set_new(snapshot, "rows", list);
    }
    free(rows);
    free(order);
    return fits;
}

static json_t *describe(const struct folding *folding, enum profile_kind kind)
{
    const struct profile *profile = &folding->profiles->of[kind];
    const struct profile_type *type = profile_type_in(kind, profile);
    bool is_count = profile_value_is_count(kind, profile);
    const char *also = !(profile->has_counts && profile->has_weights) ? NULL
                       : is_count                                     ? "nanoseconds"
                                                                      : "count";
    json_t *snapshot = json_pack(
        "{si ss so ss ss? si sf ss s{ss sb sb sf} so}", "format", RESULT_FORMAT, "type", type->name,
        "type_number", kind == PROFILE_GC || profile->other ? json_null() : json_integer(kind + 1),
        "unit", is_count ? type->count_unit : type->weight_unit, "also", also, "total", 0,
        "left_out", json_number_value(json_object_get(profile->saved, "left_out")), "source",
        profile->source, "config", "granularity", folding->leaf_only ? "method" : "trace",
        "by_thread", folding->by_thread, "by_type", folding->by_type, "min", folding->min,
        "warnings", document_words(&profile->warnings));
    if (profile->minus_total)
        json_object_set_new(snapshot, "minus_total", json_real(profile->minus_total));
    if (profile->period_ns > 0)
        json_object_set_new(snapshot, "period_nanoseconds", json_real(profile->period_ns));
    return snapshot;
}

json_t *profile_fold(struct profiles *profiles, enum profile_kind kind, const json_t *rule,
                     struct error *err)
{
    struct folding folding = {profiles};
    const struct profile *profile = &profiles->of[kind];
    if (!read_rule(&folding, profile, rule, err))
        return NULL;
    struct profile_rows merged = merge(&folding, &profile->rows);
    folding.names = memory_new(profiles->names.count + 1, sizeof(void *));
    json_t *snapshot = describe(&folding, kind);
    if (!add_rows(&folding, &merged, profile_value_is_count(kind, profile), snapshot)) {
        error_input(err, "its values add up to more than 2^53; it is damaged, or too long to fold");
        json_decref(snapshot);
        snapshot = NULL;
    }
    for (uint32_t i = 0; i <= profiles->names.count; i++)
        json_decref(folding.names[i]);
    free(folding.names);
    profile_rows_release(&merged);
    return snapshot;
}
