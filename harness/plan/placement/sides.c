#include "plan/placement/sides.h"

#include "plan/placement/choice.h"

static const struct core *first_of_class(const struct placement *placement, int class)
{
    const struct core *core = placement->cores;
    while (core->class != class)
        core++;
    return core;
}

static int widest_core(const struct placement *placement, int class)
{
    int widest = 0;
    FOR_EACH_CORE (core, placement)
        if ((class < 0 || core->class == class) && hwloc_bitmap_weight(core->cpus) > widest)
            widest = hwloc_bitmap_weight(core->cpus);
    return widest;
}

/* The kind that the policy asks for, or -1 for any. */
static bool find_kind(const struct placement *placement, const struct policy *policy, int *kind,
                      struct error *why_not)
{
    int kinds = hwloc_cpukinds_get_nr(placement->topology, 0), efficiency = -1;
    *kind = policy->kind == KIND_ANY ? -1 : policy->kind == KIND_FASTEST ? kinds - 1 : 0;
    if (policy->kind == KIND_ANY)
        return true;
    if (kinds < 2)
        return error_input(why_not, "this machine has only one kind of core");
    hwloc_cpukinds_get_info(placement->topology, 0, NULL, &efficiency, NULL, NULL, 0);
    return efficiency >= 0 ||
           error_input(why_not, "hwloc cannot tell which kind of core is faster");
}

static void add_threads(const struct placement *placement, hwloc_const_bitmap_t cores, int threads,
                        hwloc_bitmap_t set)
{
    for (int i = hwloc_bitmap_first(cores); i >= 0; i = hwloc_bitmap_next(cores, i))
        for (int cpu = -1, count = 0; count < threads; count++) {
            cpu = hwloc_bitmap_next(placement->cores[i].cpus, cpu);
            hwloc_bitmap_set(set, (unsigned)cpu);
        }
}

static bool choose_in_class(const struct placement *placement, struct seating_request request,
                            hwloc_const_bitmap_t taken, int class, struct seating *out)
{
    const struct policy *policy = request.policy;
    int threads = policy->spread == SPREAD_SMT ? widest_core(placement, class) : 1;
    while (threads > 1 && request.cores % threads)
        threads--;
    if (threads < (policy->spread == SPREAD_SMT ? 2 : 1))
        return false;
    bool spreads = policy->spread == SPREAD_CROSS_L3 || policy->spread == SPREAD_CROSS_NUMA;
    struct wish wish = {
        .spread = policy->spread,
        .sides = 1 + request.duet,
        .cores = request.cores / threads,
        .threads = threads + (policy->profiler == PROFILER_SIBLING),
        .class = class,
        .taken = taken,
        /* A side that one node can hold is not spread over two just to make room for a duet. */
        .may_span_nodes = policy->memory == MEMORY_ANY && (spreads || !request.duet),
    };
    hwloc_bitmap_t chosen[2] = {hwloc_bitmap_alloc(), hwloc_bitmap_alloc()};
    bool found = choice_make(placement, &wish, chosen);
    for (int side = 0; side < 2; side++) {
        if (found && side < wish.sides)
            add_threads(placement, chosen[side], threads, out->sets[side]);
        hwloc_bitmap_free(chosen[side]);
    }
    return found;
}

/* For more CPUs than any one kind has cores: all kinds, and second hardware threads last. */
static bool choose_any(const struct placement *placement, int count, hwloc_bitmap_t set)
{
    for (int round = widest_core(placement, -1); round > 0; round--)
        for (int i = 0; i < placement->core_count && count > 0; i++) {
            int cpu = hwloc_bitmap_first(placement->cores[i].cpus);
            while (cpu >= 0 && hwloc_bitmap_isset(set, (unsigned)cpu))
                cpu = hwloc_bitmap_next(placement->cores[i].cpus, cpu);
            count -= cpu >= 0 && hwloc_bitmap_set(set, (unsigned)cpu) == 0;
        }
    return count == 0;
}

static bool explain(const struct placement *placement, struct seating_request request,
                    struct error *why_not)
{
    static const char *const arrangements[] = {
        [SPREAD_SMT] = " as hardware threads of whole cores",
        [SPREAD_L3] = " under one L3 cache",
        [SPREAD_CROSS_L3] = " under several L3 caches",
        [SPREAD_CROSS_NUMA] = " on several NUMA nodes",
    };
    const struct policy *policy = request.policy;
    bool needs_siblings = policy->spread == SPREAD_SMT || policy->profiler == PROFILER_SIBLING;
    const char *arrangement = arrangements[policy->spread];
    if (needs_siblings && widest_core(placement, -1) < 2)
        return error_input(why_not, "no usable core here has a second hardware thread");
    if (request.duet && !arrangement && placement->core_count < 2 * request.cores)
        return error_input(why_not, "a duet needs %d whole cores and %d %s usable",
                           2 * request.cores, placement->core_count,
                           placement->core_count == 1 ? "is" : "are");
    return error_input(
        why_not, "this machine cannot give %s%d CPU%s of %s%s%s",
        request.duet ? "two like sets of " : "", request.cores, request.cores > 1 ? "s" : "",
        policy->kind == KIND_ANY ? "one kind" : "that kind",
        arrangement                      ? arrangement
        : request.duet || policy->memory ? " on one NUMA node"
                                         : "",
        policy->profiler == PROFILER_SIBLING ? ", with a hardware thread to spare" : "");
}

bool sides_choose(const struct placement *placement, struct seating_request request,
                  hwloc_const_bitmap_t taken, int *class, struct seating *out,
                  struct error *why_not)
{
    const struct policy *policy = request.policy;
    int kind;
    if (policy_cores(policy, request.cores) != request.cores)
        return error_input(why_not, "it takes %s a side",
                           request.cores > 1 ? "one CPU" : "at least two CPUs");
    if (!find_kind(placement, policy, &kind, why_not))
        return false;
    for (int tried = 0; tried < placement->class_count; tried++) {
        bool is_wanted = *class >= 0 ? tried == *class
                                     : kind < 0 || first_of_class(placement, tried)->kind == kind;
        if (is_wanted && choose_in_class(placement, request, taken, tried, out)) {
            *class = tried;
            return true;
        }
    }
    bool any_will_do = policy->spread == SPREAD_ANY && kind < 0 && policy->memory == MEMORY_ANY &&
                       policy->profiler != PROFILER_SIBLING && !request.duet && request.lanes == 1;
    return (any_will_do && choose_any(placement, request.cores, out->sets[0])) ||
           explain(placement, request, why_not);
}
