#include "reports/terminal/calibration.h"

#include "base/document.h"
#include "base/memory.h"
#include "reports/grid.h"
#include "reports/wording.h"

static void print_none(const json_t *none, FILE *out)
{
    if (document_get_text(none, "unavailable")) {
        fprintf(out, "  Coverage is unavailable, because %s.\n",
                document_get_text(none, "unavailable"));
        return;
    }
    fprintf(out, "  With none, %.0f of %.0f intervals hold 0; chance allows as few as %.0f.\n",
            document_get_number(none, "hold_zero"), document_get_number(none, "comparisons"),
            document_get_number(none, "fewest_by_chance"));
    fputs("  Their mean is ", out);
    wording_print_interval(json_object_get(none, "bias"), wording_percent, out);
    fputs(".\n", out);
    const json_t *detectable = json_object_get(none, "detectable");
    for (size_t i = 0; i < json_array_size(detectable); i++) {
        const json_t *one = json_array_get(detectable, i);
        fprintf(out, "  In %.0f s, four runs of five detect an overhead of ",
                document_get_number(one, "seconds"));
        wording_print_interval(json_object_get(one, "overhead"), wording_percent, out);
        fputs(".\n", out);
    }
}

static void print_doses(const json_t *doses, FILE *out)
{
    static const char *const headings[] = {"dose", "true cost", "measured", "verdict"};
    struct grid grid = {0};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        grid_add_text(&grid, headings[i]);
    grid_end_row(&grid);
    for (size_t i = 0; i < json_array_size(doses); i++) {
        const json_t *dose = json_array_get(doses, i);
        grid_add_text(&grid, document_get_text(dose, "profiler"));
        grid_add_text(&grid, wording_percent(document_get_number(dose, "truth")).text);
        grid_add(&grid, ALIGN_LEFT, COLOUR_NONE, wording_overhead(dose));
        grid_add(&grid, ALIGN_LEFT,
                 document_text_is(dose, "verdict", "wrong") ? COLOUR_RED : COLOUR_NONE,
                 text_copy(document_get_text(dose, "verdict")));
        grid_end_row(&grid);
    }
    fputc('\n', out);
    grid_print(&grid, "  ", out);
}

void calibration_print(const json_t *result, FILE *out)
{
    const json_t *workloads = json_object_get(result, "calibration");
    for (size_t i = 0; i < json_array_size(workloads); i++) {
        const json_t *one = json_array_get(workloads, i);
        fputs("On ", out);
        wording_print_text(document_get_text(one, "workload"), out);
        fputs(json_is_true(json_object_get(one, "failed"))
                  ? ", known answers came out wrong; tare doctor may say why.\n"
                  : ":\n",
              out);
        print_none(json_object_get(one, "none"), out);
        if (json_array_size(json_object_get(one, "doses")))
            print_doses(json_object_get(one, "doses"), out);
        fputc('\n', out);
    }
}
