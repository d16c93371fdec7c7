#include "reports/terminal/survey.h"

#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/grid.h"
#include "reports/wording.h"

static void print_ranking(const char *name, const json_t *places, const json_t *comparisons,
                          const char *indent, FILE *out)
{
    char *title = wording_one_line(name), *deeper = text_format("%s  ", indent);
    fprintf(out, "%s%s, by the least that it surely costs:\n", indent, title);
    struct grid grid = {0};
    for (size_t i = 0; i < json_array_size(places); i++) {
        const json_t *comparison =
            json_array_get(comparisons, (size_t)json_integer_value(json_array_get(places, i)));
        grid_add(&grid, ALIGN_RIGHT, COLOUR_NONE, text_format("%zu.", i + 1));
        grid_add(&grid, ALIGN_LEFT, COLOUR_NONE, wording_label(comparison));
        grid_add(&grid, ALIGN_LEFT, COLOUR_NONE, wording_overhead(comparison));
        grid_add(&grid, ALIGN_LEFT, COLOUR_NONE, text_copy(wording_metric(comparison).text));
        grid_end_row(&grid);
    }
    grid_print(&grid, deeper, out);
    free(title);
    free(deeper);
}

void survey_print(const json_t *result, const char *indent, FILE *out)
{
    const char *name;
    json_t *places;
    json_object_foreach (json_object_get(result, "rankings"), name, places)
        print_ranking(name, places, json_object_get(result, "comparisons"), indent, out);
    const json_t *chance = json_object_get(result, "chance");
    if (chance)
        fprintf(out,
                "%s%.0f of %.0f comparisons came out slower or faster. With no real cost, chance "
                "alone would give up to %.1f on average, and seldom more than %.0f.\n",
                indent, document_get_number(chance, "slower_or_faster"),
                document_get_number(chance, "comparisons"),
                document_get_number(chance, "expected_by_chance"),
                document_get_number(chance, "most_by_chance"));
}
