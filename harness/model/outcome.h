/* How far a comparison has come. */
#pragma once

#include "base/interval.h"
#include "model/round.h"

enum verdict {
    VERDICT_INCONCLUSIVE,
    VERDICT_NEGLIGIBLE,
    VERDICT_SLOWER,
    VERDICT_FASTER
};
enum budget_verdict {
    BUDGET_NONE,
    BUDGET_UNDECIDED,
    BUDGET_WITHIN,
    BUDGET_OVER
};
enum stop_reason {
    STOP_NOT_YET,
    STOP_PRECISION,
    STOP_LARGE_OVERHEAD,
    STOP_BUDGET,
    STOP_PAIRS,
    STOP_TIME
};

struct assessment {
    struct interval overhead; /* NaN while the rounds are too few */
    enum verdict verdict;
    enum budget_verdict budget;
    enum stop_reason stop;
};

struct timing {
    double shortest_warmup_seconds, longest_warmup_seconds, window_seconds;
};

struct outcome {
    struct rounds rounds;
    struct rounds set_aside;        /* from before the warm-up was lengthened */
    const char *lengthened_because; /* NULL if it was not */
    double *fixed_costs_seconds;
    size_t fixed_cost_count;
    struct failure failure, fixed_cost_failure;
    struct assessment assessment;
    struct timing timing; /* for the next round */
    double seconds, seconds_set_aside;
    bool interrupted;
};
