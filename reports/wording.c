#include "reports/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "reports/arms.h"
#include "reports/budgets.h"

struct short_text wording_percent(double fraction)
{
    if (isnan(fraction))
        return (struct short_text){"unavailable"};
    struct short_text out;
    double size = fabs(fraction);
    int decimals = size >= 1 ? 0 : size >= 0.1 ? 1 : size >= 0.00005 || size == 0 ? 2 : 4;
    snprintf(out.text, sizeof out.text, size >= 1e4 ? "%+.*e%%" : "%+.*f%%", decimals,
             100 * fraction);
    return out;
}

struct short_text wording_share(double share)
{
    if (isnan(share))
        return (struct short_text){"unavailable"};
    struct short_text out;
    snprintf(out.text, sizeof out.text, "%.1f%%", 100 * share);
    return out;
}

struct short_text wording_points(double fraction)
{
    struct short_text out = wording_percent(fraction);
    out.text[strcspn(out.text, "%")] = '\0';
    return out;
}

char *wording_interval(const json_t *interval, struct short_text (*format)(double))
{
    struct interval values = interval_from_json(interval);
    return wording_has_interval(interval)
               ? text_format("%s [%s, %s]", format(values.estimate).text, format(values.low).text,
                             format(values.high).text)
               : text_copy("unavailable");
}

void wording_print_interval(const json_t *interval, struct short_text (*format)(double), FILE *out)
{
    char *text = wording_interval(interval, format);
    fputs(text, out);
    free(text);
}

const char *wording_text(const json_t *object, const char *key)
{
    const char *text = document_get_text(object, key);
    return text ? text : "(not recorded)";
}

void wording_print_text(const char *text, FILE *out)
{
    char *line = wording_one_line(text);
    fputs(line, out);
    free(line);
}

void wording_print_report(const json_t *result, const char *indent, FILE *out)
{
    if (!document_get_text(result, "report"))
        return;
    fprintf(out, "%sReport: ", indent);
    wording_print_text(document_get_text(result, "report"), out);
    fputc('\n', out);
}

bool wording_has_interval(const json_t *interval)
{
    return json_is_number(json_object_get(interval, "estimate")) &&
           json_is_number(json_object_get(interval, "low")) &&
           json_is_number(json_object_get(interval, "high"));
}

bool wording_is_too_wide(const json_t *change)
{
    struct interval ends = interval_from_json(change);
    return ends.high - ends.low > 1 && 1 + ends.high > 3 * (1 + ends.low);
}

bool wording_says_nothing(const json_t *change)
{
    return wording_is_too_wide(change) && document_get_number(change, "low") < 0;
}

char *wording_change(const json_t *change)
{
    return wording_says_nothing(change) ? text_copy(WORDING_TOO_FEW)
                                        : wording_interval(change, wording_percent);
}

char *wording_overhead(const json_t *comparison)
{
    const json_t *overhead = json_object_get(comparison, "overhead");
    return wording_has_interval(overhead) ? wording_change(overhead) : text_copy("no interval yet");
}

