#include "reports/terminal/explanation.h"

#include "base/document.h"
#include "base/memory.h"
#include "reports/grid.h"
#include "reports/wording.h"

#define MOST_ROWS 10

static void add_rows(struct grid *grid, const json_t *list, const char *key)
{
    size_t count = json_array_size(list);
    for (size_t i = 0; i < count && i <= MOST_ROWS; i++) {
        const json_t *row = json_array_get(list, i);
        grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text_copy(i ? "" : key));
        grid_add(grid, ALIGN_LEFT, COLOUR_NONE,
                 i < MOST_ROWS ? wording_interval(json_object_get(row, "share"), wording_percent)
                               : text_copy(""));
        grid_add(grid, ALIGN_LEFT, COLOUR_NONE,
                 i < MOST_ROWS ? wording_one_line(document_get_text(row, key))
                               : text_format("and %zu more, in the report", count - i));
        grid_end_row(grid);
    }
}

static void print_line(const char *indent, const char *start, const char *text, FILE *out)
{
    fprintf(out, "%s%s", indent, start);
    wording_print_text(text, out);
    fputc('\n', out);
}

void explanation_print(const json_t *comparison, const char *indent, FILE *out)
{
    const char *why_not = document_get_text(comparison, "explanation_unavailable");
    const json_t *frames = json_object_get(comparison, "explanation"),
                 *packages = json_object_get(comparison, "explanation_by_package"),
                 *warnings = json_object_get(comparison, "explanation_warnings");
    if (why_not)
        print_line(indent, "The explanation is unavailable, because ", why_not, out);
    if (!frames)
        return;
    print_line(indent, "",
               json_array_size(frames) || json_array_size(packages)
                   ? "Which code, as a share of the baseline's CPU per operation:"
                   : "No frame or package differs in CPU by more than noise.",
               out);
    struct grid grid = {0};
    add_rows(&grid, frames, "frame");
    add_rows(&grid, packages, "package");
    grid_print(&grid, indent, out);
    for (size_t i = 0; i < json_array_size(warnings); i++)
        print_line(indent, "warning: ", json_string_value(json_array_get(warnings, i)), out);
}
