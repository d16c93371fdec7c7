/* Times the machine itself. */
#pragma once

#include "plan/placement/placement.h"

/* Sets the result's "benchmarks" and "other_work_share". After an interrupt, they rest on the
 * passes that were finished. */
void kernels_measure(json_t *result, const struct placement *placement,
                     void (*announce)(const json_t *probe));

/* From a JVM against itself: how far its pairs scatter, and how long ±1% takes with that. */
json_t *kernels_noise_floor(const json_t *comparison);
