/* The topology as a flat list of usable cores, for this folder alone. */
#pragma once

#include "plan/placement/placement.h"

struct core {
    hwloc_bitmap_t cpus; /* its usable hardware threads */
    /* Logical indexes, or -1 for none. Kinds go from the slowest to the fastest. */
    int l3, node, package, kind;
    int class; /* the same for cores of one kind with caches of the same sizes */
};

struct placement {
    hwloc_topology_t topology;
    hwloc_bitmap_t usable;
    double quota_cpus; /* infinite for none */
    /* The fastest class first, and in it the highest CPU, since the lowest serves most interrupts.
     */
    struct core *cores;
    int core_count, class_count;
};

#define FOR_EACH_CORE(each, placement)                                                             \
    for (const struct core *(each) = (placement)->cores;                                           \
         (each) < (placement)->cores + (placement)->core_count; (each)++)

/* The nearest node with memory that holds this CPU, or NULL. */
hwloc_obj_t machine_node_of(hwloc_topology_t topology, hwloc_obj_t object);
void machine_list_cores(struct placement *placement);
/* From 0 for one core to 4 for different packages. */
int machine_distance(const struct core *a, const struct core *b);
