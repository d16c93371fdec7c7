#include "reports/terminal/machine.h"

#include <math.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/grid.h"
#include "reports/topology.h"
#include "reports/wording.h"

#define BAR_STEPS_IN_A_DECADE 12
#define SHORTEST_BAR_SECONDS 3e-10

static void add_interval(struct grid *grid, const json_t *interval,
                         struct short_text (*format)(double), const char *unit)
{
    grid_add(grid, ALIGN_RIGHT, COLOUR_NONE,
             text_format("%s%s", format(document_get_number(interval, "estimate")).text, unit));
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE,
             text_format("[%s, %s]", format(document_get_number(interval, "low")).text,
                         format(document_get_number(interval, "high")).text));
}

/* A logarithmic bar, and the cache that has just been outgrown. */
static void add_bar(struct grid *grid, const json_t *benchmark, const json_t *caches,
                    double bytes_before)
{
    struct words parts = {0};
    double seconds = document_get_number(json_object_get(benchmark, "value"), "estimate");
    for (long left = lround(BAR_STEPS_IN_A_DECADE * log10(seconds / SHORTEST_BAR_SECONDS));
         left > 0; left--)
        words_add(&parts, "▪");
    for (size_t i = 0; i < json_array_size(caches); i++) {
        double bytes = document_get_number(json_array_get(caches, i), "bytes");
        if (bytes >= bytes_before && bytes < document_get_number(benchmark, "bytes"))
            words_take(&parts, text_format(" past L%.0f", document_get_number(
                                                              json_array_get(caches, i), "level")));
    }
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, words_join(&parts, ""));
    words_release(&parts);
}

static void print_benchmarks(const json_t *result, bool of_curve, FILE *out)
{
    const json_t *benchmarks = json_object_get(result, "benchmarks");
    struct grid grid = {0};
    double bytes_before = 0;
    for (size_t i = 0; i < json_array_size(benchmarks); i++) {
        const json_t *one = json_array_get(benchmarks, i), *value = json_object_get(one, "value");
        if (document_text_is(one, "group", "curve") != of_curve)
            continue;
        bool is_time = document_text_is(one, "unit", "seconds");
        grid_add_text(&grid, document_get_text(one, "name"));
        if (!value)
            grid_add(&grid, ALIGN_LEFT, COLOUR_NONE,
                     text_format("unavailable, because %s", document_get_text(one, "unavailable")));
        else
            add_interval(&grid, value, is_time ? units_seconds : units_bytes, is_time ? "" : "/s");
        if (json_is_true(json_object_get(one, "disturbed")))
            grid_add(&grid, ALIGN_LEFT, COLOUR_YELLOW, text_copy("disturbed by other work"));
        if (value && of_curve)
            add_bar(&grid, one, json_object_get(json_object_get(result, "machine"), "caches"),
                    bytes_before);
        bytes_before = document_get_number(one, "bytes");
        grid_end_row(&grid);
    }
    grid_print(&grid, "", out);
    fputc('\n', out);
}

static struct short_text as_small_share(double share)
{
    struct short_text out;
    snprintf(out.text, sizeof out.text, "%.2f%%", 100 * share);
    return out;
}

void machine_print(const json_t *result, FILE *out)
{
    topology_print_title(json_object_get(result, "machine"), out);
    fputc('\n', out);
    print_benchmarks(result, true, out);
    print_benchmarks(result, false, out);
    double other_work = document_get_number(result, "other_work_share");
    if (isnan(other_work))
        fputs("Whether other work ran beside the kernels is unknown.\n", out);
    else
        fprintf(out, "Other work took %s of the CPUs while the kernels ran.\n",
                wording_share(other_work).text);
    const json_t *noise = json_object_get(result, "noise");
    for (size_t i = 0; i < json_array_size(noise); i++) {
        const json_t *one = json_array_get(noise, i);
        fprintf(out, "On %s, ", document_get_text(one, "workload"));
        if (document_get_text(one, "unavailable")) {
            fprintf(out, "the noise is unavailable, because %s.\n",
                    document_get_text(one, "unavailable"));
            continue;
        }
        fputs("pairs scatter by ", out);
        wording_print_interval(json_object_get(one, "pair_deviation"), as_small_share, out);
        fputs(", so ±1% takes ", out);
        wording_print_interval(json_object_get(one, "seconds_for_one_percent"), units_seconds, out);
        fputs(".\n", out);
    }
    fputc('\n', out);
}

void machine_print_findings(const json_t *findings, FILE *out)
{
    struct grid grid = {0};
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        bool is_fine = document_text_is(finding, "status", "ok"),
             is_unknown = document_text_is(finding, "status", "unknown");
        grid_add(&grid, ALIGN_LEFT,
                 is_fine      ? COLOUR_GREEN
                 : is_unknown ? COLOUR_NONE
                              : COLOUR_YELLOW,
                 text_copy(document_get_text(finding, "status")));
        grid_add_text(&grid, document_get_text(finding, "name"));
        grid_add_text(&grid, document_get_text(finding, "found"));
        grid_end_row(&grid);
        for (int line = 0; !is_fine && !is_unknown && line < 2; line++) {
            grid_add_text(&grid, "");
            grid_add_text(&grid, line ? "  to fix it" : "  its effect");
            grid_add_text(&grid, document_get_text(finding, line ? "fix" : "effect"));
            grid_end_row(&grid);
        }
    }
    grid_print(&grid, "", out);
}
