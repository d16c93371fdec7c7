#include "reports/arms.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/readings.h"
#include "reports/wording.h"

static const json_t *arm_of(const json_t *comparison, size_t side)
{
    return json_array_get(json_object_get(comparison, "arms"), side);
}

const char *arms_name(const json_t *comparison, size_t side)
{
    return wording_text(arm_of(comparison, side), "name");
}

static const struct reading_kind *kind_of(const char *reading)
{
    static const struct reading_kind unknown = {"", "", "an unknown reading", IN_COUNT};
    const struct reading_kind *kind = reading ? reading_kind_named(reading) : NULL;
    return kind ? kind : &unknown;
}

const char *arms_label(const char *reading)
{
    /* The label of a part means little without the row above it. */
    const struct reading_kind *kind = kind_of(reading);
    return *kind->label == ' ' ? kind->name : kind->label;
}

char *arms_figure(const json_t *interval, const char *reading)
{
    /* Student's interval of a few launches may reach below 0, which no reading does. */
    struct interval figure = interval_from_json(interval);
    figure.low = figure.low < 0 && figure.estimate >= 0 ? 0 : figure.low;
    json_t *shown = interval_json(figure);
    char *text = wording_interval(shown, reading_format(kind_of(reading)->unit));
    json_decref(shown);
    return text;
}

char *arms_difference(const json_t *interval, const char *reading)
{
    return reading_difference(interval, reading_format(kind_of(reading)->unit));
}

const char *arms_verdict(const json_t *judged, const char *reading)
{
    const struct reading_kind *kind = kind_of(reading);
    bool is_worse = document_text_is(judged, "verdict", "slower");
    if (strcmp(kind->name, "seconds_per_operation") == 0 ||
        (!is_worse && !document_text_is(judged, "verdict", "faster")))
        return wording_text(judged, "verdict");
    return is_worse != kind->less_is_worse ? "higher" : "lower";
}

char *arms_title(const json_t *comparison)
{
    const json_t *baseline = arm_of(comparison, 0), *other = arm_of(comparison, 1);
    struct words parts = {0};
    words_take(&parts, wording_one_line(document_get_text(comparison, "name")));
    if (json_equal(json_object_get(baseline, "jdk"), json_object_get(other, "jdk")))
        words_take(&parts, text_format("JDK %.0f", document_get_number(other, "jdk")));
    if (json_equal(json_object_get(baseline, "gc"), json_object_get(other, "gc")))
        words_take(&parts, wording_one_line(document_get_text(other, "gc")));
    char *title = words_join(&parts, ", ");
    words_release(&parts);
    return title;
}

void arms_write_finding(const json_t *comparison, FILE *out)
{
    const char *reading = document_get_text(comparison, "metric_reading"),
               *verdict = arms_verdict(comparison, reading);
    const json_t *overhead = json_object_get(comparison, "overhead"),
                 *difference = json_object_get(comparison, "difference"),
                 *own = json_object_get(json_object_get(comparison, "readings"), reading);
    if (!wording_has_interval(overhead) && !wording_has_interval(difference)) {
        fputs("Inconclusive: too few pairs finished for an interval", out);
        return;
    }
    if (wording_says_nothing(overhead)) {
        fprintf(out, "Inconclusive: too few pairs, which leave %s anywhere from %s to %s",
                arms_label(reading), wording_percent(document_get_number(overhead, "low")).text,
                wording_percent(document_get_number(overhead, "high")).text);
        return;
    }
    char *change = wording_has_interval(overhead) ? wording_interval(overhead, wording_percent)
                                                  : arms_difference(difference, reading);
    char *first = arms_figure(json_object_get(own, "baseline"), reading),
         *second = arms_figure(json_object_get(own, "profiled"), reading);
    fprintf(out, "%c%s: %s %s, from %s to %s", toupper(*verdict), verdict + (*verdict != '\0'),
            change, arms_label(reading), first, second);
    free(change);
    free(first);
    free(second);
}
