#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "reports/budgets.h"
#include "reports/export/export.h"

/* A spreadsheet runs a cell that starts with one of these, even in quotes. */
#define FORMULA_STARTS "=+-@\t\r"

static void print_text(const char *text, FILE *out)
{
    fputs(*text && strchr(FORMULA_STARTS, *text) ? "\"'" : "\"", out);
    for (; *text; text++)
        fprintf(out, *text == '"' ? "\"\"" : "%c", *text);
    fputc('"', out);
}

static void print_cell(const char *before, const json_t *value, FILE *out)
{
    fputs(before, out);
    if (json_is_string(value))
        print_text(json_string_value(value), out);
    else if (json_is_number(value))
        fprintf(out, "%.9g", json_number_value(value));
}

#define ARM_HEADINGS                                                                               \
    ",baseline_arm,arm,reading,baseline_value,baseline_low,baseline_high,arm_value,arm_low,arm_"   \
    "high,difference,difference_low,difference_high"

static const char *const bounds[] = {"estimate", "low", "high"};

static void print_arms(const json_t *row, FILE *out)
{
    const json_t *own =
        json_object_get(json_object_get(row, "readings"), document_get_text(row, "metric_reading"));
    const json_t *figures[] = {
        json_object_get(own, "baseline"), json_object_get(own, "profiled"),
        json_object_get(json_object_get(row, "difference") ? row : own, "difference")};
    for (size_t side = 0; side < 2; side++)
        print_cell(",", json_object_get(json_array_get(json_object_get(row, "arms"), side), "name"),
                   out);
    print_cell(",", json_object_get(row, "metric_reading"), out);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        for (size_t k = 0; k < COUNT_OF(bounds); k++)
            print_cell(",", json_object_get(figures[i], bounds[k]), out);
}

static void print_rows(const json_t *result, const json_t *rows, const char *const *columns,
                       const char *interval_key, FILE *out)
{
    bool has_arms = json_object_get(result, "versus") != NULL;
    bool has_budgets = strcmp(interval_key, "overhead") == 0;
    for (const char *const *column = columns; *column; column++)
        fprintf(out, "%s,", *column);
    fprintf(out, "%s,low,high,unavailable,machine%s%s\r\n", interval_key,
            has_budgets ? ",budgets" : "", has_arms ? ARM_HEADINGS : "");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *failure = json_object_get(row, "failure");
        for (const char *const *column = columns; *column; column++)
            print_cell(column == columns ? "" : ",", json_object_get(row, *column), out);
        for (size_t k = 0; k < COUNT_OF(bounds); k++)
            print_cell(",", json_object_get(json_object_get(row, interval_key), bounds[k]), out);
        print_cell(
            ",",
            json_object_get(failure ? failure : row,
                            failure || json_object_get(row, "reason") ? "reason" : "unavailable"),
            out);
        fputc(',', out);
        print_text(result_machine_name(result, row), out);
        if (has_budgets) {
            char *verdicts = budgets_in_short(row);
            fputc(',', out);
            print_text(verdicts, out);
            free(verdicts);
        }
        if (has_arms)
            print_arms(row, out);
        fputs("\r\n", out);
    }
}

void export_csv(const json_t *result, FILE *out)
{
    static const char *const of_comparisons[] = {
        "name",   "workload", "profiler", "jdk",     "gc",     "cores",        "schedule",
        "metric", "scope",    "pairs",    "verdict", "budget", "budget_limit", NULL};
    static const char *const of_benchmarks[] = {"name", "group", "bytes", "unit", NULL};
    static const char *const of_causes[] = {"cause", "jdk", "gc", "status", "seconds", NULL};
    if (json_object_get(result, "benchmarks")) {
        print_rows(result, json_object_get(result, "benchmarks"), of_benchmarks, "value", out);
    } else if (json_object_get(result, "causes")) {
        print_rows(result, json_object_get(result, "causes"), of_causes, "rate", out);
    } else {
        json_t *rows = json_copy(json_object_get(result, "comparisons"));
        json_array_extend(rows, json_object_get(result, "skipped"));
        print_rows(result, rows, of_comparisons, "overhead", out);
        json_decref(rows);
    }
}
