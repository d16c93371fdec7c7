#include "reports/budgets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/readings.h"
#include "reports/wording.h"

static void print_verdict(const char *verdict, const char *budget, FILE *out)
{
    fprintf(out,
            !strcmp(verdict, "within") ? "; within %s"
            : !strcmp(verdict, "over") ? "; OVER %s"
                                       : "; %s is UNDECIDED",
            budget);
}

static enum reading_unit unit_of(const json_t *budget)
{
    enum reading_unit unit = IN_SECONDS;
    while (unit < IN_SHARE && !document_text_is(budget, "unit", reading_unit_names[unit]))
        unit++;
    return unit;
}

static void print_estimate(const json_t *budget, FILE *out)
{
    const json_t *estimate = json_object_get(budget, "estimate");
    if (!wording_has_interval(estimate)) {
        fprintf(out, ", because %s", wording_text(estimate, "unavailable"));
        return;
    }
    bool is_level = document_text_is(budget, "kind", "level");
    fputs(is_level ? ", which is " : ", which changes by ", out);
    wording_print_interval(estimate,
                           unit_of(budget) == IN_SHARE && !is_level
                               ? wording_percent
                               : reading_format(unit_of(budget)),
                           out);
}

static void print_budget(const json_t *budget, bool has_others, FILE *out)
{
    double limit = document_get_number(budget, "limit");
    bool is_overhead = json_is_true(json_object_get(budget, "is_overhead"));
    bool is_named = has_others || json_object_get(budget, "field");
    char *amount = unit_of(budget) == IN_SHARE
                       ? text_format("%g%%", 100 * limit)
                       : text_copy(reading_format(unit_of(budget))(limit).text);
    char *text =
        text_format("the %s %s%s%s", amount,
                    !document_text_is(budget, "kind", "level") ? "budget"
                    : json_object_get(budget, "less_is_worse") ? "floor"
                                                               : "ceiling",
                    is_named ? " for " : "", is_named ? wording_text(budget, "reading") : "");
    print_verdict(wording_text(budget, "verdict"), text, out);
    if (!is_overhead)
        print_estimate(budget, out);
    free(amount);
    free(text);
}

/* Results of tare 0.1.0 have no list, but a share in the comparison or in each latency. */
static void print_unlisted(const json_t *judged, const char *statistic, FILE *out)
{
    double limit = document_get_number(judged, "budget_limit");
    char *share = isnan(limit) ? text_copy("") : text_format("%g%% ", 100 * limit);
    char *text = text_format("the %sbudget%s%s", share, *statistic ? " for " : "", statistic);
    if (document_get_text(judged, "budget"))
        print_verdict(document_get_text(judged, "budget"), text, out);
    free(share);
    free(text);
}

void budgets_print(const json_t *comparison, FILE *out)
{
    const char *name;
    json_t *budgets = json_object_get(comparison, "budgets"), *one;
    json_t *latency = budgets ? NULL : json_object_get(comparison, "latency");
    for (size_t i = 0; i < json_array_size(budgets); i++)
        print_budget(json_array_get(budgets, i), json_array_size(budgets) > 1, out);
    json_object_foreach (latency, name, one)
        print_unlisted(one, name, out);
    if (!budgets && !latency)
        print_unlisted(comparison, "", out);
}

char *budgets_in_short(const json_t *comparison)
{
    struct words parts = {0};
    json_t *budget;
    size_t index;
    json_array_foreach (json_object_get(comparison, "budgets"), index, budget)
        words_take(&parts, text_format("%s %s", wording_text(budget, "reading"),
                                       wording_text(budget, "verdict")));
    char *text = words_join(&parts, ", ");
    words_release(&parts);
    return text;
}
