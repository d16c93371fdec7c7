/* Cores are dealt out a group at a time, a group being the free cores of one node and L3 cache. For
 * two sides, a group is either split evenly or matched by another on its node, and is then used up.
 */
#include "plan/placement/choice.h"

#include <stdlib.h>

#include "base/memory.h"

#define ANY_NODE (-2)

struct group {
    int node, l3, size;
    hwloc_bitmap_t cores;
    bool used;
};

struct dealer {
    const struct wish *wish;
    struct group *groups;
    int group_count;
    int node, most_in_group, most_on_node;
    int *dealt_on_node; /* by node + 1 */
};

struct deal {
    struct group *groups[2];
    int count;
};

static int least(int a, int b)
{
    return a < b ? a : b;
}

static void gather_groups(const struct placement *placement, struct dealer *dealer)
{
    const struct wish *wish = dealer->wish;
    for (int i = 0; i < placement->core_count; i++) {
        const struct core *core = &placement->cores[i];
        if (core->class != wish->class || hwloc_bitmap_weight(core->cpus) < wish->threads ||
            hwloc_bitmap_intersects(core->cpus, wish->taken))
            continue;
        struct group *group = dealer->groups, *end = group + dealer->group_count;
        while (group < end && (group->node != core->node || group->l3 != core->l3))
            group++;
        if (group == end)
            dealer->groups[dealer->group_count++] =
                (struct group){core->node, core->l3, 0, hwloc_bitmap_alloc()};
        hwloc_bitmap_set(group->cores, (unsigned)i);
        group->size++;
    }
}

static struct deal best_deal(const struct dealer *dealer, int wanted)
{
    struct deal best = {0};
    struct group *end = dealer->groups + dealer->group_count;
    for (struct group *group = dealer->groups; group < end; group++) {
        if (group->used || (dealer->node != ANY_NODE && group->node != dealer->node))
            continue;
        int room = least(least(wanted, dealer->most_in_group),
                         dealer->most_on_node - dealer->dealt_on_node[group->node + 1]);
        int split = least(room, group->size / dealer->wish->sides);
        if (split > best.count ||
            (split && split == best.count && best.groups[0] != best.groups[1]))
            best = (struct deal){{group, group}, split};
        int most = dealer->wish->sides == 2 ? least(room, group->size) : 0;
        for (struct group *other = group + 1; most > best.count && other < end; other++)
            if (!other->used && other->node == group->node && least(most, other->size) > best.count)
                best = (struct deal){{group, other}, least(most, other->size)};
    }
    return best;
}

static void take(struct deal deal, int sides, hwloc_bitmap_t chosen[2])
{
    for (int side = 0, core = -1; side < sides; side++) {
        core = deal.groups[side] == deal.groups[0] ? core : -1;
        for (int i = 0; i < deal.count; i++) {
            core = hwloc_bitmap_next(deal.groups[side]->cores, core);
            hwloc_bitmap_set(chosen[side], (unsigned)core);
        }
        deal.groups[side]->used = true;
    }
}

static bool has_spread(const struct placement *placement, enum spread spread,
                       hwloc_const_bitmap_t side)
{
    const struct core *first = &placement->cores[hwloc_bitmap_first(side)];
    bool crosses_l3 = false, crosses_nodes = false;
    for (int i = hwloc_bitmap_first(side); i >= 0; i = hwloc_bitmap_next(side, i)) {
        crosses_l3 |= placement->cores[i].l3 != first->l3;
        crosses_nodes |= placement->cores[i].node != first->node;
    }
    return spread == SPREAD_L3           ? first->l3 >= 0 && !crosses_l3
           : spread == SPREAD_CROSS_L3   ? crosses_l3
           : spread == SPREAD_CROSS_NUMA ? crosses_nodes
                                         : true;
}

static bool deal_all(const struct placement *placement, struct dealer *dealer,
                     hwloc_bitmap_t chosen[2])
{
    const struct wish *wish = dealer->wish;
    for (int i = 0; i < dealer->group_count; i++) {
        dealer->groups[i].used = false;
        dealer->dealt_on_node[dealer->groups[i].node + 1] = 0;
    }
    hwloc_bitmap_zero(chosen[0]);
    hwloc_bitmap_zero(chosen[1]);
    for (int wanted = wish->cores; wanted > 0;) {
        struct deal deal = best_deal(dealer, wanted);
        if (!deal.count)
            return false;
        take(deal, wish->sides, chosen);
        dealer->dealt_on_node[deal.groups[0]->node + 1] += deal.count;
        wanted -= deal.count;
    }
    return has_spread(placement, wish->spread, chosen[0]) &&
           has_spread(placement, wish->spread, chosen[wish->sides - 1]);
}

/* To spread cores evenly, it tries the lowest limit on a group or a node first. */
static bool deal_on(const struct placement *placement, struct dealer *dealer, int node,
                    hwloc_bitmap_t chosen[2])
{
    enum spread spread = dealer->wish->spread;
    int cores = dealer->wish->cores;
    bool spreads = spread == SPREAD_CROSS_L3 || spread == SPREAD_CROSS_NUMA;
    dealer->node = node;
    for (int limit = spreads ? 1 : cores; limit <= cores; limit += 1 + limit / 8) {
        dealer->most_in_group = spread == SPREAD_CROSS_L3 ? limit : cores;
        dealer->most_on_node = spread == SPREAD_CROSS_NUMA ? limit : cores;
        if (deal_all(placement, dealer, chosen))
            return true;
    }
    return false;
}

static bool is_first_on_its_node(const struct dealer *dealer, int index)
{
    for (int i = 0; i < index; i++)
        if (dealer->groups[i].node == dealer->groups[index].node)
            return false;
    return true;
}

bool choice_make(const struct placement *placement, const struct wish *wish,
                 hwloc_bitmap_t chosen[2])
{
    size_t nodes = (size_t)hwloc_get_nbobjs_by_type(placement->topology, HWLOC_OBJ_NUMANODE);
    struct dealer dealer = {
        .wish = wish,
        .groups = memory_new((size_t)placement->core_count + 1, sizeof(struct group)),
        .dealt_on_node = memory_new(nodes + 1, sizeof(int)),
    };
    gather_groups(placement, &dealer);
    bool found = false;
    for (int i = 0; i < dealer.group_count && !found && wish->spread != SPREAD_CROSS_NUMA; i++)
        found = is_first_on_its_node(&dealer, i) &&
                deal_on(placement, &dealer, dealer.groups[i].node, chosen);
    found = found || (wish->may_span_nodes && deal_on(placement, &dealer, ANY_NODE, chosen));
    for (int i = 0; i < dealer.group_count; i++)
        hwloc_bitmap_free(dealer.groups[i].cores);
    free(dealer.groups);
    free(dealer.dealt_on_node);
    return found;
}
