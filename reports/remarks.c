#include "reports/remarks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "reports/readings.h"
#include "reports/wording.h"

#define SMALLEST_CHANGE 0.01
#define MOST_CHANGES 5
/* A limit at the forecast itself would run out every other time. */
#define FORECAST_ALLOWANCE 2

struct change {
    const struct reading_kind *kind;
    const json_t *difference;
    double size; /* as a share of the baseline's */
};

static int by_size(const void *first, const void *second)
{
    const struct change *a = first, *b = second;
    return a->size != b->size ? (a->size < b->size ? 1 : -1) : (a->kind > b->kind ? 1 : -1);
}

static bool is_in_verdict(const char *name, const json_t *comparison)
{
    const char *judged = document_get_text(comparison, "metric_reading");
    if (judged)
        return strcmp(name, judged) == 0;
    return document_text_is(comparison, "metric", "cpu")
               ? strcmp(name, "cpu_seconds_per_operation") == 0
               : strcmp(name, "seconds_per_operation") == 0 ||
                     strcmp(name, "operations_per_second") == 0;
}

/* Of dozens of 95% intervals, one or two miss 0 by chance. Bonferroni's widening allows for that.
 */
static double widening_for(const json_t *comparison)
{
    struct estimate unit = {0, 1, fmax(1, document_get_number(comparison, "pairs") - 1)};
    double count = fmax(1, (double)json_object_size(json_object_get(comparison, "readings")));
    return interval_around(unit, PLAIN_ALPHA / count).high /
           interval_around(unit, PLAIN_ALPHA).high;
}

static char *describe_change(const struct change *change)
{
    const struct reading_kind *whole = change->kind;
    while (*whole->label == ' ')
        whole--;
    const char *part = change->kind->label + strspn(change->kind->label, " ");
    char *figure = reading_difference(change->difference, reading_format(change->kind->unit));
    char *text = whole == change->kind ? text_format("%s %s", part, figure)
                                       : text_format("%s (%s) %s", whole->label, part, figure);
    free(figure);
    return text;
}

struct words remarks_changes(const json_t *comparison)
{
    struct change *changes = NULL;
    size_t count = 0;
    double widening = widening_for(comparison);
    for (const struct reading_kind *kind = reading_kinds; kind->name; kind++) {
        const json_t *reading =
            json_object_get(json_object_get(comparison, "readings"), kind->name);
        const json_t *difference = json_object_get(reading, "difference");
        struct interval by = interval_from_json(difference);
        double size = fabs(by.estimate /
                           document_get_number(json_object_get(reading, "baseline"), "estimate"));
        if (fabs(by.estimate) > widening * interval_half_width(by) && size >= SMALLEST_CHANGE &&
            !is_in_verdict(kind->name, comparison)) {
            changes = memory_grow(changes, count, sizeof *changes);
            changes[count++] = (struct change){kind, difference, size};
        }
    }
    struct words texts = {0};
    if (count)
        qsort(changes, count, sizeof *changes, by_size);
    for (size_t i = 0; i < count && i < MOST_CHANGES; i++)
        words_take(&texts, describe_change(&changes[i]));
    if (count > MOST_CHANGES)
        words_take(&texts, text_format("and %zu more", count - MOST_CHANGES));
    free(changes);
    return texts;
}

/* The forecast knows only of the overhead and its own budget. */
static bool has_forecast(const json_t *comparison)
{
    json_t *budget;
    size_t index;
    json_array_foreach (json_object_get(comparison, "budgets"), index, budget)
        if (document_text_is(budget, "verdict", "undecided") &&
            !json_is_true(json_object_get(budget, "is_overhead")))
            return false;
    const json_t *forecast = json_object_get(comparison, "forecast_seconds");
    return wording_has_interval(forecast) &&
           document_get_number(forecast, "estimate") > document_get_number(comparison, "seconds");
}

static char *ask_for_time(const json_t *comparison, const char *aim, const char *otherwise)
{
    const json_t *forecast = json_object_get(comparison, "forecast_seconds");
    struct interval needed = interval_from_json(forecast);
    char *figure = wording_interval(forecast, units_seconds);
    char *text = text_format("%s, give --max-time %.0fm, since it would take about %s; or %s", aim,
                             ceil(fmin(needed.high, FORECAST_ALLOWANCE * needed.estimate) / 60),
                             figure, otherwise);
    free(figure);
    return text;
}

