/* Prints a diagnosis for people, from its JSON alone. */
#include <math.h>
#include <string.h>

#include "base/document.h"
#include "base/units.h"
#include "collectors/readers/diagnosis/diagnosis.h"

#define WIDTH 100
#define INDENT "   "

static struct short_text seconds_at(const json_t *object, const char *key)
{
    return units_seconds(document_get_number(object, key));
}

static struct short_text bytes_at(const json_t *object, const char *key)
{
    return units_bytes(fabs(document_get_number(object, key)));
}

/* Empty if the time is unknown. A short uptime is easier to find in a log than a date. */
static struct short_text when(const char *before, const json_t *moment)
{
    struct short_text text = {""};
    double uptime = document_get_number(moment, "uptime_seconds");
    const char *date = document_get_text(moment, "time");
    if (date && !(uptime < 3600))
        snprintf(text.text, sizeof text.text, "%s%.19sZ", before, date);
    else if (!isnan(uptime))
        snprintf(text.text, sizeof text.text, "%s%.1f s", before, uptime);
    return text;
}

static void print_wrapped(const char *label, const char *text, FILE *out)
{
    int column = fprintf(out, "%s", label);
    for (int length; *text; text += length + (text[length] == ' ')) {
        length = (int)strcspn(text, " ");
        if (column + 1 + length > WIDTH)
            column = fprintf(out, "\n" INDENT "%.*s", length, text) - 1;
        else
            column += fprintf(out, " %.*s", length, text);
    }
    fputc('\n', out);
}

static void print_evidence(const json_t *evidence, FILE *out)
{
    const json_t *worst = json_object_get(evidence, "worst");
    struct short_text first = when("", json_object_get(evidence, "first"));
    struct short_text last = when("", json_object_get(evidence, "last"));
    if (first.text[0] && strcmp(first.text, last.text) == 0)
        fprintf(out, INDENT "At %s.\n", first.text);
    else if (first.text[0])
        fprintf(out, INDENT "From %s to %s%s.\n", first.text, last.text,
                when(", the worst at ", worst).text);
    if (document_get_text(worst, "line"))
        fprintf(out, INDENT "%s:%.0f: %s\n",
                document_get_text(worst, "file") ? document_get_text(worst, "file") : "",
                document_get_number(worst, "line_number"), document_get_text(worst, "line"));
}

void diagnosis_print_findings(const json_t *report, FILE *out)
{
    const json_t *findings = json_object_get(report, "findings"), *finding;
    if (!json_array_size(findings) && document_get_number(report, "collections") > 0)
        fputs("No findings.\n\n", out);
    size_t index;
    json_array_foreach (findings, index, finding) {
        char label[64];
        snprintf(label, sizeof label, "%zu. %s:", index + 1, document_get_text(finding, "kind"));
        print_wrapped(label, document_get_text(finding, "text"), out);
        print_evidence(json_object_get(finding, "evidence"), out);
        print_wrapped(INDENT "Next:", document_get_text(finding, "advice"), out);
        fputc('\n', out);
    }
    if (json_array_size(findings))
        fputs(
            "A flag can also make things worse. tare replay tries it on a workload fitted to this "
            "file.\n\n",
            out);
}

/* Starts a line. If the value is unavailable, ends it with the reason and gives NULL. */
static const json_t *begin(const char *label, const json_t *report, const char *key, FILE *out)
{
    const char *why = document_get_text(json_object_get(report, "unavailable"), key);
    fprintf(out, "%-12s", label);
    if (why)
        fprintf(out, "unavailable, because %s\n", why);
    return why ? NULL : json_object_get(report, key);
}

