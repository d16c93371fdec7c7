/* Picks cores for one side, or for two that mirror each other. */
#pragma once

#include "plan/placement/machine.h"
#include "plan/placement/policy.h"

struct wish {
    enum spread spread;
    int sides;
    int cores;   /* for each side */
    int threads; /* that each core must have */
    int class;
    hwloc_const_bitmap_t taken; /* CPUs whose cores are not to be had */
    bool may_span_nodes;
};

/* Sets each side's cores, as places in the placement's list. The two sides have as many cores on
 * each node, and as many under each of their L3 caches. */
bool choice_make(const struct placement *placement, const struct wish *wish,
                 hwloc_bitmap_t chosen[2]);
