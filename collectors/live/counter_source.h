/* One way to count events of another process. */
#pragma once

#include <sys/types.h>

#include "base/words.h"

struct counter_source {
    const char *name;
    /* Adds the events that it has names for, and a summary of each. */
    void (*list)(struct words *names, struct words *summaries);
    bool (*knows)(const char *event);
    /* For a process that has yet to start a thread. NULL if it can count nothing there. */
    void *(*attach)(pid_t pid, struct error *why_not);
    bool (*add)(void *set, const char *event, struct error *why_not);
    bool (*start)(void *set, struct error *why_not);
    /* One total for each event that was added, in that order. */
    bool (*read)(void *set, long long *totals, struct error *why_not);
    /* What the counts cover, such as "user mode only". */
    const char *(*mode)(const void *set);
    void (*release)(void *set);
};

/* `pmu_source` counts a few of PAPI's presets through the kernel alone. */
extern const struct counter_source papi_source, pmu_source, perf_source;

/* PAPI, unless it is missing or cannot count here. It gives up on a CPU that libpfm does not know.
 */
const struct counter_source *counter_source_for_hardware(void);

/* Whether these events can be opened, started and read together. */
bool counter_source_probe(const struct counter_source *source, const struct words *events,
                          struct error *why_not);
