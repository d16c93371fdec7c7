#include "reports/terminal/causes.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"
#include "reports/grid.h"
#include "reports/wording.h"

#define INDENT "  "

static bool is_reproduced(const json_t *entry)
{
    return document_text_is(entry, "status", "reproduced");
}

static bool was_launched(const json_t *entry)
{
    return document_get_number(entry, "attempts") > 0;
}

static enum exit_code exit_code_of(const json_t *entry)
{
    if (json_object_get(entry, "failure"))
        return EXIT_NOT_MEASURED;
    bool held = was_launched(entry) ? is_reproduced(entry) : !json_object_get(entry, "required");
    return held ? EXIT_ALL_HELD : EXIT_CHECK_FAILED;
}

enum exit_code causes_exit_code(const json_t *result)
{
    enum exit_code code = EXIT_ALL_HELD;
    const json_t *entries = json_object_get(result, "causes");
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (exit_code_of(json_array_get(entries, i)) > code)
            code = exit_code_of(json_array_get(entries, i));
    return code;
}

/* Takes the text, which may hold what a user's file did. */
static void print_line(const char *indent, char *text, FILE *out)
{
    char *line = wording_one_line(text);
    fprintf(out, "%s%s\n", indent, line);
    free(line);
    free(text);
}

static char *outcome_of(const json_t *entry)
{
    double attempts = document_get_number(entry, "attempts");
    const json_t *rate = json_object_get(entry, "rate");
    struct short_text time = units_seconds(document_get_number(entry, "seconds"));
    if (!was_launched(entry))
        return text_copy(document_get_text(entry, "status"));
    if (rate)
        return text_format("appeared in %.0f of %.0f runs (95%% interval %.0f to %.0f%%), in %s",
                           document_get_number(entry, "appearances"),
                           document_get_number(entry, "runs"),
                           100 * document_get_number(rate, "low"),
                           100 * document_get_number(rate, "high"), time.text);
    if (json_object_get(entry, "failure"))
        return text_copy("could not be tried");
    if (attempts > 1)
        return text_format("%s %.0f%s, in %s",
                           is_reproduced(entry) ? "reproduced at attempt" : "not-reproduced in",
                           attempts, is_reproduced(entry) ? "" : " attempts", time.text);
    return text_format("%s in %s", document_get_text(entry, "status"), time.text);
}

/* "System.gc(), JDK 17, g1: reproduced in 0.1 s" */
static char *headline_of(const json_t *entry)
{
    struct words parts = {0};
    words_add(&parts, document_get_text(entry, "cause"));
    if (json_is_integer(json_object_get(entry, "jdk")))
        words_take(&parts, text_format("JDK %.0f", document_get_number(entry, "jdk")));
    if (document_get_text(entry, "gc"))
        words_add(&parts, document_get_text(entry, "gc"));
    char *label = words_join(&parts, ", "), *outcome = outcome_of(entry);
    char *headline = text_format("%s: %s", label, outcome);
    free(label);
    free(outcome);
    words_release(&parts);
    return headline;
}

void causes_print_progress(const json_t *entry, size_t number, size_t count, FILE *out)
{
    if (count == 1 && json_is_true(json_object_get(entry, "finished")))
        return;
    fprintf(out, "[%zu/%zu] ", number, count);
    print_line("", headline_of(entry), out);
}

/* Without the marks of Markdown. Nothing is added for NULL. */
static void add_fact(struct grid *grid, const char *label, const char *text)
{
    if (!text)
        return;
    char *plain = text_copy(text), *end = plain;
    for (const char *at = text; *at; at++)
        if (*at != '`')
            *end++ = *at;
    *end = '\0';
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text_copy(label));
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, plain);
    grid_end_row(grid);
}

static void add_facts(struct grid *grid, const char *label, const json_t *texts)
{
    for (size_t i = 0; i < json_array_size(texts); i++)
        add_fact(grid, i ? "" : label, json_string_value(json_array_get(texts, i)));
}

