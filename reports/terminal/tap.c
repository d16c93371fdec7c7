#include "reports/terminal/tap.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "reports/terminal/details.h"
#include "reports/wording.h"

/* An unescaped # in a name could turn a failure into a TODO or a SKIP. */
static void print_escaped(const char *text, FILE *out)
{
    char *line = wording_one_line(text);
    for (const char *at = line; *at; at++)
        fprintf(out, "%s%c", *at == '#' || *at == '\\' ? "\\" : "", *at);
    free(line);
}

static void print_comparison_line(size_t number, bool ok, const json_t *entry, FILE *out)
{
    const char *name = document_get_text(entry, "name");
    const char *variant = document_get_text(entry, "variant");
    char *label = wording_label(entry);
    fprintf(out, "%s %zu - ", ok ? "ok" : "not ok", number);
    /* A name that tare made up is how the label starts, and any name ends with the variant. */
    if (strncmp(label, name, strlen(name)) != 0) {
        char *own = strndup(name, strlen(name) - (variant ? strlen(variant) + strlen(" ()") : 0));
        print_escaped(own, out);
        fputs(": ", out);
        free(own);
    }
    print_escaped(label, out);
    free(label);
}

void tap_print_plan(size_t count, FILE *out)
{
    fprintf(out, "TAP version 13\n1..%zu\n", count);
    fflush(out);
}

void tap_print_comparison(size_t number, const json_t *comparison, FILE *out)
{
    print_comparison_line(number, wording_exit_code(comparison) == EXIT_ALL_HELD, comparison, out);
    char *verdict = wording_verdict(comparison);
    fprintf(out, "\n# %s.\n", verdict);
    free(verdict);
    details_print_caveats(comparison, true, "# ", out);
    details_print_next_step(comparison, NULL, "# ", out);
    fflush(out);
}

void tap_print_skip(size_t number, const json_t *skipped, FILE *out)
{
    print_comparison_line(number, true, skipped, out);
    fputs(" # SKIP ", out);
    print_escaped(document_get_text(skipped, "reason"), out);
    fputc('\n', out);
    fflush(out);
}

static void print_comment(const char *label, const char *text, FILE *out)
{
    char *lines = strdup(text ? text : ""), *rest;
    const char *shown = label;
    for (char *raw = strtok_r(lines, "\n", &rest); raw; raw = strtok_r(NULL, "\n", &rest)) {
        char *line = wording_one_line(raw);
        fprintf(out, "# %-*s%s\n", (int)strlen(label), shown, line);
        free(line);
        shown = "";
    }
    free(lines);
}

static void print_comments(const char *label, const json_t *texts, FILE *out)
{
    for (size_t i = 0; i < json_array_size(texts); i++)
        print_comment(label, json_string_value(json_array_get(texts, i)), out);
}

void tap_print_test(size_t number, const json_t *test, FILE *out)
{
    bool skipped = document_text_is(test, "status", "skipped");
    bool ok = skipped || document_text_is(test, "status", "passed");
    fprintf(out, "%s %zu - ", ok ? "ok" : "not ok", number);
    print_escaped(document_get_text(test, "name"), out);
    if (skipped) {
        fputs(" # SKIP ", out);
        print_escaped(document_get_text(test, "reason"), out);
    }
    fputc('\n', out);
    print_comments("", json_object_get(test, "notes"), out);
    if (!ok) {
        const json_t *failure = json_object_get(test, "failure");
        print_comment("", document_get_text(test, "reason"), out);
        print_comments("seen:    ", json_object_get(test, "seen"), out);
        print_comment("command: ", document_get_text(failure, "command"), out);
        print_comment("output:  ", document_get_text(failure, "last_output"), out);
    }
    fflush(out);
}

void tap_print_bail_out(const char *reason, FILE *out)
{
    char *line = wording_one_line(reason);
    fprintf(out, "Bail out! %s\n", line);
    free(line);
}
