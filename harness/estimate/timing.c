#include "estimate/timing.h"

#include <math.h>
#include <stdlib.h>

#include "estimate/overhead.h"

#define START_AND_EXIT_SECONDS 2
#define LONGEST_CHOSEN_WINDOW_SECONDS 16
/* Fewer leave their own spread so uncertain that a longer window gains nothing. */
#define WANTED_ROUNDS 8
#define ROUNDS_TO_SIZE_A_WINDOW 3
/* Below this, launches are cheap enough to measure how they differ. */
#define SHORTEST_WARMUP_TO_TRADE_SECONDS 4
/* The whole cost gains more from many launches, and the running cost from many trades. */
#define SHORTEST_TRADED_ROUND_SECONDS 28
#define SHORTEST_ROUND_FOR_RUNNING_COST_SECONDS 50
#define WARMUPS_IN_A_TRADED_ROUND 2.25
#define WINDOWS_IN_A_TRADED_ROUND 12

int timing_groups_per_round(const struct comparison_plan *plan)
{
    return plan->schedule == SCHEDULE_DUET ? 1 : SIDE_COUNT;
}

static double in_periods(double seconds, double period)
{
    return period > 0 ? ceil(seconds / period - 1e-9) * period : seconds;
}

/* The warm-up that leaves time for so many rounds. */
static double affordable_warmup(const struct comparison_plan *plan, double window_seconds,
                                int rounds)
{
    const struct workload *workload = &plan->arms->workload;
    double each =
        plan->exact_pairs ? INFINITY : plan->max_seconds / (rounds * timing_groups_per_round(plan));
    return fmax(
        2 * workload->shortest_warmup_seconds,
        fmin(workload->longest_warmup_seconds, each - window_seconds - START_AND_EXIT_SECONDS));
}

struct timing timing_initial(const struct comparison_plan *plan)
{
    const struct workload *workload = &plan->arms->workload;
    double period = fmax(plan->arms[SIDE_BASELINE].profiler.period_seconds,
                         plan->arms[SIDE_PROFILED].profiler.period_seconds);
    double window = isnan(plan->window_seconds) ? in_periods(workload->window_seconds, period)
                                                : plan->window_seconds;
    double given = plan->warmup_seconds;
    if (!isnan(given))
        return (struct timing){given, given, given, window, period};
    /* A JIT is waited for only while enough rounds fit, but a pace that still moves for longer. */
    return (struct timing){
        workload->shortest_warmup_seconds,
        fmin(affordable_warmup(plan, window, WANTED_ROUNDS), 3 * workload->shortest_warmup_seconds),
        affordable_warmup(plan, window, FEWEST_PAIRS), window, period};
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

void timing_take_pilot(struct timing *timing, const struct comparison_plan *plan,
                       const struct pilot *pilot)
{
    if (isnan(pilot->seconds))
        return;
    if (pilot->period_seconds > timing->period_seconds) {
        timing->period_seconds = pilot->period_seconds;
        timing->window_seconds = in_periods(timing->window_seconds, timing->period_seconds);
    }
    if (isnan(plan->warmup_seconds)) {
        timing->shortest_warmup_seconds =
            fmax(timing->shortest_warmup_seconds, pilot->warmup_seconds);
        timing->longest_warmup_seconds =
            fmax(timing->longest_warmup_seconds, pilot->warmup_seconds);
    }
}

void timing_fit_variances(struct timing *timing, const struct comparison_plan *plan,
                          const struct rounds *rounds, double round_seconds)
{
    if (!isnan(plan->window_seconds) || plan->exact_pairs || plan->judged_reading)
        return;
    double windows = column_mean(COLUMN(rounds, sides[SIDE_PROFILED].window_seconds));
    double groups = timing_groups_per_round(plan), launching = round_seconds / groups - windows;
    /* A window never shrinks again, so one disturbed round must not lengthen it. */
    if (rounds->count < ROUNDS_TO_SIZE_A_WINDOW && launching < SHORTEST_WARMUP_TO_TRADE_SECONDS)
        return;
    struct column noise = COLUMN(rounds, window_error);
    for (size_t i = 0; i < noise.count; i++)
        noise.values[i] *= noise.values[i] * rounds->items[i].sides[SIDE_PROFILED].window_seconds;
    double per_second = median_of(noise.values, noise.count), inside = per_second / windows;
    double count = (double)rounds->count;
    free(noise.values);
    /* Until rounds show otherwise, launches are taken to differ by the precision. */
    struct column ratios = overhead_log_ratios(rounds, plan);
    double seen =
        count > 1 ? fmax(0, pow(deviation_of(ratios.values, ratios.count), 2) - inside) : 0;
    free(ratios.values);
    double between = (2 * pow(plan->precision, 2) + (count - 1) * seen) / (count + 1);
    double best = sqrt(launching * per_second / between);
    double enough = per_second / WANTED_ROUNDS / pow(plan->precision / 3, 2);
    double affordable = plan->max_seconds / WANTED_ROUNDS / groups - launching;
    double wanted = fmin(best, fmin(enough, affordable));
    /* Readings for each window are comparable only while it stays the same, so it moves seldom. */
    if (isfinite(best) && wanted >= 1.5 * timing->window_seconds)
        timing->window_seconds = in_periods(floor(2 * wanted) / 2, timing->period_seconds);
}

double timing_trading_seconds(const struct comparison_plan *plan, double seconds_left,
                              double warmup_seconds)
{
    bool is_first = seconds_left >= plan->max_seconds;
    if (plan->trade == TRADE_AUTO && is_first && warmup_seconds < SHORTEST_WARMUP_TO_TRADE_SECONDS)
        return 0;
    double round = fmax(plan->trade == TRADE_ON ? SHORTEST_ROUND_FOR_RUNNING_COST_SECONDS
                                                : SHORTEST_TRADED_ROUND_SECONDS,
                        WARMUPS_IN_A_TRADED_ROUND * warmup_seconds);
    if (!plan->arms[SIDE_PROFILED].profiler.switching.loads_late)
        round = fmin(round, seconds_left / 3);
    else if (!plan->exact_pairs)
        round = seconds_left / fmax(1, floor(seconds_left / round));
    double seconds = fmax(1, round - warmup_seconds - START_AND_EXIT_SECONDS);
    return isnan(plan->window_seconds)
               ? seconds
               : fmin(seconds, WINDOWS_IN_A_TRADED_ROUND * plan->window_seconds);
}
