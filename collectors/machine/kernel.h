/* One small thing to time. Each runs in a process of its own, so its state may be static, and its
 * other threads need never stop. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

struct bench {
    size_t bytes;
    int other_cpus; /* given after the one on which the kernel is timed */
};

struct kernel {
    const char *name;
    bool (*prepare)(const struct bench *bench, struct error *err); /* may be NULL */
    void (*iterate)(int64_t count);
    /* Runs on each of the other CPUs, numbered from 1, and never returns. May be NULL. */
    void (*partner)(int number);
};

/* Each ends with an empty one. */
extern const struct kernel memory_kernels[], system_kernels[], sharing_kernels[];
