#include "estimate/timing.h"

#include <math.h>

#include "estimate/stopping.h"

#define START_AND_EXIT_SECONDS 2
#define LONGEST_CHOSEN_WINDOW_SECONDS 16
#define WANTED_LENGTHENING 10
#define SMALLEST_LENGTHENING 3

int timing_groups_per_round(const struct comparison_plan *plan)
{
    return plan->schedule == SCHEDULE_DUET ? 1 : SIDE_COUNT;
}

struct timing timing_initial(const struct comparison_plan *plan)
{
    const struct workload *workload = &plan->arms->workload;
    struct timing timing = {plan->warmup_seconds, plan->warmup_seconds, plan->window_seconds};
    if (isnan(timing.window_seconds)) {
        double period = fmax(plan->arms[SIDE_BASELINE].profiler.period_seconds,
                             plan->arms[SIDE_PROFILED].profiler.period_seconds);
        timing.window_seconds = period > 0 ? ceil(workload->window_seconds / period) * period
                                           : workload->window_seconds;
    }
    if (isnan(plan->warmup_seconds)) {
        /* A JVM that will not settle must still leave time for enough pairs. */
        int stages = FEWEST_PAIRS_TO_STOP_EARLY * timing_groups_per_round(plan);
        double affordable = plan->exact_pairs ? INFINITY
                                              : plan->max_seconds / stages - timing.window_seconds -
                                                    START_AND_EXIT_SECONDS;
        timing.shortest_warmup_seconds = workload->shortest_warmup_seconds;
        timing.longest_warmup_seconds = fmax(2 * workload->shortest_warmup_seconds,
                                             fmin(workload->longest_warmup_seconds, affordable));
    }
    return timing;
}

struct span_of_time timing_expected(const struct comparison_plan *plan)
{
    double pairs = plan->exact_pairs ? (double)plan->exact_pairs : FEWEST_PAIRS_TO_STOP_EARLY;
    if (plan->times_whole_process)
        return (struct span_of_time){0, plan->exact_pairs ? INFINITY : plan->max_seconds};
    struct timing timing = timing_initial(plan);
    double stages = ceil(pairs / plan->lanes) * timing_groups_per_round(plan);
    double least = stages * (timing.shortest_warmup_seconds + timing.window_seconds);
    if (!plan->exact_pairs)
        return (struct span_of_time){fmin(least, plan->max_seconds), plan->max_seconds};
    return (struct span_of_time){least, stages * (timing.longest_warmup_seconds +
                                                  timing.window_seconds + START_AND_EXIT_SECONDS)};
}

void timing_fit_collections(struct timing *timing, const struct comparison_plan *plan,
                            double collections)
{
    double longest =
        fmin(LONGEST_CHOSEN_WINDOW_SECONDS, plan->max_seconds / (2 * FEWEST_PAIRS_TO_STOP_EARLY));
    if (isnan(plan->window_seconds) && plan->arms->workload.allocates &&
        collections < FEWEST_COLLECTIONS_IN_A_WINDOW && 2 * timing->window_seconds <= longest)
        timing->window_seconds *= 2;
}

bool timing_lengthen_warmup(struct timing *timing, const struct comparison_plan *plan,
                            double warmup_seconds, double other_seconds, double seconds_left)
{
    if (!isnan(plan->warmup_seconds) || plan->exact_pairs)
        return false;
    /* One pair's time is kept in hand, for the slower side to draw level. */
    double affordable = (seconds_left / (FEWEST_PAIRS_TO_STOP_EARLY + 1) - other_seconds) /
                        timing_groups_per_round(plan);
    double longer = fmin(WANTED_LENGTHENING * warmup_seconds, affordable);
    if (!(longer >= SMALLEST_LENGTHENING * warmup_seconds))
        return false;
    timing->shortest_warmup_seconds = timing->longest_warmup_seconds = longer;
    return true;
}
