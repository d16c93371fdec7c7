/* The timed part of a launch. */
#pragma once

#include "measure/stage.h"

#define WINDOW_BLOCKS 6

struct window {
    /* By side: the log of the metric in each block, which shows the noise inside the window. */
    double log_costs[SIDE_COUNT][WINDOW_BLOCKS];
    double idle_share; /* of the stage's CPUs; NaN if unknown */
    double gap_share;  /* the part of that which the swaps caused */
    int64_t swaps;
};

/* Times warm launches, setting their marks, then lets them exit. */
bool window_time_steady(struct stage *stage, struct window *window, struct error *err);

/* For launches timed from start to exit: call the first before stage_open. */
void window_open_whole(struct launch *launch);
bool window_time_whole(struct stage *stage, const char *phase, struct error *err);

/* The metric between two marks: seconds, or CPU seconds, per operation. */
double window_cost(const struct comparison_plan *plan, struct mark from, struct mark to);
