#include "reports/page/page.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "reports/checks.h"
#include "reports/compare.h"
#include "reports/readings.h"
#include "reports/remarks.h"
#include "reports/topology.h"
#include "reports/wording.h"

static const char head[] =
    "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<link rel=\"icon\" href=\"data:,\">\n<title>tare</title>\n<style>\n";
static const char *const run_parts[] = {
    "page.css",       "text.js",   "elements.js",   "chart.js",    "flame.js",
    "answer.js",      "forest.js", "comparison.js", "matrices.js", "causes.js",
    "calibration.js", "trends.js", "history.js",    "versus.js",   "machine.js",
    "main.js",        NULL};

static json_t *take_words(struct words words)
{
    json_t *list = document_words(&words);
    words_release(&words);
    return list;
}

static json_t *take_or_null(char *text)
{
    return text ? document_take_text(text) : json_null();
}

static json_t *remarks_on(const json_t *comparison)
{
    return json_pack("{so so so ss sb so so so}", "changes",
                     take_words(remarks_changes(comparison)), "warnings",
                     take_words(remarks_warnings(comparison)), "next",
                     take_or_null(remarks_next_step(comparison)), "schedule",
                     remarks_schedule(comparison), "was_traded", remarks_was_traded(comparison),
                     "running_cost", take_or_null(remarks_running_cost(comparison)), "pilot",
                     take_or_null(remarks_pilot(comparison)), "set_aside",
                     take_or_null(remarks_set_aside(comparison)));
}

static json_t *style_of(const struct reading_kind *kind, const char *label)
{
    return json_pack("[sss]", kind->name, label, reading_unit_names[kind->unit]);
}

static json_t *bill_of(const json_t *comparison)
{
    json_t *styles = json_array();
    for (const char *const *name = reading_bill; *name && reading_has_bill(comparison); name++)
        json_array_append_new(styles,
                              style_of(reading_kind_named(*name), reading_bill_label(*name)));
    return styles;
}

/* Only the first pair's launches have anything to draw. */
static json_t *slim_comparison(const json_t *comparison)
{
    json_t *slim = json_copy((json_t *)comparison), *ratios = json_array(), *pair;
    const json_t *pairs = json_object_get(comparison, "pair_records"),
                 *first = json_array_get(pairs, 0);
    size_t index;
    json_array_foreach (pairs, index, pair)
        json_array_append_new(ratios, document_number(document_get_number(pair, "log_ratio")));
    json_object_del(slim, "pair_records");
    json_object_del(slim, "set_aside_pair_records");
    json_object_update_new(
        slim,
        json_pack("{so sO? sO? sb so so so so so}", "clock_log_ratios", ratios, "baseline_detail",
                  json_object_get(json_object_get(first, "baseline"), "detail"), "profiled_detail",
                  json_object_get(json_object_get(first, "profiled"), "detail"), "has_recording",
                  document_get_text(json_object_get(first, "profiled"), "recording") != NULL,
                  "label", document_take_text(wording_full_label(comparison)), "sentence",
                  document_take_text(wording_verdict(comparison)), "metric_name",
                  document_text(wording_metric(comparison).text), "remarks", remarks_on(comparison),
                  "bill", bill_of(comparison)));
    return slim;
}

static json_t *draw_machine(const json_t *result)
{
    char *svg;
    size_t length;
    FILE *out = open_memstream(&svg, &length);
    topology_print_svg(
        json_object_get(result, "machine"),
        json_object_get(json_array_get(json_object_get(result, "comparisons"), 0), "placement"),
        out);
    fclose(out);
    return document_take_text(svg);
}

static json_t *command_line(const json_t *result)
{
    struct words words = {0};
    const json_t *command = json_object_get(result, "command");
    for (size_t i = 0; i < json_array_size(command); i++)
        words_add(&words, json_is_string(json_array_get(command, i))
                              ? json_string_value(json_array_get(command, i))
                              : "");
    json_t *line = words.count ? document_take_text(words_quote(&words)) : json_null();
    words_release(&words);
    return line;
}

