#include "reports/terminal/snapshot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/grid.h"
#include "reports/wording.h"

#define ROWS_SHOWN 20
#define CALLERS_SHOWN 3

static char *amount_text(const json_t *snapshot, double value, bool is_change)
{
    const char *unit = document_get_text(snapshot, "unit");
    const char *sign = value < 0 ? "-" : is_change && value > 0 ? "+" : "";
    double size = fabs(value);
    return strcmp(unit, "bytes") == 0 ? text_format("%s%s", sign, units_bytes(size).text)
           : strcmp(unit, "nanoseconds") == 0
               ? text_format("%s%s", sign, units_seconds(size / NS_PER_SECOND).text)
               : text_format("%s%.0f", sign, size);
}

static void add_cell(struct grid *grid, enum alignment alignment, char *text)
{
    grid_add(grid, alignment, COLOUR_NONE, wording_one_line(text));
    free(text);
}

static const char *label_of(const json_t *row, const char *key)
{
    return document_get_text(row, key) ? document_get_text(row, key) : "(unknown)";
}

/* Which of "thread" and "class" the rows are split by. */
static struct words labels_of(const json_t *snapshot)
{
    const json_t *config = json_object_get(snapshot, "config");
    struct words labels = {0};
    if (json_is_true(json_object_get(config, "by_thread")))
        words_add(&labels, "thread");
    if (json_is_true(json_object_get(config, "by_type")))
        words_add(&labels, "class");
    return labels;
}

static void add_row(struct grid *grid, const json_t *snapshot, const json_t *row,
                    const struct words *labels)
{
    const json_t *frames = json_object_get(row, "frames");
    double value = document_get_number(row, "value");
    bool is_change = json_object_get(snapshot, "minus_total");
    double all = is_change ? document_get_number(snapshot, "minus_total")
                           : document_get_number(snapshot, "total") +
                                 document_get_number(snapshot, "left_out");
    for (size_t i = 0; i < json_array_size(frames) && i <= CALLERS_SHOWN; i++) {
        add_cell(grid, ALIGN_RIGHT, i ? text_copy("") : amount_text(snapshot, value, is_change));
        add_cell(grid, ALIGN_RIGHT,
                 i ? text_copy("")
                   : text_format(is_change ? "%+.1f%%" : "%.1f%%", 100 * value / all));
        for (size_t k = 0; k < labels->count; k++)
            add_cell(grid, ALIGN_LEFT, text_copy(i ? "" : label_of(row, labels->items[k])));
        bool has_more = i == CALLERS_SHOWN && json_array_size(frames) > i + 1;
        add_cell(grid, ALIGN_LEFT,
                 text_format("%s%s%s", i ? "  from " : "",
                             json_string_value(json_array_get(frames, i)), has_more ? " …" : ""));
        grid_end_row(grid);
    }
}

static void print_heading(const json_t *snapshot, FILE *out)
{
    const char *unit = document_get_text(snapshot, "unit");
    bool is_plain = strcmp(unit, "bytes") != 0 && strcmp(unit, "nanoseconds") != 0;
    bool is_change = json_object_get(snapshot, "minus_total");
    char *total = amount_text(snapshot, document_get_number(snapshot, "total"), is_change);
    char *left_out = amount_text(snapshot, document_get_number(snapshot, "left_out"), is_change);
    char *source = wording_one_line(document_get_text(snapshot, "source"));
    fprintf(out, "%s: %s%s%s in %zu rows, from %s", document_get_text(snapshot, "type"), total,
            is_plain ? " " : "", is_plain ? unit : "",
            json_array_size(json_object_get(snapshot, "rows")), source);
    if (document_get_number(snapshot, "left_out") != 0)
        fprintf(out, "; %s more under the threshold", left_out);
    char *before = amount_text(snapshot, document_get_number(snapshot, "minus_total"), false);
    if (is_change)
        fprintf(out, "; shares are of the other file's %s", before);
    fputs("\n\n", out);
    free(before);
    free(total);
    free(left_out);
    free(source);
}

static void print_one(const json_t *snapshot, FILE *out)
{
    if (document_get_text(snapshot, "unavailable")) {
        fprintf(out, "%s: unavailable, because %s\n", document_get_text(snapshot, "type"),
                document_get_text(snapshot, "unavailable"));
        return;
    }
    print_heading(snapshot, out);
    const json_t *rows = json_object_get(snapshot, "rows");
    struct words labels = labels_of(snapshot);
    struct grid grid = {0};
    for (size_t i = 0; i < json_array_size(rows) && i < ROWS_SHOWN; i++)
        add_row(&grid, snapshot, json_array_get(rows, i), &labels);
    grid_print(&grid, "  ", out);
    words_release(&labels);
    if (json_array_size(rows) > ROWS_SHOWN)
        fprintf(out, "  and %zu more rows, which --json has\n", json_array_size(rows) - ROWS_SHOWN);
    const json_t *warnings = json_object_get(snapshot, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        char *line = wording_one_line(json_string_value(json_array_get(warnings, i)));
        fprintf(out, "warning: %s\n", line);
        free(line);
    }
}

void snapshot_print_table(const json_t *snapshot, FILE *out)
{
    const json_t *several = json_object_get(snapshot, "snapshots");
    if (!several)
        print_one(snapshot, out);
    for (size_t i = 0; i < json_array_size(several); i++) {
        fputs(i ? "\n" : "", out);
        print_one(json_array_get(several, i), out);
    }
}

/* The format has no escapes. */
static void print_frame(const char *before, const char *name, const char *after, FILE *out)
{
    fputs(before, out);
    for (const char *at = name; *at; at++)
        fputc(*at == ';' || (unsigned char)*at < ' ' ? '_' : *at, out);
    fputs(after, out);
}

void snapshot_print_collapsed(const json_t *snapshot, FILE *out)
{
    const json_t *rows = json_object_get(snapshot, "rows");
    struct words labels = labels_of(snapshot);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *frames = json_object_get(row, "frames");
        if (words_contain(&labels, "thread"))
            print_frame("[", label_of(row, "thread"), "];", out);
        for (size_t k = json_array_size(frames); k-- > 0;)
            print_frame("", json_string_value(json_array_get(frames, k)), k ? ";" : "", out);
        if (words_contain(&labels, "class"))
            print_frame(";", label_of(row, "class"), "", out);
        fprintf(out, " %.0f\n", document_get_number(row, "value"));
    }
    words_release(&labels);
}

void snapshot_print_pprof_summary(const json_t *summary, FILE *out)
{
    fprintf(out, "A pprof profile of %.0f stacks and %.0f functions; tare snapshot shows them.\n\n",
            document_get_number(summary, "stacks"), document_get_number(summary, "functions"));
    const json_t *columns = json_object_get(summary, "sample_types");
    struct grid grid = {0};
    for (size_t i = 0; i < json_array_size(columns); i++) {
        const json_t *column = json_array_get(columns, i);
        add_cell(&grid, ALIGN_LEFT, text_copy(document_get_text(column, "type")));
        add_cell(&grid, ALIGN_RIGHT,
                 text_format("%lld", json_integer_value(json_object_get(column, "total"))));
        add_cell(&grid, ALIGN_LEFT, text_copy(document_get_text(column, "unit")));
        grid_end_row(&grid);
    }
    grid_print(&grid, "  ", out);
}
