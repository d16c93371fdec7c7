#include "run/accuracy.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "estimate/interval.h"

static json_t *shares_of(const struct rounds *rounds, size_t index)
{
    return rounds->items[index].sides[SIDE_PROFILED].shares;
}

static json_t *summarise_type(const struct rounds *rounds, const char *type, json_t *truths)
{
    size_t count = rounds->count;
    for (size_t i = 0; i < count; i++)
        if (!json_is_object(json_object_get(shares_of(rounds, i), type)))
            return json_pack("{ss sO}", "type", type, "unavailable",
                             json_object_get(shares_of(rounds, i), type));
    json_t *methods = json_object(), *truth;
    double *found = memory_new(count, sizeof *found);
    struct interval worst = {0};
    const char *method, *worst_method = NULL;
    json_object_foreach (truths, method, truth) {
        for (size_t i = 0; i < count; i++)
            found[i] = document_get_number(json_object_get(shares_of(rounds, i), type), method);
        struct interval share = interval_of_mean(found, count, PLAIN_ALPHA);
        json_object_set_new(methods, method,
                            json_pack("{sO so}", "truth", truth, "found", interval_json(share)));
        /* The worst is picked from all the methods, so its interval must hold for all at once. */
        share = interval_of_mean(found, count, PLAIN_ALPHA / (double)json_object_size(truths));
        double known = json_number_value(truth);
        if (!worst_method || fabs(share.estimate - known) > fabs(worst.estimate)) {
            worst =
                (struct interval){share.estimate - known, share.low - known, share.high - known};
            worst_method = method;
        }
    }
    free(found);
    return json_pack("{ss ss so so}", "type", type, "worst_method", worst_method, "error",
                     interval_json(worst), "methods", methods);
}

json_t *accuracy_summarise(const struct rounds *rounds, const struct comparison_plan *plan)
{
    json_t *first = rounds->count ? shares_of(rounds, 0) : NULL, *unused;
    if (!first || rounds->count < FEWEST_PAIRS)
        return NULL;
    json_t *list = json_array();
    const char *type;
    json_object_foreach (first, type, unused)
        json_array_append_new(
            list, summarise_type(rounds, type,
                                 json_object_get(plan->arms[SIDE_PROFILED].workload.shares, type)));
    return list;
}
