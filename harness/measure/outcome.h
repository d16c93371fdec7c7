/* How far a comparison has come, and its entry in the result. */
#pragma once

#include "measure/plan.h"

struct outcome {
    json_t *pairs;
    json_t *set_aside;                    /* pairs from before the warm-up was lengthened */
    json_t *fixed_costs;                  /* of the empty program */
    json_t *failure, *fixed_cost_failure; /* NULL if there was none */
    json_t *seatings;                     /* one for each lane */
    struct assessment assessment;
    const char *lengthened_because; /* NULL if the warm-up was not */
    bool interrupted;
    double seconds;
};

/* What identifies the comparison: its name, workload, profiler, JDK and GC. */
json_t *outcome_identity(const struct comparison_plan *plan);
json_t *outcome_describe(const struct outcome *outcome, const struct comparison_plan *plan);