static void add_evidence(struct grid *grid, const json_t *entry)
{
    const json_t *proof = json_object_get(entry, "proof");
    add_fact(grid, "Proof", document_get_text(proof, "text"));
    add_fact(grid, "Counts as", document_get_text(proof, "counted_as"));
    const char *log = document_get_text(entry, "log");
    char *place = json_object_get(proof, "line_number")
                      ? text_format("%s:%.0f", log, document_get_number(proof, "line_number"))
                      : text_copy(log);
    add_fact(grid, "Log", place);
    add_fact(grid, "JFR", document_get_text(entry, "recording"));
    free(place);
}

static void print_entry(const json_t *entry, bool with_advice, FILE *out)
{
    const json_t *failure = json_object_get(entry, "failure");
    struct grid grid = {0};
    print_line("", headline_of(entry), out);
    add_fact(&grid, "Why", document_get_text(failure ? failure : entry, "reason"));
    add_fact(&grid, "Output", document_get_text(failure, "output"));
    add_fact(&grid, "Shown", document_get_text(entry, "shown"));
    add_evidence(&grid, entry);
    add_facts(&grid, "Note", json_object_get(entry, "notes"));
    if (with_advice) {
        add_fact(&grid, "Means", document_get_text(entry, "meaning"));
        add_fact(&grid, "When", document_get_text(entry, "when"));
        add_fact(&grid, "To try", document_get_text(entry, "cure"));
    }
    grid_print(&grid, INDENT, out);
    if (failure)
        fprintf(out, "%s\n", document_get_text(failure, "last_output"));
    fputc('\n', out);
}

static bool share(const json_t *entry, const json_t *other, const char *key)
{
    const json_t *value = json_object_get(entry, key), *others = json_object_get(other, key);
    return other && (value == others || json_equal(value, others));
}

static void add_cell(struct grid *grid, const json_t *entry)
{
    if (!entry || !was_launched(entry)) {
        grid_add(grid, ALIGN_RIGHT, COLOUR_NONE, text_copy(entry ? "-" : ""));
        return;
    }
    double attempts = document_get_number(entry, "attempts");
    char *text;
    if (json_object_get(entry, "failure"))
        text = text_copy("FAILED");
    else if (json_object_get(entry, "rate"))
        text = text_format("%.0f/%.0f", document_get_number(entry, "appearances"), attempts);
    else if (!is_reproduced(entry))
        text = text_copy("NO");
    else
        text = text_format(attempts > 1 ? "%.1f s (%.0f)" : "%.1f s",
                           document_get_number(entry, "seconds"), attempts);
    grid_add(grid, ALIGN_RIGHT, exit_code_of(entry) ? COLOUR_RED : COLOUR_GREEN, text);
}

/* Of the entries from `first` up to `end`, which share their cause and their JDK. */
static void add_row(struct grid *grid, const json_t *entries, size_t first, size_t end,
                    const struct words *gcs)
{
    const json_t *leader = json_array_get(entries, first);
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text_copy(document_get_text(leader, "cause")));
    grid_add(grid, ALIGN_RIGHT, COLOUR_NONE,
             text_format("%.0f", document_get_number(leader, "jdk")));
    for (size_t column = 0; column < gcs->count; column++) {
        const json_t *cell = NULL;
        for (size_t i = first; i < end; i++)
            if (document_text_is(json_array_get(entries, i), "gc", gcs->items[column]))
                cell = json_array_get(entries, i);
        add_cell(grid, cell);
    }
    grid_end_row(grid);
}

/* Returns where the entries that share this key with the first one end. */
static size_t end_of_group(const json_t *entries, size_t first, size_t limit, const char *key,
                           const json_t **launched)
{
    size_t end = first;
    *launched = NULL;
    for (; end < limit && share(json_array_get(entries, first), json_array_get(entries, end), key);
         end++)
        if (was_launched(json_array_get(entries, end)))
            *launched = json_array_get(entries, end);
    return end;
}

