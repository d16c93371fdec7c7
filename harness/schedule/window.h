/* Timed stretches of a group's life. Each gives every member a sample. */
#pragma once

#include "schedule/group.h"

struct window_edge {
    struct core_times cores;
    int64_t gaps_ns;
};

/* Starts the first of some windows, and ends one, after which the next has begun. */
struct window_edge window_open(struct group *group);
bool window_close_after(struct group *group, struct window_edge *edge, double seconds,
                        enum treatment treatment, const char *phase, struct error *err);
/* So many in a row, which together give each launch this long. */
bool windows_take(struct group *group, size_t count, double seconds, enum treatment treatment,
                  const char *phase, struct error *err);

struct core_use {
    double idle_share; /* of the group's CPUs; NaN if unknown */
    double swaps;
};

/* The windows that the launches' records describe, with the collectors at work. */
bool windows_time(struct group *group, double seconds, struct core_use *use, struct error *err);
/* Lets the launches exit. */
bool windows_end_work(struct group *group, struct error *err);

/* For a launch that was not watched. */
void window_add_plain_sample(struct member *member);
