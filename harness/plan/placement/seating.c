#include "plan/placement/seating.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "plan/placement/explicit.h"
#include "plan/placement/sides.h"

static bool is_seated(const struct core *core, const struct seating *seating)
{
    return hwloc_bitmap_intersects(core->cpus, seating->sets[0]) ||
           (seating->sets[1] && hwloc_bitmap_intersects(core->cpus, seating->sets[1])) ||
           (seating->profiler && hwloc_bitmap_intersects(core->cpus, seating->profiler));
}

static const struct core *first_core(const struct placement *placement, hwloc_const_bitmap_t set)
{
    const struct core *core = placement->cores;
    while (!hwloc_bitmap_intersects(core->cpus, set))
        core++;
    return core;
}

static bool seat_profiler(const struct placement *placement, enum profiler_seat seat,
                          struct seating *out, struct error *why_not)
{
    const struct core *own = first_core(placement, out->sets[0]), *chosen = NULL;
    FOR_EACH_CORE (core, placement) {
        bool fits = seat == PROFILER_SIBLING
                        ? is_seated(core, out) && !hwloc_bitmap_isincluded(core->cpus, out->sets[0])
                        : !is_seated(core, out);
        if (fits && (!chosen || machine_distance(own, core) > machine_distance(own, chosen)))
            chosen = core;
    }
    if (!chosen)
        return error_input(why_not, "no %s is left for the profiler's threads",
                           seat == PROFILER_SIBLING ? "sibling hardware thread" : "other core");
    out->profiler = hwloc_bitmap_alloc();
    hwloc_bitmap_andnot(out->profiler, chosen->cpus, out->sets[0]);
    hwloc_bitmap_singlify(out->profiler);
    return true;
}

/* By the firmware's table of latencies if it has one, and otherwise by the tree. */
static uint64_t node_distance(hwloc_topology_t topology, hwloc_obj_t from, hwloc_obj_t to)
{
    struct hwloc_distances_s *table;
    unsigned count = 1;
    hwloc_uint64_t there = hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_PACKAGE, from) !=
                           hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_PACKAGE, to),
                   back;
    if (hwloc_distances_get_by_type(topology, HWLOC_OBJ_NUMANODE, &count, &table,
                                    HWLOC_DISTANCES_KIND_MEANS_LATENCY, 0) == 0 &&
        count) {
        hwloc_distances_obj_pair_values(table, from, to, &there, &back);
        hwloc_distances_release(topology, table);
    }
    return there;
}

static bool seat_memory(const struct placement *placement, enum memory_choice choice,
                        struct seating *out, struct error *why_not)
{
    hwloc_topology_t topology = placement->topology;
    int own_index = first_core(placement, out->sets[0])->node;
    FOR_EACH_CORE (core, placement)
        if (is_seated(core, out) && (core->node != own_index || own_index < 0))
            return error_input(why_not, "these CPUs have no one NUMA node that is local to them");
    hwloc_obj_t own = hwloc_get_obj_by_type(topology, HWLOC_OBJ_NUMANODE, (unsigned)own_index);
    hwloc_obj_t chosen = choice == MEMORY_LOCAL ? own : NULL;
    /* A node with a subtype is a GPU's memory, or another kind that is not the machine's own. */
    for (hwloc_obj_t node = NULL;
         choice == MEMORY_REMOTE &&
         (node = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_NUMANODE, node));)
        if (!hwloc_bitmap_intersects(node->cpuset, own->cpuset) &&
            (!node->subtype || strcmp(node->subtype, "DRAM") == 0) &&
            (!chosen || node_distance(topology, own, node) > node_distance(topology, own, chosen)))
            chosen = node;
    if (!chosen)
        return error_input(why_not, "this machine has no other NUMA node to use");
    out->memory_node = (int)chosen->os_index;
    return true;
}

static bool check_request(const struct placement *placement, struct seating_request request,
                          struct error *why_not)
{
    bool own_seat = request.policy->profiler != PROFILER_SHARED;
    int busy = request.lanes * (request.cores * (1 + request.duet) + own_seat);
    if (request.cores > placement_cpu_count(placement))
        return error_input(why_not, "%d CPUs a side are needed, but only %d can be used here",
                           request.cores, placement_cpu_count(placement));
    if (busy > placement->quota_cpus && busy > 1)
        return error_input(why_not, "a quota of %g CPUs would throttle the %d that %s keeps busy",
                           placement->quota_cpus, busy, request.duet ? "a duet" : "this");
    if (own_seat && request.duet)
        return error_input(why_not,
                           "with a CPU for the profiler's threads, the sides are not alike");
    return !own_seat || request.lanes == 1 || request.policy->profiler == PROFILER_SIBLING ||
           error_input(why_not, "a far core would lie in another pair's L3 cache");
}

