#include "explain/flame.h"

#include <math.h>

#include "base/document.h"

#define DEEPEST 200
#define SMALLEST_SHARE 0.005

/* Nodes are numbered from 1, and 0 is the root. */
struct node {
    uint32_t caller, name;
};

struct tree {
    const struct explain_stacks *stacks;
    struct jfr_numbering nodes;
    struct jfr_memo first_callee, next_sibling;
    struct contrast contrast;
    struct interval *shares;
    double whole_ns;
};

static void add_row(struct tree *tree, const struct explain_row *row)
{
    size_t bytes;
    const uint32_t *names = jfr_numbered(&tree->stacks->texts.stacks, row->stack, &bytes);
    size_t count = bytes / sizeof *names;
    uint32_t caller = 0;
    for (size_t depth = 0; depth < count && depth < DEEPEST; depth++) {
        struct node node = {caller, names[count - 1 - depth]};
        uint32_t known = tree->nodes.count, number = jfr_number(&tree->nodes, &node, sizeof node);
        if (number > known) {
            *jfr_memo_at(&tree->next_sibling, number) = *jfr_memo_at(&tree->first_callee, caller);
            *jfr_memo_at(&tree->first_callee, caller) = number;
        }
        contrast_add(&tree->contrast, number, row->launch, row->ns_per_operation, row->samples);
        caller = number;
    }
}

static void list_callees(struct tree *tree, uint32_t caller, int depth, json_t *list)
{
    for (uint32_t number = (uint32_t)*jfr_memo_at(&tree->first_callee, caller); number;
         number = (uint32_t)*jfr_memo_at(&tree->next_sibling, number)) {
        double baseline = contrast_mean(&tree->contrast, number, 0) / tree->whole_ns;
        double profiled = contrast_mean(&tree->contrast, number, 1) / tree->whole_ns;
        if (fmax(baseline, profiled) <= SMALLEST_SHARE)
            continue;
        size_t bytes;
        const struct node *node = jfr_numbered(&tree->nodes, number, &bytes);
        struct interval share = tree->shares[number];
        json_array_append_new(
            list, json_pack("{si ss sf sf so}", "depth", depth, "frame",
                            explain_text_of(tree->stacks, node->name), "baseline", baseline,
                            "profiled", profiled, "share",
                            isnan(share.estimate) ? json_null() : interval_json(share)));
        list_callees(tree, number, depth + 1, list);
    }
}

json_t *explain_flame(const struct explain_stacks *stacks, const struct contrast *whole)
{
    struct tree tree = {stacks, .contrast = {{whole->launches[0], whole->launches[1]}},
                        .whole_ns = contrast_mean(whole, 0, 0)};
    for (size_t i = 0; i < stacks->row_count; i++)
        add_row(&tree, &stacks->rows[i]);
    tree.shares = contrast_shares(&tree.contrast, whole, SMALLEST_SHARE);
    json_t *list = json_array();
    list_callees(&tree, 0, 0, list);
    free(tree.shares);
    contrast_release(&tree.contrast);
    jfr_memo_clear(&tree.first_callee);
    jfr_memo_clear(&tree.next_sibling);
    jfr_numbering_release(&tree.nodes);
    return list;
}
