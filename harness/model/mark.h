/* How far a launch has come, as totals since it began. */
#pragma once

#include <stdint.h>

#include "model/round.h"

/* For work that is timed in whole steps, such as printed iterations: as of the last one's end. */
struct steps {
    int64_t count, wall_ns, cpu_ns;
    double operations, timed_seconds;
};

struct mark {
    int64_t wall_ns, epoch_ns, cpu_ns;
    int64_t held_ns; /* for which it was not its turn */
    double operations, tally, blocked_ns, level;
    int64_t last_step_ns; /* 0 where steps are too short to matter */
    struct steps steps;   /* zero for other work */
};

/* Where a JVM's time has gone, as totals; struct sample explains them. Each is for one of its
 * cores. All are NaN where the system does not show threads. */
struct thread_times {
    double seconds; /* that they cover */
    double busy_seconds, jit_seconds, asleep_seconds, paused_seconds, beside_seconds;
    double refinement_seconds; /* G1's */
    double sleepless_seconds;  /* of the first, those in which no worker ever went to sleep */
};

/* Totals since the work began. The third is the time that the operations themselves took. */
struct warmup_sample {
    double seconds, operations, working_seconds, jit_cpu_seconds, refinement_cpu_seconds;
};

struct warmup_history {
    struct warmup_sample *items;
    size_t count;
};

void warmup_history_add(struct warmup_history *history, struct warmup_sample sample);

/* Of some CPUs since boot; NaN if unknown. */
struct core_times {
    double idle_seconds, stolen_seconds;
};

/* Each is between two marks. */
double mark_seconds(struct mark from, struct mark to);
double mark_seconds_per_operation(struct mark from, struct mark to);
/* Where whole steps do not line up with the marks, this follows from their rate. */
double mark_operations(struct mark from, struct mark to);
/* NaN where the system has no such clock. */
double mark_cpu_seconds(struct mark from, struct mark to);
/* Of the whole steps that ended between them, where work comes in steps. */
struct sample mark_sample(struct mark from, struct mark to);
void mark_add_readings(struct mark from, struct mark to, int cores, struct readings *readings);
