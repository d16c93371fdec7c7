/* How far a launch has come, as totals since it began. */
#pragma once

#include <stdint.h>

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

/* Each is between two marks. */
double mark_seconds_per_operation(struct mark from, struct mark to);
double mark_cpu_seconds_per_operation(struct mark from, struct mark to);
/* Where whole steps do not line up with the marks, this follows from their rate. */
double mark_operations(struct mark from, struct mark to);
/* NaN where the system has no such clock. */
double mark_cpu_seconds(struct mark from, struct mark to);
