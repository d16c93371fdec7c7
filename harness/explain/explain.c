#include "explain/explain.h"

#include <math.h>

#include "base/document.h"
#include "explain/flame.h"

static int compare_shares(const void *left, const void *right)
{
    const struct interval *a = *(struct interval *const *)left,
                          *b = *(struct interval *const *)right;
    return a->estimate != b->estimate ? (a->estimate < b->estimate ? 1 : -1) : (a > b) - (a < b);
}

/* The things of `by_name` are the numbers of names. */
static json_t *rank(const struct explain_stacks *stacks, const struct contrast *by_name,
                    const struct contrast *whole, const char *key)
{
    struct interval *shares = contrast_shares(by_name, whole, 0);
    struct interval **order = memory_new(by_name->count + 1, sizeof(void *));
    size_t count = 0;
    for (size_t name = 0; name < by_name->count; name++)
        if (!isnan(shares[name].estimate))
            order[count++] = &shares[name];
    qsort(order, count, sizeof(void *), compare_shares);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(
            list, json_pack("{ss so}", key, explain_text_of(stacks, (uint32_t)(order[i] - shares)),
                            "share", interval_json(*order[i])));
    free(order);
    free(shares);
    return list;
}

static json_t *compare(struct explain_stacks *stacks, size_t baseline_launches)
{
    struct contrast whole = {{baseline_launches, stacks->launch_count - baseline_launches}};
    struct contrast frames = whole, packages = whole;
    for (size_t i = 0; i < stacks->row_count; i++) {
        const struct explain_row *row = &stacks->rows[i];
        uint32_t frame = explain_frame_charged(stacks, row->stack);
        contrast_add(&whole, 0, row->launch, row->ns_per_operation, row->samples);
        contrast_add(&frames, frame, row->launch, row->ns_per_operation, row->samples);
        contrast_add(&packages, explain_package_of(stacks, frame), row->launch,
                     row->ns_per_operation, row->samples);
    }
    json_t *explanation = json_pack(
        "{so so so so}", "explanation", rank(stacks, &frames, &whole, "frame"),
        "explanation_by_package", rank(stacks, &packages, &whole, "package"), "explanation_flame",
        explain_flame(stacks, &whole), "explanation_warnings", document_words(&stacks->warnings));
    contrast_release(&whole);
    contrast_release(&frames);
    contrast_release(&packages);
    return explanation;
}

json_t *explain_difference(struct explain_arm baseline, struct explain_arm profiled,
                           struct error *err)
{
    struct explain_stacks stacks = {0};
    bool ok =
        (baseline.count >= EXPLAIN_FEWEST_LAUNCHES && profiled.count >= EXPLAIN_FEWEST_LAUNCHES) ||
        error_set(err,
                  "telling a difference from noise takes %d launches of each arm; allow more time",
                  EXPLAIN_FEWEST_LAUNCHES);
    for (size_t i = 0; ok && i < baseline.count; i++)
        ok = explain_stacks_read(&stacks, &baseline.launches[i], 0, err);
    for (size_t i = 0; ok && i < profiled.count; i++)
        ok = explain_stacks_read(&stacks, &profiled.launches[i], 1, err);
    json_t *explanation = ok ? compare(&stacks, baseline.count) : NULL;
    explain_stacks_release(&stacks);
    return explanation;
}
