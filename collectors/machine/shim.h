/* Google Benchmark, for kernels in C. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct repetition {
    int64_t iterations;
    double real_seconds, cpu_seconds; /* of them all; the CPU time is the calling thread's */
};

/* Chooses how many iterations take `least_seconds`, and times that many again and again. Gives the
 * number of repetitions that it filled in. */
size_t shim_measure(void (*iterate)(int64_t count), double least_seconds, struct repetition *out,
                    size_t wanted);

#ifdef __cplusplus
}
#endif
