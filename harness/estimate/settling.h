/* Whether a JVM has finished warming up. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Totals since the work began. */
struct warmup_sample {
    double seconds, operations, jit_cpu_seconds, refinement_cpu_seconds;
};

/* True if, over the last fifth of the history, the compilers and G1's refinement were quiet and the
 * rate was about that of the fifth before. */
bool has_settled(const struct warmup_sample *history, size_t count);
