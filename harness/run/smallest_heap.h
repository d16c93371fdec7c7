/* Heaps that are given as multiples of the smallest in which every arm works. */
#pragma once

#include "run/comparison.h"

/* Gives this comparison's arms their heaps in bytes, if they lack them, and those of the rest of
 * its group. It tries heaps below `folder`, unless one of the `measured` entries knows the
 * smallest. */
bool smallest_heap_apply(const struct plan *all, const struct comparison_plan *plan,
                         const json_t *measured, const struct placement *placement,
                         const char *folder, struct error *err);
