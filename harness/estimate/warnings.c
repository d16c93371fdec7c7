#include "estimate/warnings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "estimate/answer.h"
#include "estimate/next_step.h"
#include "estimate/overhead.h"
#include "estimate/timing.h"

#define NOTABLE_FIXED_SHARE 0.25
#define NOTABLE_FOREIGN_SHARE 0.1
#define NOTABLE_DOUBT 0.0005
#define KEPT_PACE 0.95
#define REQUESTS_FOR_P999 1000
#define NOTABLE_LATENESS_SECONDS 0.001

#define warn(list, ...) words_take(list, text_format(__VA_ARGS__))

static void check_time(struct words *list, const struct outcome *outcome,
                       const struct comparison_plan *plan)
{
    for (size_t i = 0; i < outcome->set_aside.count; i++)
        if (strstr(outcome->set_aside.items[i].set_aside_because, "suspended"))
            warn(list, "a pair was set aside and taken again, because %s",
                 outcome->set_aside.items[i].set_aside_because);
    const struct assessment *answer = &outcome->assessment;
    bool is_undecided = answer->budget == BUDGET_UNDECIDED;
    if (answer->stop != STOP_TIME || overhead_is_unsettled(&outcome->rounds) ||
        !(is_undecided || answer->verdict == VERDICT_INCONCLUSIVE))
        return;
    struct interval needed = next_step_forecast(outcome, plan);
    if (!(needed.estimate > 0))
        warn(list, "the time limit allowed only %zu pairs; raise --max-time",
             outcome->rounds.count);
    else
        warn(list, "%s would take about %s [%s, %s]; raise --max-time, or %s",
             is_undecided ? "to decide the budget" : "to reach the precision",
             units_seconds(needed.estimate).text, units_seconds(needed.low).text,
             units_seconds(needed.high).text,
             is_undecided ? "allow a budget further from the estimate"
                          : "ask for a wider --precision");
}

static void check_warmup(struct words *list, const struct outcome *outcome,
                         const struct comparison_plan *plan)
{
    const struct rounds *rounds = &outcome->rounds;
    struct short_text warmup = units_seconds(column_mean(COLUMN(rounds, warmup_seconds)));
    size_t unsettled = 0;
    for (size_t i = 0; i < rounds->count; i++)
        unsettled += rounds->items[i].settled == MAYBE_NO;
    if (overhead_is_unsettled(rounds))
        warn(list,
             "the JVMs did not settle in %s of warm-up, so this is not their steady cost and "
             "decides no budget; raise --max-time, or give a longer --warmup or more iterations",
             warmup.text);
    else if (unsettled)
        warn(list,
             "in %zu of %zu pairs a JVM did not settle in %s of warm-up: it was still compiling, "
             "adapting G1's refinement or changing pace; allow a longer warm-up or more time",
             unsettled, rounds->count, warmup.text);
}

static void check_jit(struct words *list, const struct rounds *rounds,
                      const struct comparison_plan *plan)
{
    double doubt = overhead_doubts(rounds, plan).jit;
    if (overhead_costing(rounds, plan).counts_jit)
        warn(list, "the profiler keeps the JIT busy, and that is in the figure");
    else if (doubt > NOTABLE_DOUBT)
        warn(list,
             "the %s side's JIT was still busier, so the interval reaches %.2f%% higher; "
             "a longer --warmup shows whether that ends",
             plan->arms[SIDE_PROFILED].name, 100 * doubt);
}

static void check_window(struct words *list, const struct rounds *rounds,
                         const struct comparison_plan *plan)
{
    double collections = fmin(rounds_reading_mean(rounds, SIDE_BASELINE, "gc_count"),
                              rounds_reading_mean(rounds, SIDE_PROFILED, "gc_count"));
    if (plan->arms->workload.allocates && collections < FEWEST_COLLECTIONS_IN_A_WINDOW)
        warn(list,
             "a window held only %.1f collections, so what they cost may be missed; use a longer "
             "window or a smaller heap",
             collections);
    double period = plan->arms[SIDE_PROFILED].profiler.period_seconds;
    if (plan->window_seconds < period)
        warn(list, "the window is shorter than the %s between the profiler's periodic tasks",
             units_seconds(period).text);
}

static void check_cores(struct words *list, const struct rounds *rounds,
                        const struct comparison_plan *plan)
{
    if (plan->arms->cores < plan->arms->workload.fewest_cores)
        warn(list, "on fewer than %d cores, %s measures only pre-emption",
             plan->arms->workload.fewest_cores, plan->arms->workload.name);
    double doubt = overhead_doubts(rounds, plan).sleep;
    if (doubt > NOTABLE_DOUBT)
        warn(list,
             "the %s side slept more, and other work hid how much that cost, so the "
             "interval reaches %.2f%% higher",
             plan->arms[SIDE_PROFILED].name, 100 * doubt);
    double others = plan->arms->workload.threads ? overhead_foreign_share(rounds) : NAN;
    if (others > NOTABLE_FOREIGN_SHARE)
        warn(list, "other work took %.0f%% of these cores; a quiet machine answers sooner",
             100 * others);
}

static void check_pace(struct words *list, const struct rounds *rounds,
                       const struct comparison_plan *plan)
{
    const struct workload *workload = &plan->arms->workload;
    char *reading =
        text_format("%s_per_second", workload->paces_tally ? workload->tally : "operations");
    for (int side = 0; side < SIDE_COUNT; side++) {
        double kept = rounds_reading_mean(rounds, side, reading) / workload->paced_rate;
        if (kept < KEPT_PACE)
            warn(list, "the %s side reached only %.0f%% of the rate asked for; lower the rate",
                 plan->arms[side].name, 100 * kept);
    }
    free(reading);
}

