#include "plan/placement/machine.h"

#include <stdlib.h>

#include "base/memory.h"

#define CACHE_LEVELS 3

struct traits {
    int64_t kind, cache_bytes[CACHE_LEVELS], has_node;
};

struct described_core {
    struct traits traits;
    struct core core;
};

hwloc_obj_t machine_node_of(hwloc_topology_t topology, hwloc_obj_t object)
{
    while (object && !object->memory_arity)
        object = object->parent;
    while (object && object->type != HWLOC_OBJ_NUMANODE)
        object = object->memory_first_child;
    return object;
}

static int index_of(hwloc_obj_t object)
{
    return object ? (int)object->logical_index : -1;
}

static struct described_core describe(const struct placement *placement, hwloc_obj_t pu)
{
    static const hwloc_obj_type_t caches[CACHE_LEVELS] = {HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L2CACHE,
                                                          HWLOC_OBJ_L1CACHE};
    hwloc_topology_t topology = placement->topology;
    hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_CORE, pu);
    struct described_core out = {
        .core = {.cpus = hwloc_bitmap_dup((core ? core : pu)->cpuset),
                 .l3 = index_of(hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_L3CACHE, pu)),
                 .node = index_of(machine_node_of(topology, pu)),
                 .package =
                     index_of(hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_PACKAGE, pu)),
                 .kind = hwloc_cpukinds_get_by_cpuset(topology, pu->cpuset, 0)}};
    hwloc_bitmap_and(out.core.cpus, out.core.cpus, placement->usable);
    out.traits.kind = out.core.kind;
    out.traits.has_node = out.core.node >= 0;
    for (int level = 0; level < CACHE_LEVELS; level++) {
        hwloc_obj_t cache = hwloc_get_ancestor_obj_by_type(topology, caches[level], pu);
        out.traits.cache_bytes[level] = cache ? (int64_t)cache->attr->cache.size : 0;
    }
    return out;
}

static int compare_traits(const struct traits *a, const struct traits *b)
{
    int64_t order = b->kind - a->kind;
    order = order ? order : b->has_node - a->has_node;
    for (int level = 0; level < CACHE_LEVELS && !order; level++)
        order = b->cache_bytes[level] - a->cache_bytes[level];
    return (order > 0) - (order < 0);
}

static int compare_cores(const void *left, const void *right)
{
    const struct described_core *a = left, *b = right;
    int order = compare_traits(&a->traits, &b->traits);
    return order ? order : hwloc_bitmap_first(b->core.cpus) - hwloc_bitmap_first(a->core.cpus);
}

void machine_list_cores(struct placement *placement)
{
    size_t most = (size_t)placement_cpu_count(placement) + 1, count = 0;
    struct described_core *all = memory_new(most, sizeof *all);
    hwloc_bitmap_t left = hwloc_bitmap_dup(placement->usable);
    for (hwloc_obj_t pu = NULL;
         (pu = hwloc_get_next_obj_by_type(placement->topology, HWLOC_OBJ_PU, pu));) {
        if (!hwloc_bitmap_isset(left, pu->os_index))
            continue;
        all[count] = describe(placement, pu);
        hwloc_bitmap_andnot(left, left, all[count++].core.cpus);
    }
    qsort(all, count, sizeof *all, compare_cores);
    placement->cores = memory_new(most, sizeof *placement->cores);
    placement->core_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        placement->class_count += !i || compare_traits(&all[i].traits, &all[i - 1].traits);
        placement->cores[i] = all[i].core;
        placement->cores[i].class = placement->class_count - 1;
    }
    hwloc_bitmap_free(left);
    free(all);
}

int machine_distance(const struct core *a, const struct core *b)
{
    return a == b                          ? 0
           : a->package != b->package      ? 4
           : a->node != b->node            ? 3
           : a->l3 != b->l3 || a->l3 == -1 ? 2
                                           : 1;
}
