/* A small seeded generator, so that schedules, simulations and property tests can be repeated. */
#pragma once

#include <stdint.h>

struct random {
    uint64_t state; /* any value is a good seed */
};

uint64_t random_next(struct random *random);
/* In [0, bound). */
uint64_t random_below(struct random *random, uint64_t bound);
/* In (0, 1), so that its logarithm is finite. */
double random_unit(struct random *random);
/* With a mean of 0 and a standard deviation of 1. */
double random_normal(struct random *random);