static void print_matrix(const json_t *entries, FILE *out)
{
    struct words gcs = {0};
    struct grid matrix = {0}, unreachable = {0};
    size_t count = json_array_size(entries);
    grid_add(&matrix, ALIGN_LEFT, COLOUR_NONE, text_copy("cause"));
    grid_add(&matrix, ALIGN_RIGHT, COLOUR_NONE, text_copy("JDK"));
    for (size_t i = 0; i < count; i++) {
        const char *gc = document_get_text(json_array_get(entries, i), "gc");
        if (was_launched(json_array_get(entries, i)) && !words_contain(&gcs, gc)) {
            words_add(&gcs, gc);
            grid_add(&matrix, ALIGN_RIGHT, COLOUR_NONE, text_copy(gc));
        }
    }
    grid_end_row(&matrix);
    for (size_t first = 0, end; first < count; first = end) {
        const json_t *launched, *leader = json_array_get(entries, first);
        end = end_of_group(entries, first, count, "cause", &launched);
        if (!launched)
            add_fact(&unreachable, document_get_text(leader, "cause"),
                     document_get_text(leader, "reason"));
        for (size_t row = first, row_end; row < end; row = row_end) {
            row_end = end_of_group(entries, row, end, "jdk_version", &launched);
            if (launched)
                add_row(&matrix, entries, row, row_end, &gcs);
        }
    }
    grid_print(&matrix, "", out);
    fputs("\nA time means reproduced, (N) at attempt N, and - that this GC does not report it.\n",
          out);
    fputs(unreachable.count ? "\nUnreachable:\n" : "", out);
    grid_print(&unreachable, INDENT, out);
    fputc('\n', out);
    words_release(&gcs);
}

static void print_origin(const json_t *from, FILE *out)
{
    struct grid grid = {0};
    struct words flags = {0};
    const json_t *listed = json_object_get(from, "flags");
    for (size_t i = 0; i < json_array_size(listed); i++)
        words_add(&flags, json_string_value(json_array_get(listed, i)));
    char *joined = words_join(&flags, " ");
    add_fact(&grid, "JDK", document_get_text(from, "jdk"));
    add_fact(&grid, "GC", document_get_text(from, "gc"));
    add_fact(&grid, "Heap", document_get_text(from, "heap"));
    add_fact(&grid, "Flags", flags.count ? joined : NULL);
    add_facts(&grid, "Not matched", json_object_get(from, "unmatched"));
    add_facts(&grid, "Warning", json_object_get(from, "warnings"));
    fputs("From the file\n", out);
    grid_print(&grid, INDENT, out);
    fputc('\n', out);
    free(joined);
    words_release(&flags);
}

void causes_print(const json_t *result, bool as_matrix, FILE *out)
{
    const json_t *entries = json_object_get(result, "causes");
    if (json_object_get(result, "from"))
        print_origin(json_object_get(result, "from"), out);
    if (as_matrix)
        print_matrix(entries, out);
    size_t launched = 0, reproduced = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        launched += was_launched(entry);
        reproduced += is_reproduced(entry);
        if (!as_matrix)
            print_entry(entry, !share(entry, json_array_get(entries, i + 1), "cause"), out);
        else if (was_launched(entry) && exit_code_of(entry))
            print_entry(entry, false, out);
    }
    if (json_array_size(entries) > 1)
        fprintf(out, "Reproduced %zu of the %zu tried, in %s.\n", reproduced, launched,
                units_seconds(document_get_number(result, "seconds")).text);
    if (json_object_get(result, "from"))
        fputs("These recipes are not your program, and what cures them may harm it. tare replay "
              "tries cures\non a workload that is fitted to the file.\n",
              out);
    if (document_get_text(result, "bundle"))
        print_line("Bundle: ", text_copy(document_get_text(result, "bundle")), out);
    print_line("Result: ", text_format("%s/result.json", document_get_text(result, "folder")), out);
}
