#include "reports/terminal/terminal.h"

#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/checks.h"
#include "reports/terminal/details.h"
#include "reports/terminal/sampling.h"
#include "reports/terminal/survey.h"
#include "reports/terminal/table.h"
#include "reports/terminal/versus.h"
#include "reports/wording.h"

#define INDENT "  "

static void print_labelled(const json_t *entry, enum colour colour, const char *verb,
                           const char *text, FILE *out)
{
    struct grid line = {0};
    char *label = wording_label(entry);
    grid_add(&line, ALIGN_LEFT, colour, text_format("%s. %s%s.", label, verb, text));
    grid_end_row(&line);
    grid_print(&line, "", out);
    free(label);
}

static void print_verdict(const json_t *comparison, bool in_full, struct words *said, FILE *out)
{
    char *verdict = wording_verdict(comparison);
    print_labelled(comparison, table_colour(comparison), "", verdict, out);
    free(verdict);
    details_print_caveats(comparison, in_full, INDENT, out);
    details_print_next_step(comparison, said, INDENT, out);
}

static void print_skipped(const json_t *result, FILE *out)
{
    const json_t *skipped = json_object_get(result, "skipped");
    for (size_t i = 0; i < json_array_size(skipped); i++)
        print_labelled(json_array_get(skipped, i), COLOUR_NONE,
                       "Skipped: ", document_get_text(json_array_get(skipped, i), "reason"), out);
}

void terminal_print_verdicts(const json_t *result, FILE *out)
{
    const json_t *comparisons = json_object_get(result, "comparisons");
    for (size_t i = 0; i < json_array_size(comparisons); i++)
        print_verdict(json_array_get(comparisons, i), false, NULL, out);
    print_skipped(result, out);
}

void terminal_print_unmeasured(const json_t *result, FILE *out)
{
    const json_t *comparisons = json_object_get(result, "comparisons");
    for (size_t i = 0; i < json_array_size(comparisons); i++)
        if (document_text_is(json_array_get(comparisons, i), "verdict", "invalid"))
            print_verdict(json_array_get(comparisons, i), false, NULL, out);
    print_skipped(result, out);
}

void terminal_print_whereabouts(const json_t *result, const char *indent, FILE *out)
{
    const json_t *ignored = json_object_get(result, "ignored_variables");
    for (size_t i = 0; i < json_array_size(ignored); i++)
        fprintf(out, "%s%s was not passed on; use --jvm-flags for flags that both sides need.\n",
                indent, json_string_value(json_array_get(ignored, i)));
    const json_t *harness = json_object_get(result, "harness");
    double seconds = document_get_number(harness, "seconds");
    double cpu_seconds = document_get_number(harness, "cpu_seconds");
    char *folder = wording_one_line(document_get_text(result, "folder"));
    if (harness)
        fprintf(out, "%sTook %s; tare itself used %s of CPU (%.1f%% of a core) and %s.\n", indent,
                units_seconds(seconds).text, units_seconds(cpu_seconds).text,
                100 * cpu_seconds / seconds,
                units_bytes(document_get_number(harness, "peak_rss_bytes")).text);
    fprintf(out, "%sResult: %s/result.json\n", indent, folder);
    free(folder);
    wording_print_report(result, indent, out);
}

static void print_tally(const json_t *result, const char *indent, FILE *out)
{
    json_t *checks = checks_of(result);
    char *tally = checks_tally(checks);
    if ((size_t)checks_count(checks, "no budget") < json_array_size(checks))
        fprintf(out, "%sIn all: %s.\n", indent, tally);
    char *never_ran = checks_describe_never_ran(result);
    if (never_ran)
        fprintf(out, "%s%s.\n", indent, never_ran);
    free(never_ran);
    if (checks_were_all_skipped(result, checks))
        fprintf(out,
                "%sEverything was skipped, so nothing has passed; each skip says what it needs.\n",
                indent);
    if (checks_exit_code(result) == EXIT_UNDECIDED)
        fprintf(out,
                "%sAn undecided budget has not passed: raise --max-time or --pairs, or pass "
                "--allow-undecided.\n",
                indent);
    free(tally);
    json_decref(checks);
}

static void print_summary(const json_t *result, const char *indent, FILE *out)
{
    sampling_print_curves(result, indent, out);
    survey_print(result, indent, out);
    print_tally(result, indent, out);
    terminal_print_whereabouts(result, indent, out);
}

void terminal_print_footer(const json_t *result, const char *indent, FILE *out)
{
    versus_print(result, indent, out);
    print_summary(result, indent, out);
}

static void print_tables(const json_t *result, FILE *out)
{
    json_t *overheads = json_array(), *comparison;
    size_t index;
    json_array_foreach (json_object_get(result, "comparisons"), index, comparison)
        if (!json_object_get(comparison, "versus"))
            json_array_append(overheads, comparison);
    if (json_array_size(overheads)) {
        table_print(overheads, out);
        fputc('\n', out);
    }
    json_decref(overheads);
    versus_print(result, "", out);
}

/* In place of a table of one row. */
static void print_conditions(const json_t *comparisons, FILE *out)
{
    const json_t *only = json_array_get(comparisons, 0);
    char *settings = table_shared_settings(comparisons), *overhead = wording_overhead(only);
    double pairs = document_get_number(only, "pairs");
    fprintf(out, "Overhead and 95%% interval: %s, from %.0f pair%s.\n%s.\n", overhead, pairs,
            pairs == 1 ? "" : "s", settings);
    free(settings);
    free(overhead);
}

void terminal_print(const json_t *result, bool with_details, FILE *out)
{
    const json_t *comparisons = json_object_get(result, "comparisons"),
                 *first = json_array_get(comparisons, 0);
    size_t count = json_array_size(comparisons);
    bool is_single = count == 1 && !json_object_get(first, "versus");
    struct words said = {0};
    if (!is_single)
        print_tables(result, out);
    for (size_t i = 0; i < count; i++) {
        print_verdict(json_array_get(comparisons, i), with_details, &said, out);
        if (with_details)
            details_print(json_array_get(comparisons, i), INDENT, out);
        if (with_details && i + 1 < count)
            fputc('\n', out);
    }
    words_release(&said);
    print_skipped(result, out);
    fputc('\n', out);
    if (is_single && !document_text_is(first, "verdict", "invalid"))
        print_conditions(comparisons, out);
    print_summary(result, "", out);
}