char *wording_one_line(const char *text)
{
    char *line = text_copy(text ? text : "");
    for (char *at = line; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\177')
            *at = ' ';
    return line;
}

char *wording_label(const json_t *comparison)
{
    if (json_object_get(comparison, "versus"))
        return arms_title(comparison);
    const char *variant = document_get_text(comparison, "variant");
    char *label =
        text_format("%s on %s%s%s%s, JDK %.0f, %s", document_get_text(comparison, "profiler"),
                    document_get_text(comparison, "workload"), variant ? " (" : "",
                    variant ? variant : "", variant ? ")" : "",
                    document_get_number(comparison, "jdk"), document_get_text(comparison, "gc"));
    char *line = wording_one_line(label);
    free(label);
    return line;
}

bool wording_was_named(const json_t *comparison)
{
    const char *name = document_get_text(comparison, "name");
    char *made_up = text_format("%s on %s", document_get_text(comparison, "profiler"),
                                document_get_text(comparison, "workload"));
    size_t length = strlen(made_up);
    bool is_made_up = name && strncmp(name, made_up, length) == 0 &&
                      (!name[length] || strncmp(name + length, " (", 2) == 0);
    free(made_up);
    return !is_made_up;
}

char *wording_full_label(const json_t *comparison)
{
    if (json_object_get(comparison, "versus"))
        return arms_title(comparison);
    const char *name = document_get_text(comparison, "name");
    char *made_up = text_format("%s on %s", document_get_text(comparison, "profiler"),
                                document_get_text(comparison, "workload"));
    bool is_made_up = !wording_was_named(comparison);
    char *label =
        text_format("%s%s%s, JDK %.0f, %s", name, is_made_up ? "" : ": ", is_made_up ? "" : made_up,
                    document_get_number(comparison, "jdk"), document_get_text(comparison, "gc"));
    char *line = wording_one_line(label);
    free(made_up);
    free(label);
    return line;
}

struct short_text wording_metric(const json_t *comparison)
{
    struct short_text out;
    const char *statistic = document_get_text(comparison, "latency_statistic"),
               *reading = document_get_text(comparison, "metric_reading");
    if (reading) {
        snprintf(out.text, sizeof out.text, "%s", arms_label(reading));
        return out;
    }
    snprintf(out.text, sizeof out.text, "%s%s", statistic ? statistic : "",
             statistic                                          ? " latency"
             : document_text_is(comparison, "scope", "process") ? "whole-process time"
             : document_text_is(comparison, "metric", "cpu")    ? "CPU per operation"
                                                                : "time per operation");
    return out;
}

static void write_finding(FILE *out, const json_t *comparison)
{
    const json_t *overhead = json_object_get(comparison, "overhead");
    struct short_text named = wording_metric(comparison);
    const char *metric = named.text;
    struct short_text estimate = wording_percent(document_get_number(overhead, "estimate"));
    struct short_text low = wording_percent(document_get_number(overhead, "low"));
    struct short_text high = wording_percent(document_get_number(overhead, "high"));
    if (document_text_is(comparison, "verdict", "slower"))
        fprintf(out, "Slower: %s %s, at least %s and at most %s", estimate.text, metric, low.text,
                high.text);
    else if (document_text_is(comparison, "verdict", "faster"))
        fprintf(out, "Faster: %s %s, between %s and an upper bound of %s", estimate.text, metric,
                low.text, high.text);
    else if (document_text_is(comparison, "verdict", "negligible"))
        fprintf(out, "Negligible: at most %s %s", high.text, metric);
    else if (wording_says_nothing(overhead))
        fprintf(out, "Inconclusive: too few pairs, which leave %s anywhere from %s to %s", metric,
                low.text, high.text);
    else if (isnan(document_get_number(comparison, "precision")))
        fprintf(out, "Inconclusive: at most %s %s", high.text, metric);
    else
        fprintf(out, "Inconclusive: at most %s %s, but ±%g%% was not reached", high.text, metric,
                100 * document_get_number(comparison, "precision"));
}

char *wording_verdict(const json_t *comparison)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (document_text_is(comparison, "verdict", "invalid"))
        fprintf(out, "Invalid: %s", wording_text(json_object_get(comparison, "failure"), "reason"));
    else if (json_object_get(comparison, "versus"))
        arms_write_finding(comparison, out);
    else if (!wording_has_interval(json_object_get(comparison, "overhead")))
        fputs("Inconclusive: too few pairs finished for an interval", out);
    else
        write_finding(out, comparison);
    budgets_print(comparison, out);
    if (document_text_is(comparison, "stopped_by", "interrupt"))
        fputs(" (interrupted)", out);
    fclose(out);
    char *line = wording_one_line(text);
    free(text);
    return line;
}

enum exit_code wording_exit_code(const json_t *comparison)
{
    if (document_text_is(comparison, "verdict", "invalid") || !result_is_finished(comparison))
        return EXIT_NOT_MEASURED;
    if (!json_object_get(comparison, "budget") || document_text_is(comparison, "budget", "within"))
        return EXIT_ALL_HELD;
    if (document_text_is(comparison, "budget", "over") ||
        json_is_true(json_object_get(comparison, "strict")))
        return EXIT_CHECK_FAILED;
    return json_is_true(json_object_get(comparison, "allow_undecided")) ? EXIT_ALL_HELD
                                                                        : EXIT_UNDECIDED;
}
