/* From the start of a group's JVMs to the moment when they may be timed. */
#pragma once

#include "schedule/group.h"

struct warmup {
    double seconds;
    bool settled;
    bool is_far_from_settled; /* its time ran out */
    double operations;        /* the most that a launch had done once all looked steady */
};

/* Waits until all launches are ready, starts their work together, and returns when each is steady
 * and has done as much work as the others had by then, and at least `fewest_operations`. */
bool warm_up(struct group *group, double fewest_operations, struct warmup *out, struct error *err);
/* After a profiler was loaded: until the JITs are as quiet as before, or for that long at most. */
bool warm_up_again(struct group *group, double most_seconds, struct error *err);

/* Makes a look from a mark that has just been made. It becomes the member's last, and joins its
 * history. */
void warmup_look_at(struct group *group, struct member *member, struct mark mark);
