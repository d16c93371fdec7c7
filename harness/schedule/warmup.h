/* From the start of a group's JVMs to the moment when they may be timed. */
#pragma once

#include "schedule/group.h"

struct warmup {
    double seconds;
    bool settled;
    double operations; /* the most that a launch had done once all looked steady */
};

/* Waits until all launches are ready, starts their work together, and returns when each is steady
 * and has done as much work as the others had by then, and at least `fewest_operations`. */
bool warm_up(struct group *group, double fewest_operations, struct warmup *out, struct error *err);
