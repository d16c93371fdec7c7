#include "reports/terminal/details.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/arms.h"
#include "reports/grid.h"
#include "reports/readings.h"
#include "reports/remarks.h"
#include "reports/terminal/explanation.h"
#include "reports/terminal/sampling.h"
#include "reports/terminal/workload.h"
#include "reports/wording.h"

#define ARM_NAME_WIDTH 24

static void add_row(struct grid *grid, const json_t *reading, const char *label,
                    reading_formatter *format)
{
    static const char *const columns[] = {"baseline", "profiled", "difference"};
    const json_t *profiled = json_object_get(reading, "profiled");
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text_copy(label));
    if (!wording_has_interval(profiled) &&
        !wording_has_interval(json_object_get(reading, "baseline"))) {
        grid_add(grid, ALIGN_LEFT, COLOUR_NONE,
                 text_format("unavailable, because %s", wording_text(profiled, "unavailable")));
    } else {
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            const json_t *interval = json_object_get(reading, columns[i]);
            grid_add(grid, ALIGN_LEFT, COLOUR_NONE,
                     !wording_has_interval(interval) ? text_copy("-")
                     : i == 2                        ? reading_difference(interval, format)
                                                     : reading_figure(interval, format));
        }
    }
    grid_end_row(grid);
}

static struct grid grid_of_readings(const json_t *comparison)
{
    static const char *const headings[] = {"mean [95% interval]", "baseline", "profiled",
                                           "difference"};
    struct grid grid = {0};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        grid_add(&grid, ALIGN_LEFT, COLOUR_NONE,
                 json_object_get(comparison, "versus") && (i == 1 || i == 2)
                     ? grid_shorten(arms_name(comparison, i - 1), ARM_NAME_WIDTH)
                     : text_copy(headings[i]));
    grid_end_row(&grid);
    return grid;
}

static void print_bill(const json_t *comparison, const char *indent, FILE *out)
{
    struct grid grid = grid_of_readings(comparison);
    for (const char *const *name = reading_bill; *name; name++) {
        const json_t *reading = json_object_get(json_object_get(comparison, "readings"), *name);
        if (reading)
            add_row(&grid, reading, reading_bill_label(*name),
                    reading_format(reading_kind_named(*name)->unit));
    }
    grid_print(&grid, indent, out);
}

static void print_readings(const json_t *comparison, const char *indent, FILE *out)
{
    json_t *left = json_copy(json_object_get(comparison, "readings")), *reading;
    struct grid grid = grid_of_readings(comparison);
    for (const struct reading_kind *row = reading_kinds; row->name; row++) {
        reading = json_object_get(left, row->name);
        if (reading)
            add_row(&grid, reading, row->label, reading_format(row->unit));
        json_object_del(left, row->name);
    }
    const char *name;
    json_object_foreach (left, name, reading) {
        const char *suffix = strstr(name, "_per_operation");
        char *label = suffix ? text_format("%.*s per operation", (int)(suffix - name), name)
                             : text_copy(name);
        add_row(&grid, reading, label, reading_counter_format(name));
        free(label);
    }
    grid_print(&grid, indent, out);
    json_decref(left);
}

/* Takes the text, and adds nothing for NULL. */
static void add_fact(struct grid *grid, const char *label, char *text)
{
    if (!text)
        return;
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text_copy(label));
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text);
    grid_end_row(grid);
}

/* The parts come from `source`, and "none" needs that to be there. */
static char *take_joined(struct words *parts, const char *separator, const json_t *source)
{
    char *text =
        parts->count ? words_join(parts, separator) : text_copy(source ? "none" : "unavailable");
    words_release(parts);
    return text;
}

static char *describe_counters(const json_t *sources)
{
    struct words parts = {0};
    for (size_t i = 0; i < json_array_size(sources); i++)
        words_take(&parts, text_format("%s, %s", wording_text(json_array_get(sources, i), "source"),
                                       wording_text(json_array_get(sources, i), "mode")));
    return take_joined(&parts, "; ", sources);
}

static char *describe_causes(const json_t *comparison)
{
    struct words parts = {0};
    const char *cause;
    json_t *causes = json_object_get(json_object_get(comparison, "gc_causes"), "profiled"), *count;
    json_object_foreach (causes, cause, count)
        words_take(&parts, text_format("%s (%lld)", cause, json_integer_value(count)));
    return take_joined(&parts, ", ", causes);
}

static char *describe_added_flags(const json_t *comparison)
{
    const json_t *flags = json_object_get(
        json_object_get(json_object_get(comparison, "flags"), "profiled"), "added_by_tare");
    struct words parts = {0};
    for (size_t i = 0; i < json_array_size(flags); i++)
        words_add(&parts, json_string_value(json_array_get(flags, i)));
    return take_joined(&parts, " ", flags);
}

static struct short_text as_cores(double cores)
{
    struct short_text out;
    snprintf(out.text, sizeof out.text, "%.3f", cores);
    return out;
}

