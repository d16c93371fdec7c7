/* A made-up machine with made-up JVMs, which stands in for launch/launch.h and its clock. */
#pragma once

#include <stdbool.h>

#include "../unit/noise.h"

#define WORLD_SETS 4

/* Costs are log ratios, and each spread is a standard deviation. */
struct world {
    double cost;                 /* of the profiler of any arm that has one */
    noise *launch_noise;         /* the shape of the difference between launches */
    double launch_spread;        /* and its size */
    double second_spread;        /* of one second of one launch */
    double drift_spread;         /* of a core's speed, which changes over seconds */
    double warmup_seconds;       /* after which the JIT has nearly finished */
    double walk_spread;          /* by which a launch's own cost wanders in a second */
    double loaded_cost;          /* the part of the cost that stays while the profiler is stopped */
    double blocked_share;        /* of the time, on top of the cost */
    double burst_period_seconds; /* if that comes all at once in each period, or else 0 */
    bool has_neighbour;          /* that takes half of a core for seconds at a time */
};

/* Sets the clock back. No launch may be alive. */
void world_begin(struct world settings, uint64_t seed);