static bool seat_lane(const struct placement *placement, struct seating_request request,
                      hwloc_const_bitmap_t taken, int *class, struct seating *out,
                      struct error *why_not)
{
    const struct policy *policy = request.policy;
    *out =
        (struct seating){.sets = {hwloc_bitmap_alloc(), request.duet ? hwloc_bitmap_alloc() : NULL},
                         .harness = hwloc_bitmap_alloc(),
                         .memory_node = -1};
    return (policy->spread == SPREAD_EXPLICIT
                ? explicit_sides(placement, request, out, why_not)
                : sides_choose(placement, request, taken, class, out, why_not)) &&
           (policy->memory == MEMORY_ANY || seat_memory(placement, policy->memory, out, why_not)) &&
           (policy->profiler == PROFILER_SHARED ||
            seat_profiler(placement, policy->profiler, out, why_not));
}

/* Adds every CPU under the L3 caches of a lane's cores; without an L3 cache, the whole package. */
static void add_caches_of(const struct placement *placement, const struct seating *lane,
                          hwloc_bitmap_t cpus)
{
    const struct core *last = NULL;
    FOR_EACH_CORE (own, placement) {
        if (!is_seated(own, lane) || (last && last->l3 == own->l3 && last->package == own->package))
            continue;
        last = own;
        FOR_EACH_CORE (core, placement)
            if (core->l3 == own->l3 && core->package == own->package)
                hwloc_bitmap_or(cpus, cpus, core->cpus);
    }
}

static void seat_harness(const struct placement *placement, struct seating *lane,
                         bool keeps_to_its_caches)
{
    hwloc_bitmap_t near = hwloc_bitmap_alloc();
    if (keeps_to_its_caches)
        add_caches_of(placement, lane, near);
    FOR_EACH_CORE (core, placement)
        if (!is_seated(core, lane) &&
            (!keeps_to_its_caches || hwloc_bitmap_intersects(core->cpus, near)))
            hwloc_bitmap_set(lane->harness, (unsigned)hwloc_bitmap_first(core->cpus));
    if (hwloc_bitmap_iszero(lane->harness))
        hwloc_bitmap_copy(lane->harness, lane->profiler ? lane->profiler : lane->sets[0]);
    hwloc_bitmap_free(near);
}

bool seating_plan(const struct placement *placement, struct seating_request request,
                  struct seating *lanes, struct error *why_not)
{
    hwloc_bitmap_t taken = hwloc_bitmap_alloc();
    bool ok = check_request(placement, request, why_not);
    int class = -1, count = 0;
    for (; ok && count < request.lanes; count++) {
        ok = seat_lane(placement, request, taken, &class, &lanes[count], why_not);
        if (ok)
            seat_harness(placement, &lanes[count], request.lanes > 1);
        if (ok && request.lanes > 1)
            add_caches_of(placement, &lanes[count], taken);
        if (!ok && count)
            error_input(why_not,
                        "the L3 caches here have room for %d such pair%s side by side, not %d",
                        count, count > 1 ? "s" : "", request.lanes);
    }
    while (!ok && count-- > 0)
        seating_release(&lanes[count]);
    hwloc_bitmap_free(taken);
    return ok;
}

bool seating_fits(const struct placement *placement, struct seating_request request,
                  struct error *why_not)
{
    struct seating *lanes = memory_new((size_t)request.lanes, sizeof *lanes);
    bool fits = seating_plan(placement, request, lanes, why_not);
    for (int i = 0; i < request.lanes; i++)
        seating_release(&lanes[i]);
    free(lanes);
    return fits;
}

void seating_release(struct seating *seating)
{
    hwloc_bitmap_free(seating->sets[0]);
    hwloc_bitmap_free(seating->sets[1]);
    hwloc_bitmap_free(seating->profiler);
    hwloc_bitmap_free(seating->harness);
    *seating = (struct seating){0};
}

json_t *seating_describe(const struct seating *seating, const char *policy)
{
    return json_pack("{ss s[oo*] so? so so?}", "policy", policy, "sides",
                     placement_describe_cpus(seating->sets[0]),
                     seating->sets[1] ? placement_describe_cpus(seating->sets[1]) : NULL,
                     "profiler",
                     seating->profiler ? placement_describe_cpus(seating->profiler) : NULL,
                     "harness", placement_describe_cpus(seating->harness), "memory_node",
                     seating->memory_node < 0 ? NULL : json_integer(seating->memory_node));
}

json_t *seating_list_policies(const struct placement *placement)
{
    json_t *list = policy_list(), *entry;
    size_t index;
    json_array_foreach (list, index, entry) {
        struct policy policy;
        struct error why_not;
        /* A list of CPUs has nothing to try. */
        if (policy_parse(document_get_text(entry, "name"), &policy, &why_not) &&
            !seating_fits(placement,
                          (struct seating_request){&policy, policy_cores(&policy, 1), false, 1},
                          &why_not))
            json_object_set_new(entry, "reason", document_text(why_not.message));
    }
    return list;
}
