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

extern const struct counter_source papi_source, perf_source;

/* Whether these events can be opened, started and read together. */
bool counter_source_probe(const struct counter_source *source, const struct words *events,
                          struct error *why_not);
