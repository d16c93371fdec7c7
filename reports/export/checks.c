/* The formats that list what held: Markdown and JUnit's XML. */
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/result.h"
#include "reports/checks.h"
#include "reports/export/export.h"
#include "reports/markup.h"
#include "reports/wording.h"

static int count_with(const json_t *checks, const char *status)
{
    int count = 0;
    for (size_t i = 0; i < json_array_size(checks); i++)
        count += document_text_is(json_array_get(checks, i), "status", status);
    return count;
}

/* GitHub makes a link of @name and #1 even when escaped, but not across a word joiner. */
static void print_markdown_text(const char *text, FILE *out)
{
    char *line = wording_one_line(text);
    for (const char *at = line; *at; at++)
        fprintf(out, "%s%c%s", strchr("\\`*_[]<>|#&~!$", *at) ? "\\" : "", *at,
                *at == '@' || *at == '#' ? "&#8288;" : "");
    free(line);
}

void export_markdown(const json_t *result, FILE *out)
{
    json_t *checks = checks_of(result), *check;
    size_t index;
    fprintf(out, "### tare: %d held, %d failed, %d not measured, %d skipped\n\nOn ",
            count_with(checks, "passed"), count_with(checks, "failed"), count_with(checks, "error"),
            count_with(checks, "skipped"));
    print_markdown_text(result_machine_name(result, NULL), out);
    fputs(".\n\n| | What | Overhead, with its 95% interval | Finding |\n|---|---|---|---|\n", out);
    json_array_foreach (checks, index, check) {
        bool is_fine = document_text_is(check, "status", "passed") ||
                       document_text_is(check, "status", "skipped");
        char *overhead = wording_interval(json_object_get(check, "overhead"), wording_percent);
        fprintf(out, is_fine ? "| %s | " : "| **%s** | ", document_get_text(check, "status"));
        print_markdown_text(document_get_text(check, "name"), out);
        fprintf(out, " | %s | ", json_object_get(check, "overhead") ? overhead : "");
        print_markdown_text(document_get_text(check, "message"), out);
        fputs(" |\n", out);
        free(overhead);
    }
    json_decref(checks);
}

static void print_case(const json_t *check, FILE *out)
{
    const char *status = document_get_text(check, "status");
    const char *element = !strcmp(status, "passed")    ? NULL
                          : !strcmp(status, "failed")  ? "failure"
                          : !strcmp(status, "skipped") ? "skipped"
                                                       : "error";
    fputs("    <testcase classname=\"tare\" name=\"", out);
    markup_print(document_get_text(check, "name"), out);
    fprintf(out, "\" time=\"%.3f\">", document_get_number(check, "seconds"));
    fprintf(out, element ? "<%s message=\"" : "<%s>", element ? element : "system-out");
    markup_print(document_get_text(check, "message"), out);
    fprintf(out, "%s</testcase>\n", element ? "\"/>" : "</system-out>");
}

void export_junit(const json_t *result, FILE *out)
{
    json_t *checks = checks_of(result);
    double seconds = 0;
    for (size_t i = 0; i < json_array_size(checks); i++)
        seconds += document_get_number(json_array_get(checks, i), "seconds");
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"tare\" "
            "tests=\"%zu\" "
            "failures=\"%d\" errors=\"%d\" skipped=\"%d\" time=\"%.3f\" timestamp=\"",
            json_array_size(checks), count_with(checks, "failed"), count_with(checks, "error"),
            count_with(checks, "skipped"), seconds);
    markup_print(document_get_text(result, "started"), out);
    fputs("\">\n", out);
    for (size_t i = 0; i < json_array_size(checks); i++)
        print_case(json_array_get(checks, i), out);
    fputs("  </testsuite>\n</testsuites>\n", out);
    json_decref(checks);
}
