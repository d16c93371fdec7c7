/* Seeded noise with mean 0 and standard deviation 1, in the shapes that pairs show. */
#pragma once

#include <math.h>

#include "base/random.h"

typedef double noise(struct random *random);

/* Exponential, with a skewness of 2. */
static inline double skewed_noise(struct random *random)
{
    return -log(random_unit(random)) - 1;
}

static inline double left_skewed_noise(struct random *random)
{
    return -skewed_noise(random);
}

/* Student's t with 3 degrees of freedom, whose fourth moment is infinite. */
static inline double heavy_tailed_noise(struct random *random)
{
    double squares = 0;
    for (int i = 0; i < 3; i++)
        squares += pow(random_normal(random), 2);
    return random_normal(random) / sqrt(squares);
}
