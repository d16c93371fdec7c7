#include "reports/terminal/versus.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/arms.h"
#include "reports/grid.h"
#include "reports/wording.h"

#define NAME_WIDTH 60

static void add(struct grid *grid, char *text)
{
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text);
}

static void print_title(const json_t *of, const char *what, const char *indent, FILE *out)
{
    fputs(indent, out);
    wording_print_text(document_get_text(of, "name"), out);
    fprintf(out, ", %s %s", what, arms_label(document_get_text(of, "reading")));
    double smallest = document_get_number(of, "smallest_heap_bytes");
    if (!isnan(smallest))
        fprintf(out, "; the smallest heap that works is %s", units_bytes(smallest).text);
    fputs(":\n", out);
}

static void print_grid(struct grid *grid, const char *indent, FILE *out)
{
    char *deeper = text_format("%s  ", indent);
    grid_print(grid, deeper, out);
    free(deeper);
    if (!*indent)
        fputc('\n', out);
}

static void add_arm(struct grid *grid, const json_t *arm, const char *reading)
{
    double rank = document_get_number(arm, "rank");
    const json_t *change = json_object_get(arm, "change");
    const char *budget = document_get_text(arm, "budget");
    grid_add(grid, ALIGN_RIGHT, COLOUR_NONE,
             isnan(rank) ? text_copy("") : text_format("%.0f.", rank));
    add(grid, grid_shorten(wording_text(arm, "name"), NAME_WIDTH));
    add(grid, arms_figure(json_object_get(arm, "value"), reading));
    add(grid, !change ? text_copy("")
              : wording_has_interval(change)
                  ? wording_change(change)
                  : arms_difference(json_object_get(arm, "difference"), reading));
    grid_add(grid, ALIGN_RIGHT, COLOUR_NONE,
             text_format("%.0f", document_get_number(arm, "launches")));
    grid_add(grid, ALIGN_LEFT,
             document_text_is(arm, "budget", "over") || document_text_is(arm, "verdict", "invalid")
                 ? COLOUR_RED
                 : COLOUR_NONE,
             text_format("%s%s%s", change ? arms_verdict(arm, reading) : "baseline",
                         budget ? ", budget " : "", budget ? budget : ""));
    grid_end_row(grid);
}

static void print_contest(const json_t *contest, const char *indent, FILE *out)
{
    static const char *const headings[] = {
        "", "arm", "its own, 95% interval", "against the baseline", "launches", "verdict"};
    struct grid grid = {0};
    print_title(contest, "by", indent, out);
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        grid_add_text(&grid, headings[i]);
    grid_end_row(&grid);
    const json_t *arms = json_object_get(contest, "arms");
    for (size_t i = 0; i < json_array_size(arms); i++)
        add_arm(&grid, json_array_get(arms, i), document_get_text(contest, "reading"));
    print_grid(&grid, indent, out);
}

static void print_curve(const json_t *curve, const char *indent, FILE *out)
{
    struct grid grid = {0};
    json_t *arm, *point;
    size_t i, k;
    print_title(curve, "the heap against", indent, out);
    json_array_foreach (json_object_get(curve, "arms"), i, arm)
        json_array_foreach (json_object_get(arm, "points"), k, point) {
            const json_t *change = json_object_get(point, "change");
            add(&grid, grid_shorten(k ? "" : wording_text(arm, "name"), NAME_WIDTH));
            grid_add(&grid, ALIGN_RIGHT, COLOUR_NONE,
                     text_copy(units_bytes(document_get_number(point, "heap_bytes")).text));
            add(&grid,
                arms_figure(json_object_get(point, "value"), document_get_text(curve, "reading")));
            if (wording_has_interval(change))
                add(&grid, wording_change(change));
            grid_end_row(&grid);
        }
    print_grid(&grid, indent, out);
}

void versus_print(const json_t *result, const char *indent, FILE *out)
{
    json_t *entry;
    size_t index;
    json_array_foreach (json_object_get(result, "versus"), index, entry)
        print_contest(entry, indent, out);
    json_array_foreach (json_object_get(result, "heap_curves"), index, entry)
        print_curve(entry, indent, out);
}
