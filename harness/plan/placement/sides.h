/* Sides whose CPUs follow from a policy. */
#pragma once

#include "plan/placement/machine.h"
#include "plan/placement/seating.h"

/* Fills the sets that `out` has, keeping off the cores of `taken`. `class` is -1 for any, and is
 * set to the one chosen. */
bool sides_choose(const struct placement *placement, struct seating_request request,
                  hwloc_const_bitmap_t taken, int *class, struct seating *out,
                  struct error *why_not);
