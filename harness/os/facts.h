/* The settings of a machine that bear on a measurement. Reading them changes nothing. */
#pragma once

#include <jansson.h>

/* `root` goes before /proc and /sys, so that a saved tree can play a machine; "" for this one.
 * What cannot be read is null. docs/machines.md has the keys. */
json_t *facts_read(const char *root);

/* Each is the tightest of this process's cgroups; infinite for none. */
double facts_quota_cpus(const char *root);
double facts_memory_limit_bytes(const char *root);
/* For which their quotas have held them back so far, summed over CPUs; NaN if none counts it. */
double facts_throttled_seconds(const char *root);

struct cpu_ticks {
    double all, stolen; /* since boot; NaN if unknown */
};
struct cpu_ticks facts_cpu_ticks(const char *root);
/* The share that the hypervisor took from `before` until now. */
json_t *facts_steal_share(const char *root, struct cpu_ticks before);