static void print_facts(const json_t *comparison, const char *indent, FILE *out)
{
    struct grid grid = {0};
    const json_t *evidence = json_object_get(comparison, "evidence");
    const json_t *added_cores = json_object_get(comparison, "added_cpu_cores");
    if (wording_has_interval(added_cores))
        add_fact(&grid, "added cores", reading_difference(added_cores, as_cores));
    add_fact(&grid, "evidence",
             json_is_number(json_object_get(evidence, "samples"))
                 ? text_format("%.0f %s", document_get_number(evidence, "samples"),
                               wording_text(evidence, "note"))
                 : text_copy(wording_text(evidence, "note")));
    add_fact(&grid, "schedule",
             text_format("%s, because %s", document_get_text(comparison, "schedule"),
                         wording_text(comparison, "schedule_reason")));
    if (document_text_is(comparison, "scope", "steady"))
        add_fact(
            &grid, "window",
            text_format("%s after %s of warm-up; a rarer cost is not in it",
                        units_seconds(document_get_number(comparison, "window_seconds")).text,
                        units_seconds(document_get_number(comparison, "warmup_seconds")).text));
    add_fact(&grid, "pilot", remarks_pilot(comparison));
    add_fact(&grid, "GC causes", describe_causes(comparison));
    add_fact(&grid, "counters", describe_counters(json_object_get(comparison, "counters")));
    add_fact(&grid, "tare's flags", describe_added_flags(comparison));
    grid_print(&grid, indent, out);
}

void details_print(const json_t *comparison, const char *indent, FILE *out)
{
    if (!wording_has_interval(json_object_get(comparison, "overhead")) &&
        !json_object_get(comparison, "difference"))
        return;
    fputc('\n', out);
    print_readings(comparison, indent, out);
    fputc('\n', out);
    print_facts(comparison, indent, out);
}

static void print_lines(const char *indent, const char *label, const char *text, FILE *out)
{
    for (const char *line = text; line && *line; line += *line == '\n') {
        char *raw = text_format("%.*s", (int)strcspn(line, "\n"), line);
        char *clean = wording_one_line(raw);
        fprintf(out, "%s%-*s%s\n", indent, (int)strlen(label), line == text ? label : "", clean);
        line += strlen(raw);
        free(raw);
        free(clean);
    }
}

static void print_fixed_cost(const json_t *comparison, const char *indent, FILE *out)
{
    const json_t *fixed = json_object_get(comparison, "fixed_cost_seconds");
    const json_t *whole = json_object_get(
        json_object_get(json_object_get(comparison, "readings"), "seconds_per_operation"),
        "difference");
    if (!fixed || json_object_get(comparison, "versus") || !wording_has_interval(whole))
        return;
    char *added = reading_difference(whole, units_seconds);
    char *empty = wording_has_interval(fixed)
                      ? reading_difference(fixed, units_seconds)
                      : text_format("unavailable, because %s", wording_text(fixed, "unavailable"));
    char *line = text_format("%s a run; the fixed cost, on an empty program, is %s", added, empty);
    print_lines(indent, "", line, out);
    free(added);
    free(empty);
    free(line);
}

/* Frees the text, which may be NULL. */
static void print_remark(const char *indent, const char *label, char *text, FILE *out)
{
    print_lines(indent, label, text, out);
    free(text);
}

static void print_changes(const json_t *comparison, const char *indent, FILE *out)
{
    struct words changes = remarks_changes(comparison);
    print_remark(indent, "changed clearly: ", words_join(&changes, "\n"), out);
    words_release(&changes);
}

/* A warning may explain itself, after a colon or a full stop, before the semicolon of its remedy.
 */
static char *shorten_warning(const char *warning)
{
    const char *remedy = strrchr(warning, ';');
    for (const char *at = warning; remedy && at < remedy; at++)
        if (strchr(":.", *at) && at[1] == ' ')
            return text_format("%.*s%s", (int)(at - warning), warning, remedy);
    return text_copy(warning);
}

void details_print_caveats(const json_t *comparison, bool in_full, const char *indent, FILE *out)
{
    const json_t *failure = json_object_get(comparison, "failure");
    if (failure) {
        print_lines(indent, "command: ", document_get_text(failure, "command"), out);
        print_lines(indent, "output:  ", document_get_text(failure, "last_output"), out);
        return;
    }
    print_remark(indent, "running cost: ", remarks_running_cost(comparison), out);
    if (reading_has_bill(comparison))
        print_bill(comparison, indent, out);
    else
        print_changes(comparison, indent, out);
    print_lines(indent, "the JVM measured: ", document_get_text(comparison, "measured_jvm"), out);
    print_fixed_cost(comparison, indent, out);
    workload_print_findings(comparison, indent, out);
    sampling_print_findings(comparison, indent, out);
    explanation_print(comparison, indent, out);
    print_remark(indent, "set aside: ", remarks_set_aside(comparison), out);
    struct words warnings = remarks_warnings(comparison);
    for (size_t i = 0; i < warnings.count; i++)
        print_remark(indent, "warning: ",
                     in_full ? text_copy(warnings.items[i]) : shorten_warning(warnings.items[i]),
                     out);
    words_release(&warnings);
}

void details_print_next_step(const json_t *comparison, struct words *said, const char *indent,
                             FILE *out)
{
    char *next = remarks_next_step(comparison);
    if (next && !(said && words_contain(said, next))) {
        print_lines(indent, "next: ", next, out);
        if (said)
            words_add(said, next);
    }
    free(next);
}
