/* For services that track a number. They get the ratio of the two sides, such as 1.02, because they
 * alert on its relative change, which for a percentage near 0 means nothing. */
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "reports/export/export.h"
#include "reports/grid.h"
#include "reports/wording.h"

#define LONGEST_NAME 1000

/* By a name that no other has: {"ratio", "comparison"}. What was not measured is left out. */
static json_t *ratios_of(const json_t *result)
{
    json_t *ratios = json_object(), *comparison;
    size_t index;
    json_array_foreach (json_object_get(result, "comparisons"), index, comparison) {
        struct interval overhead = interval_from_json(json_object_get(comparison, "overhead"));
        if (!result_is_finished(comparison) ||
            !wording_has_interval(json_object_get(comparison, "overhead")))
            continue;
        char *label = wording_full_label(comparison),
             *short_label = grid_shorten(label, LONGEST_NAME);
        char *name =
            text_format("%s, %.0f-core", short_label, document_get_number(comparison, "cores"));
        char *unique = text_copy(name);
        for (int repeat = 2; json_object_get(ratios, unique); repeat++) {
            free(unique);
            unique = text_format("%s (%d)", name, repeat);
        }
        json_object_set_new(
            ratios, unique,
            json_pack("{so sO}", "ratio",
                      interval_json((struct interval){1 + overhead.estimate, 1 + overhead.low,
                                                      1 + overhead.high}),
                      "comparison", comparison));
        char *texts[] = {label, short_label, name, unique};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            free(texts[i]);
    }
    return ratios;
}

json_t *export_github_action(const json_t *result)
{
    json_t *ratios = ratios_of(result), *list = json_array(), *entry;
    const char *name;
    json_object_foreach (ratios, name, entry) {
        struct interval ratio = interval_from_json(json_object_get(entry, "ratio"));
        json_array_append_new(
            list,
            json_pack("{ss ss so so so}", "name", name, "unit", "profiled/baseline", "value",
                      document_number(ratio.estimate), "range",
                      document_take_text(text_format("± %.4f", interval_half_width(ratio))),
                      "extra",
                      document_take_text(wording_verdict(json_object_get(entry, "comparison")))));
    }
    json_decref(ratios);
    return list;
}

json_t *export_bencher(const json_t *result)
{
    json_t *ratios = ratios_of(result), *benchmarks = json_object(), *entry;
    const char *name;
    json_object_foreach (ratios, name, entry) {
        struct interval ratio = interval_from_json(json_object_get(entry, "ratio"));
        json_object_set_new(benchmarks, name,
                            json_pack("{s{so so so}}", "overhead-ratio", "value",
                                      document_number(ratio.estimate), "lower_value",
                                      document_number(ratio.low), "upper_value",
                                      document_number(ratio.high)));
    }
    json_decref(ratios);
    return benchmarks;
}
