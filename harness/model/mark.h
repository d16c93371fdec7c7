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
    double operations, tally, blocked_ns, level;
    int64_t last_step_ns; /* 0 where steps are too short to matter */
    struct steps steps;   /* zero for other work */
};

/* The CPU time of the threads that are busy while a JVM adapts to its work. */
struct thread_times {
    int64_t jit_ns, g1_refinement_ns;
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
