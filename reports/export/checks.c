/* The formats that list what held: Markdown and JUnit's XML. */
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "reports/checks.h"
#include "reports/export/export.h"
#include "reports/markup.h"
#include "reports/remarks.h"
#include "reports/wording.h"

/* A pull request's comment is limited, so a larger run has remarks only on what did not hold. */
#define MOST_WITH_ALL_REMARKS 10

/* GitHub makes a link of @name and #1 even when escaped, but not across a word joiner. */
static void print_markdown_text(const char *text, FILE *out)
{
    char *line = wording_one_line(text);
    for (const char *at = line; *at; at++)
        fprintf(out, "%s%c%s", strchr("\\`*_[]<>|#&~!$", *at) ? "\\" : "", *at,
                *at == '@' || *at == '#' ? "&#8288;" : "");
    free(line);
}

/* Frees the text, which may be NULL or empty. */
static void print_remark(const char *label, char *text, FILE *out)
{
    if (text && *text) {
        fprintf(out, "- %s: ", label);
        print_markdown_text(text, out);
        fputc('\n', out);
    }
    free(text);
}

static void print_remarks(const json_t *comparison, FILE *out)
{
    char *label = wording_full_label(comparison);
    struct words changes = remarks_changes(comparison), warnings = remarks_warnings(comparison);
    fputs("\n#### ", out);
    print_markdown_text(label, out);
    fputs("\n\n", out);
    print_remark("Next", remarks_next_step(comparison), out);
    print_remark("Running cost", remarks_running_cost(comparison), out);
    print_remark("Changed clearly", words_join(&changes, "; "), out);
    for (size_t i = 0; i < warnings.count; i++)
        print_remark("Warning", text_copy(warnings.items[i]), out);
    print_remark("Schedule",
                 text_format("%s%s", remarks_schedule(comparison),
                             remarks_was_traded(comparison) ? ", trading the profiler" : ""),
                 out);
    print_remark("Pilot", remarks_pilot(comparison), out);
    print_remark("Set aside", remarks_set_aside(comparison), out);
    words_release(&changes);
    words_release(&warnings);
    free(label);
}

void export_markdown(const json_t *result, FILE *out)
{
    json_t *checks = checks_of(result), *check;
    size_t index;
    char *tally = checks_tally(checks);
    fprintf(out, "### tare: %s\n\nOn ", tally);
    free(tally);
    print_markdown_text(result_machine_name(result, NULL), out);
    fputs(".\n\n| | What | Overhead, with its 95% interval | Finding |\n|---|---|---|---|\n", out);
    json_array_foreach (checks, index, check) {
        char *overhead = wording_change(json_object_get(check, "overhead"));
        fprintf(out, checks_holds(check) ? "| %s | " : "| **%s** | ",
                document_get_text(check, "standing"));
        print_markdown_text(document_get_text(check, "name"), out);
        fprintf(out, " | %s | ", json_object_get(check, "overhead") ? overhead : "");
        print_markdown_text(document_get_text(check, "message"), out);
        fputs(" |\n", out);
        free(overhead);
    }
    json_decref(checks);
    json_t *comparisons = json_object_get(result, "comparisons"), *comparison;
    json_array_foreach (comparisons, index, comparison)
        if (!json_object_get(comparison, "failure") &&
            (json_array_size(comparisons) <= MOST_WITH_ALL_REMARKS ||
             wording_exit_code(comparison) != EXIT_ALL_HELD))
            print_remarks(comparison, out);
}

static const char *element_for(const json_t *check)
{
    return document_text_is(check, "standing", "skipped") ? "skipped"
           : document_text_is(check, "standing", "error") ? "error"
           : checks_holds(check)                          ? "system-out"
                                                          : "failure";
}

static void print_case(const json_t *check, FILE *out)
{
    const char *element = element_for(check);
    bool is_output = strcmp(element, "system-out") == 0;
    fputs("    <testcase classname=\"tare\" name=\"", out);
    markup_print(document_get_text(check, "name"), out);
    if (json_is_number(json_object_get(check, "seconds")))
        fprintf(out, "\" time=\"%.3f", document_get_number(check, "seconds"));
    fprintf(out, "\"><%s", element);
    if (strcmp(element, "failure") == 0)
        fprintf(out, " type=\"%s\"",
                document_text_is(check, "standing", "undecided") ? "undecided" : "failed");
    fputs(is_output ? ">" : " message=\"", out);
    markup_print(document_get_text(check, "message"), out);
    fprintf(out, "%s</testcase>\n", is_output ? "</system-out>" : "\"/>");
}

void export_junit(const json_t *result, FILE *out)
{
    static const char *const budgets[] = {"within", "over", "undecided", "no budget"};
    json_t *checks = checks_of(result), *check;
    size_t index;
    double seconds = 0; /* of the cases that were timed */
    int failures = 0;
    json_array_foreach (checks, index, check) {
        seconds += json_number_value(json_object_get(check, "seconds"));
        failures += strcmp(element_for(check), "failure") == 0;
    }
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"tare\" "
            "tests=\"%zu\" "
            "failures=\"%d\" errors=\"%d\" skipped=\"%d\" time=\"%.3f\" timestamp=\"",
            json_array_size(checks), failures, checks_count(checks, "error"),
            checks_count(checks, "skipped"), seconds);
    markup_print(document_get_text(result, "started"), out);
    fputs("\">\n    <properties>\n", out);
    for (size_t i = 0; i < COUNT_OF(budgets); i++)
        fprintf(out, "      <property name=\"%s\" value=\"%d\"/>\n", budgets[i],
                checks_count(checks, budgets[i]));
    fputs("    </properties>\n", out);
    json_array_foreach (checks, index, check)
        print_case(check, out);
    fputs("  </testsuite>\n</testsuites>\n", out);
    json_decref(checks);
}
