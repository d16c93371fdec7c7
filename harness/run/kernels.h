/* Times the machine itself. */
#pragma once

#include "plan/placement/placement.h"

/* The result's "benchmarks". After an interrupt, only those that were finished. */
json_t *kernels_measure(const struct placement *placement, void (*announce)(const json_t *probe));

/* From a JVM against itself: how far its pairs scatter, and how long ±1% takes with that. */
json_t *kernels_noise_floor(const json_t *comparison);
