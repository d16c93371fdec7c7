/* What compare.c found, for people. */
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/compare.h"
#include "reports/grid.h"
#include "reports/wording.h"

static void add_text(struct grid *grid, const char *text)
{
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, wording_one_line(text));
}

static void print_rows(const json_t *rows, const char *difference_heading, FILE *out)
{
    const char *const headings[] = {"", "first", "second", difference_heading, ""};
    struct grid grid = {0};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        add_text(&grid, headings[i]);
    grid_end_row(&grid);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        bool is_overhead = !json_object_get(row, "unit");
        struct short_text (*format)(double) = is_overhead ? wording_percent
                                              : document_text_is(row, "unit", "seconds")
                                                  ? units_seconds
                                                  : units_bytes;
        add_text(&grid, document_get_text(row, "label"));
        grid_add(&grid, ALIGN_LEFT, COLOUR_NONE,
                 wording_interval(json_object_get(row, "first"), format));
        grid_add(&grid, ALIGN_LEFT, COLOUR_NONE,
                 wording_interval(json_object_get(row, "second"), format));
        grid_add(&grid, ALIGN_LEFT, COLOUR_NONE,
                 wording_interval(json_object_get(row, "difference"),
                                  is_overhead ? wording_points : wording_percent));
        add_text(&grid, document_get_text(row, "verdict"));
        grid_end_row(&grid);
    }
    grid_print(&grid, "", out);
    fputc('\n', out);
}

static void print_value(const json_t *value, FILE *out)
{
    char *text = json_is_string(value)
                     ? text_copy(json_string_value(value))
                     : json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    wording_print_text(json_is_null(value) ? "(none)" : text, out);
    free(text);
}

void compare_print(const json_t *compared, FILE *out)
{
    static const char *const runs[][2] = {{"first", "only_in_first"}, {"second", "only_in_second"}};
    for (size_t side = 0; side < COUNT_OF(runs); side++) {
        fprintf(out, "%-7s ", runs[side][0]);
        wording_print_text(document_get_text(compared, runs[side][0]), out);
        fputs(side ? "\n\n" : "\n", out);
    }
    if (json_array_size(json_object_get(compared, "comparisons")))
        print_rows(json_object_get(compared, "comparisons"), "difference, in points", out);
    if (json_array_size(json_object_get(compared, "benchmarks"))) {
        print_rows(json_object_get(compared, "benchmarks"), "change", out);
        const json_t *shares = json_object_get(compared, "other_work_shares");
        for (size_t side = 0; side < COUNT_OF(runs); side++)
            if (json_is_number(json_array_get(shares, side)))
                fprintf(out, "Other work took %s of the CPUs in the %s run.\n",
                        wording_share(json_number_value(json_array_get(shares, side))).text,
                        runs[side][0]);
    }
    json_t *entry;
    size_t index;
    for (size_t side = 0; side < COUNT_OF(runs); side++)
        json_array_foreach (json_object_get(compared, runs[side][1]), index, entry)
            fprintf(out, "Only in the %s: %s\n", runs[side][0], json_string_value(entry));
    const json_t *differences = json_object_get(compared, "what_else_differed");
    fputs(json_array_size(differences) ? "What else differed:\n"
                                       : "Nothing else that tare records differed.\n",
          out);
    json_array_foreach (differences, index, entry) {
        fputs("  ", out);
        wording_print_text(document_get_text(entry, "what"), out);
        fputs(": ", out);
        print_value(json_object_get(entry, "first"), out);
        fputs(" → ", out);
        print_value(json_object_get(entry, "second"), out);
        fputc('\n', out);
    }
    fputs("The comparisons' intervals leave out the noise between nights, which tare history "
          "allows for.\n",
          out);
}
