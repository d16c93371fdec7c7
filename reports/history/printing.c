/* The history, for a person. */
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/history/history.h"
#include "reports/readings.h"
#include "reports/wording.h"

#define MOST_SERIES_NAMED 5
#define MOST_METHOD_CHANGES_SHOWN 3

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

static struct short_text as_rate(double bytes)
{
    struct short_text out = units_bytes(bytes);
    size_t length = strlen(out.text);
    snprintf(out.text + length, sizeof out.text - length, "/s");
    return out;
}

static reading_formatter *format_of(const json_t *series)
{
    return document_text_is(series, "unit", "seconds")            ? units_seconds
           : document_text_is(series, "unit", "bytes_per_second") ? as_rate
                                                                  : wording_percent;
}

static void print_change(const json_t *change, reading_formatter *format, FILE *out)
{
    bool is_in_points = format == wording_percent;
    bool is_creep = document_text_is(change, "kind", "creep");
    fprintf(out, "  %s: a %s of ",
            document_text_is(change, "status", "regression") ? "REGRESSION"
                                                             : document_get_text(change, "status"),
            document_get_text(change, "kind"));
    wording_print_interval(json_object_get(change, "difference"),
                           is_in_points ? wording_points : wording_percent, out);
    fputs(is_in_points ? " points, from " : ", from ", out);
    wording_print_interval(json_object_get(change, "level_before"), format, out);
    fputs(" to ", out);
    wording_print_interval(json_object_get(change, "level_after"), format, out);
    fputs(is_creep ? "\n    over the runs from " : "\n    after ", out);
    print_run(json_object_get(change, "run_before"), out);
    fputs(is_creep ? " to " : ", and first in ", out);
    print_run(json_object_get(change, "run_after"), out);
    fputc('\n', out);
}

static void print_method_changes(const json_t *changes, FILE *out)
{
    size_t count = json_array_size(changes),
           first = count > MOST_METHOD_CHANGES_SHOWN ? count - MOST_METHOD_CHANGES_SHOWN : 0;
    if (first)
        fprintf(out, "  its method changed %zu times; these are the last\n", count);
    for (size_t i = first; i < count; i++) {
        const json_t *change = json_array_get(changes, i);
        fputs("  the method changed from ", out);
        wording_print_text(document_get_text(change, "from"), out);
        fputs(" to ", out);
        wording_print_text(document_get_text(change, "to"), out);
        fputs(" in ", out);
        print_run(json_object_get(change, "run_after"), out);
        fputs("; only runs of one method are compared\n", out);
    }
}

void history_print(const json_t *history, FILE *out)
{
    json_t *series, *change;
    size_t i, k;
    json_array_foreach (json_object_get(history, "series"), i, series) {
        double runs = document_get_number(series, "runs");
        fprintf(out, "%s: %.0f run%s, the last at ", document_get_text(series, "label"), runs,
                runs > 1 ? "s" : "");
        wording_print_interval(json_object_get(series, "latest"), format_of(series), out);
        fputc('\n', out);
        json_array_foreach (json_object_get(series, "changes"), k, change)
            print_change(change, format_of(series), out);
        print_method_changes(json_object_get(series, "method_changes"), out);
        if (json_is_true(json_object_get(series, "ended"))) {
            fputs("  ENDED: nothing was added after ", out);
            print_run(json_object_get(series, "last_run"), out);
            fputc('\n', out);
        }
    }
    double regressions = document_get_number(history, "regressions");
    if (regressions > 0)
        fprintf(out, "\n%.0f new regression%s. If that is known and meant, pass --accept.\n",
                regressions, regressions > 1 ? "s" : "");
    else
        fprintf(out, "\nNo new regression in %zu series.\n",
                json_array_size(json_object_get(history, "series")));
    double ended = document_get_number(history, "ended");
    if (ended > 0)
        fprintf(
            out,
            "%.0f series %s ended, and can show no regression. A comparison that has a name keeps "
            "its series when its command or flags change.\n",
            ended, ended > 1 ? "have" : "has");
}

static void print_labels(const json_t *labels, const char *what, const char *indent, FILE *out)
{
    for (size_t i = 0; i < json_array_size(labels) && i < MOST_SERIES_NAMED; i++) {
        fprintf(out, "%s%s: ", indent, what);
        wording_print_text(json_string_value(json_array_get(labels, i)), out);
        fputc('\n', out);
    }
    if (json_array_size(labels) > MOST_SERIES_NAMED)
        fprintf(out, "%sSo do %zu more.\n", indent, json_array_size(labels) - MOST_SERIES_NAMED);
}

void history_print_addition(const json_t *addition, const char *indent, FILE *out)
{
    fprintf(out, "%sHistory: %.0f added", indent, document_get_number(addition, "added"));
    if (document_get_number(addition, "known") > 0)
        fprintf(out, ", and %.0f not, as this run is in their series already",
                document_get_number(addition, "known"));
    if (document_get_number(addition, "left_out") > 0)
        fprintf(out, "; %.0f invalid, unfinished, disturbed or without a ratio, and so left out",
                document_get_number(addition, "left_out"));
    fputs(".\n", out);
    if (json_is_true(json_object_get(addition, "relabelled")))
        fprintf(out, "%sWhat was stored before keeps the labels that it had.\n", indent);
    print_labels(json_object_get(addition, "new_series"), "A new series starts", indent, out);
    print_labels(json_object_get(addition, "continued"), "A series goes on by its name", indent,
                 out);
}