static json_t *slim_result(const json_t *result)
{
    json_t *slim = json_copy((json_t *)result), *comparisons = json_array(), *comparison;
    size_t index;
    json_array_foreach (json_object_get(result, "comparisons"), index, comparison)
        json_array_append_new(comparisons, slim_comparison(comparison));
    json_object_update_new(
        slim, json_pack("{so so so so}", "never_ran", checks_never_ran(result), "comparisons",
                        comparisons, "command_line", command_line(result), "drawing",
                        json_object_get(json_object_get(result, "machine"), "layout")
                            ? draw_machine(result)
                            : json_null()));
    return slim;
}

static json_t *data_of(const json_t *results, const json_t *history)
{
    json_t *runs = json_array(), *compared = json_array(), *styles = json_array(), *result;
    json_t *checks = json_array();
    size_t index;
    json_array_foreach (results, index, result) {
        json_array_append_new(runs, slim_result(result));
        json_t *own = checks_of(result);
        json_array_extend(checks, own);
        json_decref(own);
        if (index)
            json_array_append_new(compared, compare_runs(json_array_get(results, 0), result));
    }
    for (const struct reading_kind *kind = reading_kinds; kind->name; kind++)
        json_array_append_new(styles, style_of(kind, kind->label));
    return json_pack("{so so so so so sO?}", "tally", document_take_text(checks_tally(checks)),
                     "checks", checks, "runs", runs, "compared", compared, "readings", styles,
                     "history", history);
}

/* Inside a script element only "<" can end the text, and in JSON it stands only inside strings. */
static int write_escaped(const char *text, size_t length, void *out)
{
    for (const char *end = text + length; text < end; text++)
        if (*text == '<')
            fputs("\\u003c", out);
        else
            putc_unlocked(*text, out);
    return 0;
}

static bool copy_part(const char *name, FILE *out, struct error *err)
{
    char *relative = text_format("page/%s", name), *path = files_shipped(relative), block[BUFSIZ];
    FILE *part = fopen(path, "re");
    bool ok = part || error_set(err, "cannot read %s: %m; install or build tare again", path);
    for (size_t length; part && (length = fread(block, 1, sizeof block, part));)
        fwrite(block, 1, length, out);
    if (part)
        fclose(part);
    free(relative);
    free(path);
    return ok;
}

bool page_assemble(const char *path, const json_t *data, const char *const *parts,
                   struct error *err)
{
    FILE *out = fopen(path, "we");
    if (!out)
        return error_set(err, "cannot write %s: %m", path);
    fputs(head, out);
    bool ok = true;
    for (; strstr(*parts, ".css"); parts++)
        ok = ok && copy_part(*parts, out, err);
    fputs("</style>\n</head>\n<body>\n<noscript>This report needs JavaScript.</noscript>\n"
          "<script type=\"application/json\" id=\"data\">",
          out);
    json_dump_callback(data, write_escaped, out, JSON_COMPACT | JSON_REAL_PRECISION(6));
    fputs("</script>\n<script>\n\"use strict\";\n", out);
    for (; ok && *parts; parts++)
        ok = copy_part(*parts, out, err);
    fputs("</script>\n</body>\n</html>\n", out);
    bool written = !ferror(out);
    return ((fclose(out) == 0 && written) || error_set(err, "cannot write %s: %m", path)) && ok;
}

bool page_write(const char *path, const json_t *results, const json_t *history, struct error *err)
{
    json_t *data = data_of(results, history);
    bool ok = page_assemble(path, data, run_parts, err);
    json_decref(data);
    return ok;
}

bool page_write_for(json_t *result, const json_t *history, struct error *err)
{
    json_t *results = json_pack("[O]", result);
    bool ok = page_write(document_get_text(result, "report"), results, history, err);
    if (!ok) {
        remove(document_get_text(result, "report"));
        json_object_del(result, "report");
    }
    json_decref(results);
    return ok;
}
