#include "reports/history/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "estimate/changes.h"
#include "reports/wording.h"

#define MOST_NEW_SERIES_NAMED 5
#define MOST_NIGHTS_DRAWN 120

static char *label_of(const json_t *key)
{
    char *start = wording_full_label(key),
         *machine = wording_one_line(document_get_text(key, "machine"));
    char *label = text_format("%s, on %s", start, machine);
    free(start);
    free(machine);
    return label;
}

static bool is_wanted(const json_t *key, const struct words *filters)
{
    char *label = label_of(key);
    bool wanted = !filters || !filters->count;
    for (size_t i = 0; !wanted && i < filters->count; i++)
        wanted = strcasestr(label, filters->items[i]) != NULL;
    free(label);
    return wanted;
}

static bool is_accepted(const struct stored_series *series, size_t index)
{
    while (index < series->count && series->runs[index] != series->accepted_run)
        index++;
    return index < series->count;
}

static json_t *describe_change(struct store *store, const struct stored_series *series,
                               const struct change *change)
{
    const char *status = change->difference.estimate < 0      ? "improvement"
                         : change->is_undone                  ? "undone"
                         : is_accepted(series, change->index) ? "accepted"
                                                              : "regression";
    size_t before = change->is_creep ? change->from : change->index - 1,
           after = change->is_creep ? change->to : change->index;
    return json_pack("{sI sf sf ss ss so so so so so}", "index", (json_int_t)change->index,
                     "before", change->before.estimate, "after", change->after.estimate, "kind",
                     change->is_creep ? "creep" : "step", "status", status, "level_before",
                     interval_json(change->before), "level_after", interval_json(change->after),
                     "difference", interval_json(change->difference), "run_before",
                     store_describe_run(store, series->runs[before]), "run_after",
                     store_describe_run(store, series->runs[after]));
}

static json_t *describe_nights(const struct stored_series *series)
{
    json_t *nights = json_array();
    for (size_t i = series->count > MOST_NIGHTS_DRAWN ? series->count - MOST_NIGHTS_DRAWN : 0;
         i < series->count; i++)
        json_array_append_new(nights, interval_json(series->nights[i]));
    return nights;
}

static json_t *describe_series(struct store *store, const struct stored_series *series,
                               struct watch watch)
{
    size_t count;
    struct change *changes =
        changes_find((struct nights){series->nights, series->count}, watch, &count);
    json_t *entry = json_copy(series->key), *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, describe_change(store, series, &changes[i]));
    free(changes);
    json_object_update_new(
        entry, json_pack("{so sI so so}", "label", document_take_text(label_of(series->key)),
                         "runs", (json_int_t)series->count, "latest",
                         interval_json(series->nights[series->count - 1]), "changes", list));
    return entry;
}

static struct watch watch_over(const struct stored *stored)
{
    struct nights *all = memory_new(stored->count + 1, sizeof *all);
    for (size_t i = 0; i < stored->count; i++)
        all[i] = (struct nights){stored->series[i].nights, stored->series[i].count};
    struct watch watch = changes_watch(all, stored->count);
    free(all);
    return watch;
}

json_t *history_examine(struct store *store, struct history_request request, struct error *err)
{
    struct stored stored;
    bool ok = store_read(store, &stored, err);
    json_t *list = json_array(), *change;
    struct watch watch = watch_over(&stored);
    int regressions = 0;
    for (size_t i = 0, k; ok && i < stored.count; i++) {
        struct stored_series *series = &stored.series[i];
        if (!is_wanted(series->key, request.filters))
            continue;
        if (request.accepts) {
            series->accepted_run = series->runs[series->count - 1];
            ok = store_accept(store, series->id, series->accepted_run, err);
        }
        json_t *entry = describe_series(store, series, watch);
        if (request.with_nights)
            json_object_set_new(entry, "nights", describe_nights(series));
        json_array_foreach (json_object_get(entry, "changes"), k, change)
            regressions += document_text_is(change, "status", "regression");
        json_array_append_new(list, entry);
    }
    if (ok && stored.count && !json_array_size(list))
        ok = error_input(err, "no series has \"%s\" in its name; change or drop --filter",
                         request.filters->items[0]);
    store_release(&stored);
    json_t *history = ok ? json_pack("{sO si}", "series", list, "regressions", regressions) : NULL;
    json_decref(list);
    return history;
}

static void print_run(const json_t *run, FILE *out)
{
    const char *name;
    json_t *labels = json_object_get(run, "labels"), *value;
    json_object_foreach (labels, name, value) {
        char *raw = text_format("%s=%s ", name, json_string_value(value));
        wording_print_text(raw, out);
        free(raw);
    }
    fputs(json_object_size(labels) ? "of " : "the run of ", out);
    wording_print_text(document_get_text(run, "started"), out);
}

static void print_change(const json_t *change, FILE *out)
{
    bool is_creep = document_text_is(change, "kind", "creep");
    fprintf(out, "  %s: a %s of ",
            document_text_is(change, "status", "regression") ? "REGRESSION"
                                                             : document_get_text(change, "status"),
            document_get_text(change, "kind"));
    wording_print_interval(json_object_get(change, "difference"), wording_points, out);
    fputs(" points, from ", out);
    wording_print_interval(json_object_get(change, "level_before"), wording_percent, out);
    fputs(" to ", out);
    wording_print_interval(json_object_get(change, "level_after"), wording_percent, out);
    fputs(is_creep ? "\n    over the runs from " : "\n    after ", out);
    print_run(json_object_get(change, "run_before"), out);
    fputs(is_creep ? " to " : ", and first in ", out);
    print_run(json_object_get(change, "run_after"), out);
    fputc('\n', out);
}

void history_print(const json_t *history, FILE *out)
{
    json_t *series, *change;
    size_t i, k;
    json_array_foreach (json_object_get(history, "series"), i, series) {
        double runs = document_get_number(series, "runs");
        fprintf(out, "%s: %.0f run%s, the last at ", document_get_text(series, "label"), runs,
                runs > 1 ? "s" : "");
        wording_print_interval(json_object_get(series, "latest"), wording_percent, out);
        fputc('\n', out);
        json_array_foreach (json_object_get(series, "changes"), k, change)
            print_change(change, out);
    }
    double regressions = document_get_number(history, "regressions");
    if (regressions > 0)
        fprintf(out, "\n%.0f new regression%s. If that is known and meant, pass --accept.\n",
                regressions, regressions > 1 ? "s" : "");
    else
        fprintf(out, "\nNo new regression in %zu series.\n",
                json_array_size(json_object_get(history, "series")));
}

void history_print_addition(const json_t *addition, const char *indent, FILE *out)
{
    const json_t *started = json_object_get(addition, "new_series");
    fprintf(out, "%sHistory: %.0f added", indent, document_get_number(addition, "added"));
    if (document_get_number(addition, "known") > 0)
        fprintf(out, ", and %.0f not, as this run is in their series already",
                document_get_number(addition, "known"));
    if (document_get_number(addition, "left_out") > 0)
        fprintf(out, "; %.0f invalid or unfinished, and so left out",
                document_get_number(addition, "left_out"));
    fputs(".\n", out);
    for (size_t i = 0; i < json_array_size(started) && i < MOST_NEW_SERIES_NAMED; i++)
        fprintf(out, "%sA new series starts: %s\n", indent,
                json_string_value(json_array_get(started, i)));
    if (json_array_size(started) > MOST_NEW_SERIES_NAMED)
        fprintf(out, "%sSo do %zu more.\n", indent,
                json_array_size(started) - MOST_NEW_SERIES_NAMED);
}
