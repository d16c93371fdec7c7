#include "estimate/levelling.h"

#include <math.h>
#include <stdlib.h>

/* Less than this is within the error of the CPU clocks. */
#define SMALLEST_SWAP_BIAS 0.001
/* A blocked side's loss scatters around the idle time, and must not be cut off above it. */
#define BLOCKING_MARGIN 2

double levelling_foreign_share(const struct rounds *rounds)
{
    return 1 - column_mean(COLUMN(rounds, idle_share)) -
           (rounds_reading_mean(rounds, SIDE_BASELINE, "utilisation") +
            rounds_reading_mean(rounds, SIDE_PROFILED, "utilisation")) /
               2;
}

/* A side that blocks gets less CPU time and leaves its cores idle, and that cost is real. Any
 * further difference is other work, which the kernel puts beside the side with fewer threads, or
 * the hypervisor. The idle share is of both sets, so one side's is up to twice as much. */
static struct column unexplained_imbalances(const struct rounds *rounds,
                                            const struct comparison_plan *plan)
{
    struct column imbalances = COLUMN(rounds, cpu_imbalance);
    double idle = column_mean(COLUMN(rounds, idle_share)) - column_mean(COLUMN(rounds, gap_share));
    double blocking = idle < 0 ? 0 : -log1p(-fmin(2 * BLOCKING_MARGIN * idle, 1));
    for (double *one = imbalances.values; one < imbalances.values + imbalances.count; one++) {
        double excess = fabs(*one) - blocking;
        *one = excess > 0 && plan->metric == METRIC_TIME ? copysign(excess, *one) : 0;
    }
    return imbalances;
}

bool levelling_applies(const struct rounds *rounds, const struct comparison_plan *plan)
{
    /* Much other work would fill the idle time, and so hide a profiler that blocks. */
    return plan->schedule == SCHEDULE_DUET && plan->metric == METRIC_TIME &&
           levelling_foreign_share(rounds) <= NOTABLE_FOREIGN_SHARE;
}

double levelling_bias(const struct rounds *rounds, const struct comparison_plan *plan)
{
    struct interval mean = column_interval(unexplained_imbalances(rounds, plan));
    if (!(fabs(mean.estimate) > SMALLEST_SWAP_BIAS))
        return 0;
    /* A profiler's own thread wins time from a busy neighbour, which hides up to a fifth of its
     * cost. For a small cost that is lost in the scatter, so it counts even when it is unclear. */
    if (!levelling_applies(rounds, plan))
        return mean.estimate;
    if (mean.low <= 0 && mean.high >= 0)
        return 0;
    /* Levelling is wrong only if the side that got less CPU time lost it to its own profiler. */
    enum side poorer = mean.estimate > 0 ? SIDE_PROFILED : SIDE_BASELINE;
    return plan->arms[poorer].profiler.adds_something ? -mean.estimate : 0;
}

struct column levelling_log_ratios(const struct rounds *rounds, const struct comparison_plan *plan)
{
    struct column log_ratios = COLUMN(rounds, log_ratio);
    struct column imbalances = unexplained_imbalances(rounds, plan);
    size_t levelled = levelling_applies(rounds, plan) ? rounds->count : 0;
    for (size_t i = 0; i < levelled; i++)
        log_ratios.values[i] -= imbalances.values[i];
    free(imbalances.values);
    return log_ratios;
}
