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
    double error,
        freedom; /* the estimate's standard error, as a log ratio, and its degrees of freedom */
};

struct timing {
    double shortest_warmup_seconds;
    double patient_warmup_seconds; /* after this, a JIT that is not far behind will do */
    double longest_warmup_seconds;
    double window_seconds, period_seconds; /* the first is a multiple of the second, unless 0 */
};

/* How the next round is to be measured. */
struct method {
    enum schedule_kind schedule;
    const char *schedule_reason; /* NULL while the plan's holds */
    bool trades;
    struct timing timing;
};

struct outcome {
    struct rounds rounds, set_aside;
    double *fixed_costs_seconds;
    size_t fixed_cost_count;
    struct failure failure, fixed_cost_failure;
    struct assessment assessment;
    struct method method;
    double seconds, seconds_set_aside; /* the first leaves out any suspension */
    bool interrupted;
};
