/* What all the pairs of one comparison share while it runs. */
#pragma once

#include "base/random.h"
#include "measure/plan.h"

struct timing {
    double shortest_warmup_seconds, longest_warmup_seconds, window_seconds;
};

struct trial {
    const struct comparison_plan *plan;
    const struct placement *placement;
    struct seating seating;       /* borrowed */
    const struct words *counters; /* those whose turn it is */
    struct random random;
    struct timing timing;
    bool keeps_detail; /* this pair is the one that a report draws */
    bool exits_early;  /* its program prints too few iterations to fill a warm-up and a window */
    /* Called often, also inside the window, so it must return at once. */
    void (*tick)(void *context, const char *phase);
    void *tick_context;
};