static void print_paused(const json_t *report, FILE *out)
{
    if (!begin("Paused", report, "paused_share", out))
        return;
    fprintf(out, "%.3g%% of %s", 100 * document_get_number(report, "paused_share"),
            seconds_at(report, "observed_seconds").text);
    static const char *const keys[] = {"worst_second", "worst_minute"};
    for (size_t i = 0; i < 2; i++) {
        const json_t *window = json_object_get(report, keys[i]);
        if (document_get_number(window, "pause_seconds") > 0)
            fprintf(out, "; %s of the worst %s%s", seconds_at(window, "pause_seconds").text,
                    i ? "minute" : "second", when(", from ", window).text);
    }
    fputc('\n', out);
}

static void print_stops(const json_t *report, FILE *out)
{
    const json_t *stops = json_object_get(report, "safepoints");
    const json_t *reaches = json_object_get(report, "time_to_safepoint");
    const json_t *stalls = json_object_get(report, "allocation_stalls");
    if (begin("Stopped", report, "stopped_seconds", out))
        fprintf(out, "%s in %.0f safepoints\n", seconds_at(stops, "seconds").text,
                document_get_number(stops, "count"));
    if (json_is_object(stops)) {
        const json_t *worst = json_object_get(stops, "worst");
        const char *name = document_get_text(worst, "name");
        fprintf(out, "%-12s%s%s%s%s", "Worst stop", seconds_at(stops, "worst_seconds").text,
                name ? " for " : "", name ? name : "", when(", at ", worst).text);
        if (document_get_number(reaches, "worst_seconds") > 0)
            fprintf(out, "; reaching a safepoint took %s at worst",
                    seconds_at(reaches, "worst_seconds").text);
        fputc('\n', out);
    }
    if (json_is_object(stalls))
        fprintf(out, "Allocation stalls: %.0f, total %s, worst %s\n",
                document_get_number(stalls, "count"), seconds_at(stalls, "seconds").text,
                seconds_at(stalls, "worst_seconds").text);
}

static void print_heap(const json_t *report, FILE *out)
{
    if (begin("Live set", report, "live_bytes", out)) {
        const char *key = "live_growth_bytes_per_second";
        double growth = document_get_number(report, key);
        fprintf(out, "%s%s",
                json_is_true(json_object_get(report, "live_is_upper_bound")) ? "at most " : "",
                bytes_at(report, "live_bytes").text);
        if (!isnan(growth))
            fprintf(out, ", trend %c%s/s", growth < 0 ? '-' : '+', bytes_at(report, key).text);
        fputc('\n', out);
    }
    const json_t *promotion = begin("Promotion", report, "promotion", out);
    if (promotion) {
        fprintf(out, "%s/s", bytes_at(promotion, "bytes_per_second").text);
        if (!isnan(document_get_number(promotion, "survival_share")))
            fprintf(out, "; %.3g%% of the young generation survives a collection",
                    100 * document_get_number(promotion, "survival_share"));
        fputc('\n', out);
    }
    const json_t *humongous = json_object_get(report, "humongous"), *sizes;
    if (document_get_number(humongous, "peak_bytes") > 0)
        fprintf(out, "%-12sup to %s of the heap\n", "Humongous",
                bytes_at(humongous, "peak_bytes").text);
    if (document_get_number(humongous, "collections") > 0 &&
        (sizes = begin("Their sizes", report, "humongous_sizes", out)))
        fprintf(out, "%s to %s, %s on average\n", bytes_at(sizes, "least_bytes").text,
                bytes_at(sizes, "most_bytes").text, bytes_at(sizes, "mean_bytes").text);
}

void diagnosis_print_figures(const json_t *report, FILE *out)
{
    if (document_get_number(report, "collections") > 0) {
        print_heap(report, out);
        const char *name, *separator = "Kinds       ";
        json_t *count;
        json_object_foreach (json_object_get(report, "kinds"), name, count) {
            fprintf(out, "%s%lld %s", separator, json_integer_value(count), name);
            separator = ", ";
        }
        fputc('\n', out);
        print_paused(report, out);
    }
    print_stops(report, out);
    const char *kind;
    json_t *why;
    json_object_foreach (json_object_get(report, "not_checked"), kind, why)
        fprintf(out, "Not checked %s, because %s\n", kind, json_string_value(why));
}
