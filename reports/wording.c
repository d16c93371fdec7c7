#include "reports/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"

struct short_text wording_percent(double fraction)
{
    struct short_text out;
    double size = fabs(fraction);
    int decimals = size >= 1 ? 0 : size >= 0.1 ? 1 : size >= 0.00005 || size == 0 ? 2 : 4;
    snprintf(out.text, sizeof out.text, size >= 1e4 ? "%+.*e%%" : "%+.*f%%", decimals,
             100 * fraction);
    return out;
}

struct short_text wording_share(double share)
{
    struct short_text out;
    snprintf(out.text, sizeof out.text, "%.1f%%", 100 * share);
    return out;
}

void wording_print_interval(const json_t *interval, struct short_text (*format)(double), FILE *out)
{
    fprintf(out, "%s [%s, %s]", format(document_get_number(interval, "estimate")).text,
            format(document_get_number(interval, "low")).text,
            format(document_get_number(interval, "high")).text);
}

bool wording_has_interval(const json_t *interval)
{
    return json_is_number(json_object_get(interval, "low")) &&
           json_is_number(json_object_get(interval, "high"));
}

char *wording_overhead(const json_t *comparison)
{
    const json_t *overhead = json_object_get(comparison, "overhead");
    if (!wording_has_interval(overhead))
        return text_copy("no interval yet");
    return text_format("%s [%s, %s]",
                       wording_percent(document_get_number(overhead, "estimate")).text,
                       wording_percent(document_get_number(overhead, "low")).text,
                       wording_percent(document_get_number(overhead, "high")).text);
}

char *wording_one_line(const char *text)
{
    char *line = text_copy(text);
    for (char *at = line; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\177')
            *at = ' ';
    return line;
}

char *wording_label(const json_t *comparison)
{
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

struct short_text wording_metric(const json_t *comparison)
{
    struct short_text out;
    const char *statistic = document_get_text(comparison, "latency_statistic");
    snprintf(out.text, sizeof out.text, "%s%s", statistic ? statistic : "",
             statistic                                          ? " latency"
             : document_text_is(comparison, "scope", "process") ? "whole-process time"
             : document_text_is(comparison, "metric", "cpu")    ? "CPU per operation"
                                                                : "time per operation");
    return out;
}

static void write_budget(FILE *out, const json_t *judged, const char *statistic)
{
    char budget[64];
    snprintf(budget, sizeof budget, "the %g%% budget%s%s",
             100 * document_get_number(judged, "budget_limit"), statistic ? " for " : "",
             statistic ? statistic : "");
    if (document_text_is(judged, "budget", "within"))
        fprintf(out, "; within %s", budget);
    else if (document_text_is(judged, "budget", "over"))
        fprintf(out, "; OVER %s", budget);
    else if (document_text_is(judged, "budget", "undecided"))
        fprintf(out, "; %s is UNDECIDED", budget);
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
        fprintf(out, "Invalid: %s",
                document_get_text(json_object_get(comparison, "failure"), "reason"));
    else if (!wording_has_interval(json_object_get(comparison, "overhead")))
        fputs("Inconclusive: too few pairs finished for an interval", out);
    else
        write_finding(out, comparison);

    const char *name;
    json_t *latency = json_object_get(comparison, "latency"), *statistic;
    json_object_foreach (latency, name, statistic)
        write_budget(out, statistic, name);
    if (!latency)
        write_budget(out, comparison, NULL);
    if (document_text_is(comparison, "stopped_by", "interrupt"))
        fputs(" (interrupted)", out);
    fclose(out);
    char *line = wording_one_line(text);
    free(text);
    return line;
}

enum exit_code wording_exit_code(const json_t *comparison)
{
    if (document_text_is(comparison, "verdict", "invalid") ||
        document_text_is(comparison, "stopped_by", "interrupt"))
        return EXIT_NOT_MEASURED;
    bool strict = json_is_true(json_object_get(comparison, "strict"));
    return document_text_is(comparison, "budget", "over") ||
                   (strict && document_text_is(comparison, "budget", "undecided"))
               ? EXIT_CHECK_FAILED
               : EXIT_ALL_HELD;
}
