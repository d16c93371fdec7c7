#include "reports/terminal/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/grid.h"
#include "reports/remarks.h"
#include "reports/wording.h"

#define PLOT_WIDTH 23
#define NAME_WIDTH 32
/* So that noise around 0 does not look like a large effect. */
#define SMALLEST_PLOT_SPAN 0.01

struct axis {
    double low, high;
};

/* Shown only if they differ between rows, apart from the first two. */
static const char *const naming_columns[] = {"workload", "profiler", "variant", "jdk",  "gc",
                                             "cores",    "schedule", "metric",  "scope"};
#define ALWAYS_SHOWN 2

static bool varies(const json_t *comparisons, const char *key)
{
    for (size_t i = 1; i < json_array_size(comparisons); i++)
        if (!json_equal(json_object_get(json_array_get(comparisons, i), key),
                        json_object_get(json_array_get(comparisons, 0), key)))
            return true;
    return false;
}

static struct axis axis_for(const json_t *comparisons)
{
    struct axis axis = {0, 0};
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        const json_t *overhead = json_object_get(json_array_get(comparisons, i), "overhead");
        if (wording_says_nothing(overhead))
            continue;
        axis.low = fmin(axis.low, document_get_number(overhead, "low"));
        axis.high = fmax(axis.high, document_get_number(overhead, "high"));
    }
    double missing = fmax(0, SMALLEST_PLOT_SPAN - (axis.high - axis.low));
    return (struct axis){axis.low - missing / 2, axis.high + missing / 2};
}

static long position(struct axis axis, double value)
{
    return lround((value - axis.low) / (axis.high - axis.low) * (PLOT_WIDTH - 1));
}

static char *plot(struct axis axis, const json_t *overhead)
{
    long low = position(axis, document_get_number(overhead, "low"));
    long high = position(axis, document_get_number(overhead, "high"));
    long estimate = position(axis, document_get_number(overhead, "estimate"));
    struct words marks = {0};
    for (long at = 0; at < PLOT_WIDTH; at++) {
        bool inside = at >= low && at <= high;
        words_add(&marks, at == estimate            ? "●"
                          : at == position(axis, 0) ? (inside ? "┼" : "│")
                          : inside                  ? "─"
                                                    : " ");
    }
    char *text = words_join(&marks, "");
    words_release(&marks);
    return text;
}

enum colour table_colour(const json_t *comparison)
{
    enum exit_code code = wording_exit_code(comparison);
    if (code != EXIT_ALL_HELD && code != EXIT_UNDECIDED)
        return COLOUR_RED;
    if (document_text_is(comparison, "budget", "undecided") ||
        document_text_is(comparison, "verdict", "inconclusive"))
        return COLOUR_YELLOW;
    return document_text_is(comparison, "budget", "within") ||
                   document_text_is(comparison, "verdict", "negligible")
               ? COLOUR_GREEN
               : COLOUR_NONE;
}

static void add_name(struct grid *grid, const json_t *value)
{
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE,
             json_is_integer(value)  ? text_format("%lld", json_integer_value(value))
             : json_is_string(value) ? grid_shorten(json_string_value(value), NAME_WIDTH)
                                     : text_copy(""));
}

static void add_figures(struct grid *grid, const json_t *comparison, struct axis axis)
{
    const json_t *overhead = json_object_get(comparison, "overhead");
    bool known = wording_has_interval(overhead) && !wording_says_nothing(overhead);
    grid_add(
        grid, ALIGN_RIGHT, COLOUR_NONE,
        text_copy(known ? wording_percent(document_get_number(overhead, "estimate")).text : ""));
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE,
             known ? text_format("[%s, %s]",
                                 wording_percent(document_get_number(overhead, "low")).text,
                                 wording_percent(document_get_number(overhead, "high")).text)
                   : text_copy(wording_has_interval(overhead) ? WORDING_TOO_FEW : "unavailable"));
    grid_add(grid, ALIGN_LEFT, table_colour(comparison),
             known ? plot(axis, overhead) : text_copy(""));
    grid_add(grid, ALIGN_RIGHT, COLOUR_NONE,
             text_format("%.0f", document_get_number(comparison, "pairs")));
    const char *budget = document_get_text(comparison, "budget");
    grid_add(grid, ALIGN_LEFT, table_colour(comparison),
             text_format("%s%s%s", document_get_text(comparison, "verdict"),
                         budget ? ", budget " : "", budget ? budget : ""));
}

static void add_figure_headings(struct grid *grid, struct axis axis)
{
    struct short_text low = wording_percent(axis.low), high = wording_percent(axis.high);
    grid_add(grid, ALIGN_RIGHT, COLOUR_NONE, text_copy("overhead"));
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text_copy("95% interval"));
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE,
             text_format("%s%*s", low.text, PLOT_WIDTH - (int)strlen(low.text), high.text));
    grid_add(grid, ALIGN_RIGHT, COLOUR_NONE, text_copy("pairs"));
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text_copy("verdict"));
}

char *table_shared_settings(const json_t *comparisons)
{
    const json_t *first = json_array_get(comparisons, 0);
    struct words parts = {0};
    if (!varies(comparisons, "jdk_version"))
        words_take(&parts, text_format("JDK %s", wording_text(first, "jdk_version")));
    if (!varies(comparisons, "gc"))
        words_take(&parts, text_format("%s GC", document_get_text(first, "gc")));
    double cores = document_get_number(first, "cores");
    if (!varies(comparisons, "cores"))
        words_take(&parts, text_format("%.0f core%s a side", cores, cores > 1 ? "s" : ""));
    if (!varies(comparisons, "schedule"))
        words_add(&parts, remarks_schedule(first));
    if (!varies(comparisons, "method") && remarks_was_traded(first))
        words_add(&parts, "trading the profiler");
    if (!varies(comparisons, "scope") && document_text_is(first, "scope", "process"))
        words_add(&parts, "whole process");
    if (!varies(comparisons, "variant") && document_get_text(first, "variant"))
        words_take(&parts, wording_one_line(document_get_text(first, "variant")));
    char *line = words_join(&parts, ", ");
    words_release(&parts);
    return line;
}

void table_print(const json_t *comparisons, FILE *out)
{
    char *settings = table_shared_settings(comparisons);
    fprintf(out, "%s%s", settings, *settings ? "\n\n" : "");
    free(settings);
    struct axis axis = axis_for(comparisons);
    struct grid grid = {0};
    bool shown[COUNT_OF(naming_columns)];
    for (size_t column = 0; column < COUNT_OF(naming_columns); column++) {
        shown[column] = column < ALWAYS_SHOWN || varies(comparisons, naming_columns[column]);
        if (shown[column])
            grid_add(&grid, ALIGN_LEFT, COLOUR_NONE, text_copy(naming_columns[column]));
    }
    add_figure_headings(&grid, axis);
    grid_end_row(&grid);
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        const json_t *comparison = json_array_get(comparisons, i);
        for (size_t column = 0; column < COUNT_OF(naming_columns); column++)
            if (shown[column])
                add_name(&grid, json_object_get(comparison, naming_columns[column]));
        add_figures(&grid, comparison, axis);
        grid_end_row(&grid);
    }
    grid_print(&grid, "", out);
}
