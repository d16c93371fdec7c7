/* The timed part of a group's life. */
#pragma once

#include "schedule/group.h"

struct core_use {
    double idle_share; /* of the group's CPUs; NaN if unknown */
    double gap_share;  /* the part of that which the swaps caused */
    double swaps;
};

/* Times warm launches, setting their marks and samples, then lets them exit. */
bool windows_time(struct group *group, struct core_use *use, struct error *err);

void window_add_sample(struct member *member, struct mark from, struct mark to);
