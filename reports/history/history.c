#include "reports/history/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "estimate/changes.h"
#include "reports/history/identity.h"
#include "reports/history/scale.h"

#define MOST_NIGHTS_DRAWN 120
#define GAPS_REMEMBERED 7

/* The points of a series that one method measured. Only these are compared with each other. */
struct strand {
    struct interval *values;
    size_t *places; /* in the series */
    size_t count;
};

static struct strand strand_of(const struct stored_series *series, size_t method)
{
    struct strand strand = {memory_new(series->count, sizeof *strand.values),
                            memory_new(series->count, sizeof *strand.places)};
    struct scale scale = scale_of(series);
    for (size_t i = 0; i < series->count; i++)
        if (series->points[i].method == method) {
            strand.values[strand.count] = scale_to_cost(scale, series->points[i].value);
            strand.places[strand.count++] = i;
        }
    return strand;
}

static void release_strand(struct strand *strand)
{
    free(strand->values);
    free(strand->places);
}

static bool is_wanted(const json_t *identity, const struct words *filters)
{
    char *label = identity_label(identity);
    bool wanted = !filters || !filters->count;
    for (size_t i = 0; !wanted && i < filters->count; i++)
        wanted = strcasestr(label, filters->items[i]) != NULL;
    free(label);
    return wanted;
}

static bool is_accepted(const struct stored_series *series, size_t index)
{
    while (index < series->count && series->points[index].run != series->accepted_run)
        index++;
    return index < series->count;
}

static json_t *describe_change(struct store *store, const struct stored_series *series,
                               const struct strand *strand, const struct change *change)
{
    size_t index = strand->places[change->index],
           before = strand->places[change->is_creep ? change->from : change->index - 1],
           after = change->is_creep ? strand->places[change->to] : index;
    const char *status = change->difference.estimate < 0 ? "improvement"
                         : change->is_undone             ? "undone"
                         : is_accepted(series, index)    ? "accepted"
                                                         : "regression";
    struct change own = scale_back(scale_of(series), *change);
    return json_pack("{sI sf sf ss ss so so so so so}", "index", (json_int_t)index, "before",
                     own.before.estimate, "after", own.after.estimate, "kind",
                     change->is_creep ? "creep" : "step", "status", status, "level_before",
                     interval_json(own.before), "level_after", interval_json(own.after),
                     "difference", interval_json(own.difference), "run_before",
                     store_describe_run(store, series->points[before].run), "run_after",
                     store_describe_run(store, series->points[after].run));
}

/* In the order of their runs. */
static json_t *describe_changes(struct store *store, const struct stored_series *series,
                                struct watch watch)
{
    json_t *list = json_array();
    for (size_t method = 0; method < series->methods.count; method++) {
        struct strand strand = strand_of(series, method);
        size_t count, place = 0;
        struct change *changes =
            changes_find((struct nights){strand.values, strand.count}, watch, &count);
        for (size_t i = 0; i < count; i++) {
            while (document_get_number(json_array_get(list, place), "index") <
                   (double)strand.places[changes[i].index])
                place++;
            json_array_insert_new(list, place,
                                  describe_change(store, series, &strand, &changes[i]));
        }
        free(changes);
        release_strand(&strand);
    }
    return list;
}

static json_t *method_at(const struct stored_series *series, size_t index)
{
    return document_text(series->methods.items[series->points[index].method]);
}

static json_t *describe_method_changes(struct store *store, const struct stored_series *series)
{
    json_t *list = json_array();
    for (size_t i = 1; i < series->count; i++)
        if (series->points[i].method != series->points[i - 1].method)
            json_array_append_new(
                list, json_pack("{sI so so so}", "index", (json_int_t)i, "from",
                                method_at(series, i - 1), "to", method_at(series, i), "run_after",
                                store_describe_run(store, series->points[i].run)));
    return list;
}

/* Several commands may take turns in one history, so a series ends only by missing its own turn. */
static bool has_ended(const struct stored_series *series, long long turns)
{
    long long longest_gap = 1;
    for (size_t i = series->count - 1; i > 0 && i + GAPS_REMEMBERED >= series->count; i--) {
        long long gap = series->points[i].turn - series->points[i - 1].turn;
        longest_gap = gap > longest_gap ? gap : longest_gap;
    }
    return turns - series->points[series->count - 1].turn >= longest_gap;
}

