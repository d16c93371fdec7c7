/* From the start of a shipped workload's JVM to the moment when it may be timed. */
#pragma once

#include "measure/stage.h"

struct warmup {
    double seconds;
    bool settled;
    double operations; /* the most that a launch had done once all looked steady */
};

/* Waits until all launches are ready, starts their work together, and returns when each is steady
 * and has done as much work as the others had by then, and at least `fewest_operations`. */
bool warm_up(struct stage *stage, double fewest_operations, struct warmup *out, struct error *err);