static void check_latency(struct words *list, const struct rounds *rounds,
                          const struct comparison_plan *plan)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        size_t behind = 0, count = rounds->count;
        for (size_t i = 0; i < count; i++)
            behind += rounds->items[i].sides[side].kept_up == MAYBE_NO;
        if (behind)
            warn(list,
                 "in %zu of %zu pairs the %s side could not hold the rate, so its latencies "
                 "would grow with a longer window",
                 behind, count, plan->arms[side].name);
    }
    double requests = column_largest(COLUMN(rounds, sides[SIDE_BASELINE].requests));
    if (requests < REQUESTS_FOR_P999)
        warn(list,
             "a window held only %.0f requests, so p99.9 is just the maximum; raise the rate or "
             "the window",
             requests);
}

static double mean_of_sides(const struct rounds *rounds, const char *reading)
{
    return (rounds_reading_mean(rounds, SIDE_BASELINE, reading) +
            rounds_reading_mean(rounds, SIDE_PROFILED, reading)) /
           SIDE_COUNT;
}

static void check_own_load(struct words *list, const struct rounds *rounds,
                           const struct comparison_plan *plan)
{
    const struct workload *workload = &plan->arms->workload;
    double asked = mean_of_sides(rounds, "load_asked_per_second");
    if (isnan(asked))
        return;
    check_latency(list, rounds, plan);
    if (!words_contain(&workload->load, "--rate") &&
        !words_contain(&workload->load, "--rate-on-curve"))
        warn(list,
             "tare chose the rate, and costs depend on it; give --rate %.0f so that later runs "
             "compare with this one",
             asked);
    double sent = mean_of_sides(rounds, "requests_per_second");
    double lateness = mean_of_sides(rounds, "load_lateness_p99_seconds");
    if (lateness > NOTABLE_LATENESS_SECONDS || sent < KEPT_PACE * asked)
        warn(list,
             "the load was itself late by %s at p99: it sent %.0f%% of the rate with %.0f%% of a "
             "core, "
             "which blurs the latencies; use a quieter machine or a lower rate",
             units_seconds(lateness).text, 100 * sent / asked,
             100 * mean_of_sides(rounds, "load_utilisation"));
}

static void check_own_program(struct words *list, const struct rounds *rounds,
                              const struct comparison_plan *plan)
{
    const struct round *last = rounds->count ? &rounds->items[rounds->count - 1] : NULL;
    if (last && last->ran_to_exit)
        warn(list,
             "the program exits too soon for a warm-up and a window: the overhead is of its "
             "later %.0f iterations, and other readings are of its whole life; "
             "have it run more of them",
             last->sides[SIDE_BASELINE].iterations);
    double resolution = column_largest(COLUMN(rounds, sides[SIDE_BASELINE].time_resolution));
    if (resolution > plan->precision)
        warn(list,
             "the last printed digit is %.2g%% of an iteration, so a smaller cost may be missed; "
             "print finer times",
             100 * resolution);
    if (plan->arms->workload.command.count && plan->arms->workload.load.count &&
        !plan->arms->workload.requests && strcmp(plan->arms->workload.operation, "request") != 0)
        warn(list, "each run of the load counts as one operation, which is right only if it always "
                   "does the same work; for one that runs for a fixed time, give --requests");
}

static void check_fixed_cost(struct words *list, const struct outcome *outcome)
{
    struct interval fixed = answer_fixed_cost(outcome);
    double difference =
        rounds_reading_mean(&outcome->rounds, SIDE_PROFILED, "seconds_per_operation") -
        rounds_reading_mean(&outcome->rounds, SIDE_BASELINE, "seconds_per_operation");
    if (difference > 0 && fixed.estimate > NOTABLE_FIXED_SHARE * difference &&
        (fixed.low > 0 || outcome->assessment.verdict == VERDICT_SLOWER))
        warn(list, "the fixed cost of start-up and exit explains much of the difference, so a "
                   "longer run of this program would show a smaller overhead");
}

static void check_all(struct words *list, const struct outcome *outcome,
                      const struct comparison_plan *plan, bool sees_threads)
{
    check_time(list, outcome, plan);
    if (!sees_threads)
        warn(list, "this system cannot pin a JVM or see its compiler, so what a profiler does on a "
                   "spare core is not in the figure, and only the rate ended the warm-up");
    if (plan->times_whole_process) {
        check_fixed_cost(list, outcome);
        return;
    }
    check_warmup(list, outcome, plan);
    check_jit(list, &outcome->rounds, plan);
    check_window(list, &outcome->rounds, plan);
    check_cores(list, &outcome->rounds, plan);
    if (column_largest(COLUMN(&outcome->rounds, sides[SIDE_PROFILED].threads_set_apart)) == 0)
        warn(list, "no thread is known by its name to be this profiler's, so none was moved");
    check_own_program(list, &outcome->rounds, plan);
    check_own_load(list, &outcome->rounds, plan);
    if (plan->metric == METRIC_LATENCY)
        check_latency(list, &outcome->rounds, plan);
    else if (plan->arms->workload.paced_rate > 0)
        check_pace(list, &outcome->rounds, plan);
}

struct words warnings_about(const struct outcome *outcome, const struct comparison_plan *plan,
                            bool sees_threads)
{
    struct words list = {0};
    if (!outcome->failure.reason)
        check_all(&list, outcome, plan, sees_threads);
    return list;
}