char *remarks_next_step(const json_t *comparison)
{
    bool is_undecided = document_text_is(comparison, "budget", "undecided");
    /* A budget that is decided answers the question, however wide the interval. */
    bool is_open = json_object_get(comparison, "budget")
                       ? is_undecided
                       : document_text_is(comparison, "verdict", "inconclusive") ||
                             wording_is_too_wide(json_object_get(comparison, "overhead"));
    if (!is_open || document_text_is(comparison, "verdict", "invalid") ||
        !result_is_finished(comparison))
        return NULL;
    const char *aim = is_undecided ? "to decide the budget" : "to narrow the interval";
    if (document_text_is(comparison, "stopped_by", "pairs"))
        return text_format("%s, give more --pairs than %.0f, or leave that option out so that tare "
                           "goes on until it can tell",
                           aim, document_get_number(comparison, "pairs"));
    if (document_text_is(comparison, "stopped_by", "time-limit"))
        return has_forecast(comparison)
                   ? ask_for_time(comparison, aim,
                                  is_undecided ? "allow a budget further from the estimate"
                                               : "accept a wider --precision")
                   : text_format("%s, raise --max-time", aim);
    return text_format("%s, ask for a finer --precision, or for a number of --pairs", aim);
}

struct words remarks_warnings(const json_t *comparison)
{
    struct words kept = {0};
    json_t *warning;
    size_t index;
    char *next = remarks_next_step(comparison);
    bool gives_forecast = next && strstr(next, "would take about");
    json_array_foreach (json_object_get(comparison, "warnings"), index, warning) {
        const char *text = json_string_value(warning);
        if (text && !(gives_forecast && strstr(text, "would take about")))
            words_add(&kept, text);
    }
    free(next);
    return kept;
}

const char *remarks_schedule(const json_t *comparison)
{
    return document_text_is(comparison, "schedule", "duet")    ? "swapped duet"
           : document_text_is(comparison, "schedule", "turns") ? "JVMs that take turns"
                                                               : "sequential pairs";
}

bool remarks_was_traded(const json_t *comparison)
{
    const char *method = document_get_text(comparison, "method");
    return method && strstr(method, "trading");
}

char *remarks_running_cost(const json_t *comparison)
{
    const json_t *cost = json_object_get(comparison, "running_cost");
    if (!wording_has_interval(cost))
        return NULL;
    char *figure = wording_change(cost);
    char *text = text_format("%s, against the profiler loaded but stopped", figure);
    free(figure);
    return text;
}

static const json_t *pilot_in(const json_t *comparison, const char *list)
{
    json_t *round;
    size_t index;
    json_array_foreach (json_object_get(comparison, list), index, round)
        if (document_get_number(json_object_get(round, "pilot"), "seconds") > 0)
            return json_object_get(round, "pilot");
    return NULL;
}

char *remarks_pilot(const json_t *comparison)
{
    const json_t *pilot = pilot_in(comparison, "pair_records");
    if (!pilot && !(pilot = pilot_in(comparison, "set_aside_pair_records")))
        return NULL;
    struct words found = {0};
    double warmup = document_get_number(pilot, "warmup_seconds"),
           period = document_get_number(pilot, "period_seconds");
    if (warmup > 0)
        words_take(&found,
                   text_format("changed until they were %s old", units_seconds(warmup).text));
    if (period > 0)
        words_take(&found, text_format("came in bursts every %s", units_seconds(period).text));
    if (json_is_true(json_object_get(pilot, "keeps_jit_busy")))
        words_add(&found, "kept the JIT busy");
    char *joined = words_join(&found, ", and ");
    char *text = text_format("in a look of %s at the first JVMs, the cost %s",
                             units_seconds(document_get_number(pilot, "seconds")).text,
                             found.count ? joined : "showed no drift and no bursts");
    free(joined);
    words_release(&found);
    return text;
}

char *remarks_set_aside(const json_t *comparison)
{
    json_t *counts = json_object(), *one;
    const char *why;
    size_t index;
    json_array_foreach (json_object_get(comparison, "set_aside_pair_records"), index, one) {
        /* tare 0.1.0 had one reason, and did not write it. */
        why = document_get_text(one, "set_aside_because");
        why = why ? why : "the warm-up was then lengthened";
        json_object_set_new(counts, why,
                            json_integer(json_integer_value(json_object_get(counts, why)) + 1));
    }
    struct words parts = {0};
    json_object_foreach (counts, why, one)
        words_take(&parts, text_format("%lld pair%s because %s", json_integer_value(one),
                                       json_integer_value(one) > 1 ? "s, each" : ",", why));
    char *text = parts.count ? words_join(&parts, "; ") : NULL;
    words_release(&parts);
    json_decref(counts);
    return text;
}
