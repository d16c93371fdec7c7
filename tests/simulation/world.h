/* A made-up machine with made-up JVMs, which stands in for launch/launch.h and its clock. */
#pragma once

#include "../unit/noise.h"

#define WORLD_SETS 4

/* Costs are log ratios, and each spread is a standard deviation. */
struct world {
    double cost;           /* of the profiler of any arm that has one */
    noise *launch_noise;   /* the shape of the difference between launches */
    double launch_spread;  /* and its size */
    double second_spread;  /* of one second of one launch */
    double drift_spread;   /* of a core's speed, which changes over seconds */
    double warmup_seconds; /* after which the JIT has nearly finished */
};

/* Sets the clock back. No launch may be alive. */
void world_begin(struct world settings, uint64_t seed);
