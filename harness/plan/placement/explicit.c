#include "plan/placement/explicit.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* What a swap must not change about one of a side's cores. */
struct situation {
    int class, node, threads, cpus_in_l3;
};

static int compare_situations(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(struct situation));
}

static struct situation *situations_of(const struct placement *placement, hwloc_const_bitmap_t side)
{
    int count = placement->core_count;
    struct situation *all = memory_new((size_t)count + 1, sizeof *all);
    hwloc_bitmap_t shared = hwloc_bitmap_alloc();
    for (int i = 0; i < count; i++) {
        const struct core *core = &placement->cores[i];
        hwloc_bitmap_and(shared, core->cpus, side);
        if (!hwloc_bitmap_iszero(shared))
            all[i] = (struct situation){core->class, core->node, hwloc_bitmap_weight(shared)};
    }
    for (int i = 0; i < count; i++)
        for (int k = 0; all[i].threads && k < count; k++)
            all[i].cpus_in_l3 +=
                placement->cores[k].l3 == placement->cores[i].l3 ? all[k].threads : 0;
    qsort(all, (size_t)count, sizeof *all, compare_situations);
    hwloc_bitmap_free(shared);
    return all;
}

static bool check_equivalent(const struct placement *placement, hwloc_bitmap_t sets[2],
                             struct error *why_not)
{
    for (int i = 0; i < placement->core_count; i++)
        if (hwloc_bitmap_intersects(placement->cores[i].cpus, sets[0]) &&
            hwloc_bitmap_intersects(placement->cores[i].cpus, sets[1]))
            return error_input(why_not, "the two lists of CPUs share a core");
    struct situation *first = situations_of(placement, sets[0]);
    struct situation *second = situations_of(placement, sets[1]);
    bool same = memcmp(first, second, (size_t)placement->core_count * sizeof *first) == 0;
    free(first);
    free(second);
    return same || error_input(why_not, "the two lists of CPUs differ in number, kind of core, "
                                        "caches or NUMA node");
}

bool explicit_sides(const struct placement *placement, struct seating_request request,
                    struct seating *out, struct error *why_not)
{
    const struct policy *policy = request.policy;
    if (request.lanes > 1)
        return error_input(why_not, "a list of CPUs has room for only one pair at a time");
    if (request.duet && !policy->cpus[1][0])
        return error_input(why_not, "a duet needs a list of CPUs for each side, as in cpus:0/1");
    for (int side = 0; side <= request.duet; side++) {
        hwloc_bitmap_list_sscanf(out->sets[side], policy->cpus[side]);
        if (!hwloc_bitmap_isincluded(out->sets[side], placement->usable)) {
            char usable[POLICY_TEXT_BYTES];
            hwloc_bitmap_list_snprintf(usable, sizeof usable, placement->usable);
            return error_input(why_not, "CPUs %s were asked for, but only %s can be used here",
                               policy->cpus[side], usable);
        }
    }
    if (hwloc_bitmap_weight(out->sets[0]) != request.cores)
        return error_input(why_not, "CPUs %s are not the %d a side that were asked for",
                           policy->cpus[0], request.cores);
    return !request.duet || check_equivalent(placement, out->sets, why_not);
}
