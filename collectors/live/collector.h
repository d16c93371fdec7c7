/* A collector watches one launch and adds named readings to its record. A reading is a number, or
 * text that says why it is unavailable. A new collector is one file and an entry in collector.c. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "model/round.h"

struct subject {
    pid_t pid;            /* of the launched command */
    const pid_t *jvm_pid; /* of its JVM, once a window opens */
    const struct arm *arm;
    const char *folder, *gc_log;
    const char *recording;        /* NULL unless its profiler writes a file */
    const struct words *counters; /* those asked for by name */
    bool is_one_trade;  /* so short a window that a sampler may rightly have seen nothing */
    bool was_stopped;   /* between its turns, while its own clock ran on */
    bool keeps_detail;  /* a report draws this launch */
    bool whole_process; /* the window is its whole life, and one operation */
    /* Known by the time of `finish`: */
    int64_t from_epoch_ns, to_epoch_ns;
    double seconds, operations, cpu_seconds;
    int64_t lifetime_context_switches;
};

#define CLOCK_RAN_ON "the JVM was stopped between its turns, while its clock ran on; see --schedule"

/* Only `finish` is required. */
struct collector {
    void *(*attach)(const struct subject *subject); /* before exec; returns the state */
    void (*open_window)(void *state);
    void (*close_window)(void *state);
    /* After the JVM has exited. */
    void (*finish)(void *state, const struct subject *subject, struct launch_record *record);
    void (*release)(void *state);
};

/* All collectors at once. */
struct observation;
struct observation *observation_attach(const struct subject *subject);
void observation_open_window(struct observation *observation);
void observation_close_window(struct observation *observation);
void observation_finish(struct observation *observation, const struct subject *subject,
                        struct launch_record *record);
void observation_destroy(struct observation *observation);