/* Each names its "run" among `runs`, which all series share. */
static json_t *describe_nights(struct store *store, const struct stored_series *series,
                               json_t *runs)
{
    json_t *nights = json_array();
    for (size_t i = series->count > MOST_NIGHTS_DRAWN ? series->count - MOST_NIGHTS_DRAWN : 0;
         i < series->count; i++) {
        char *id = text_format("%lld", series->points[i].run);
        if (!json_object_get(runs, id))
            json_object_set_new(runs, id, store_describe_run(store, series->points[i].run));
        json_t *night = interval_json(series->points[i].value);
        json_object_set_new(night, "run", document_take_text(id));
        json_array_append_new(nights, night);
    }
    return nights;
}

static json_t *describe_series(struct store *store, const struct stored_series *series,
                               long long turns, struct watch watch)
{
    const struct stored_point *last = &series->points[series->count - 1];
    json_t *entry = json_copy(series->identity);
    json_object_del(entry, "checksum");
    json_object_update_new(
        entry, json_pack("{so sI so so so sb so so}", "label",
                         document_take_text(identity_label(series->identity)), "runs",
                         (json_int_t)series->count, "latest", interval_json(last->value),
                         "last_run", store_describe_run(store, last->run), "method",
                         method_at(series, series->count - 1), "ended", has_ended(series, turns),
                         "changes", describe_changes(store, series, watch), "method_changes",
                         describe_method_changes(store, series)));
    return entry;
}

/* Kernels and comparisons are not noisy alike, so each kind is watched apart. */
static struct watch watch_over(const struct stored *stored, bool of_levels)
{
    struct strand *strands = NULL;
    struct nights *all = NULL;
    size_t count = 0;
    for (size_t i = 0; i < stored->count; i++)
        for (size_t method = 0; method < stored->series[i].methods.count &&
                                scale_of(&stored->series[i]).is_of_levels == of_levels;
             method++, count++) {
            strands = memory_grow(strands, count, sizeof *strands);
            all = memory_grow(all, count, sizeof *all);
            strands[count] = strand_of(&stored->series[i], method);
            all[count] = (struct nights){strands[count].values, strands[count].count};
        }
    struct watch watch = changes_watch(all, count);
    for (size_t i = 0; i < count; i++)
        release_strand(&strands[i]);
    free(strands);
    free(all);
    return watch;
}

json_t *history_examine(struct store *store, struct history_request request, struct error *err)
{
    struct stored stored;
    bool ok = store_read(store, &stored, err);
    json_t *list = json_array(), *runs = request.with_nights ? json_object() : NULL, *change;
    struct watch watches[] = {watch_over(&stored, false), watch_over(&stored, true)};
    int regressions = 0, ended = 0;
    for (size_t i = 0, k; ok && i < stored.count; i++) {
        struct stored_series *series = &stored.series[i];
        if (!is_wanted(series->identity, request.filters))
            continue;
        if (request.accepts) {
            series->accepted_run = series->points[series->count - 1].run;
            ok = store_accept(store, series->id, series->accepted_run, err);
        }
        json_t *entry =
            describe_series(store, series, stored.turns, watches[scale_of(series).is_of_levels]);
        if (request.with_nights)
            json_object_set_new(entry, "nights", describe_nights(store, series, runs));
        json_array_foreach (json_object_get(entry, "changes"), k, change)
            regressions += document_text_is(change, "status", "regression");
        ended += json_is_true(json_object_get(entry, "ended"));
        json_array_append_new(list, entry);
    }
    if (ok && stored.count && !json_array_size(list))
        ok = error_input(err, "no series has \"%s\" in its name; change or drop --filter",
                         request.filters->items[0]);
    store_release(&stored);
    json_t *history = ok ? json_pack("{sO sO* si si}", "series", list, "runs", runs, "regressions",
                                     regressions, "ended", ended)
                         : NULL;
    json_decref(list);
    json_decref(runs);
    return history;
}
