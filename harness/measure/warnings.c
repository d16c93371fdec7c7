#include "measure/warnings.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"
#include "measure/pairs.h"
#include "os/os.h"

#define NOTABLE_FIXED_SHARE 0.25
#define KEPT_PACE 0.95
#define REQUESTS_FOR_P999 1000

#define warn(list, ...) json_array_append_new(list, document_take_text(text_format(__VA_ARGS__)))

static void check_warmup(json_t *list, const struct outcome *outcome,
                         const struct comparison_plan *plan)
{
    size_t unsettled = 0, count = json_array_size(outcome->pairs);
    for (size_t i = 0; i < count; i++)
        unsettled += json_is_false(json_object_get(json_array_get(outcome->pairs, i), "settled"));
    if (unsettled)
        warn(list,
             "in %zu of %zu pairs a JVM did not settle in %s of warm-up: it was still compiling, "
             "adapting G1's refinement or changing pace; allow a longer warm-up or more time",
             unsettled, count, units_seconds(pairs_mean(outcome->pairs, "warmup_seconds")).text);
    if (outcome->lengthened_because)
        warn(list, "%s, so the first %zu pairs were set aside and the warm-up was made longer",
             outcome->lengthened_because, json_array_size(outcome->set_aside));
    if (pairs_look_unsettled(outcome->pairs, plan))
        warn(list, "pairs disagree far more than their windows explain; try a longer warm-up");
    if (outcome->assessment.verdict == VERDICT_FASTER && !outcome->lengthened_because &&
        plan->profilers[SIDE_PROFILED].adds_something)
        warn(list, "a JVM that has not settled can look faster; confirm with a longer warm-up");
}

static void check_window(json_t *list, const json_t *pairs, const struct comparison_plan *plan)
{
    double collections = fmin(pairs_reading_mean(pairs, SIDE_BASELINE, "gc_count"),
                              pairs_reading_mean(pairs, SIDE_PROFILED, "gc_count"));
    if (plan->workload.allocates && collections < FEWEST_COLLECTIONS_IN_A_WINDOW)
        warn(list,
             "a window held only %.1f collections, so what they cost may be missed; use a longer "
             "window or a smaller heap",
             collections);
    double period = plan->profilers[SIDE_PROFILED].period_seconds;
    if (plan->window_seconds < period)
        warn(list, "the window is shorter than the %s between the profiler's periodic tasks",
             units_seconds(period).text);
}

static void check_cores(json_t *list, const json_t *pairs, const struct comparison_plan *plan)
{
    if (plan->cores < plan->workload.fewest_cores)
        warn(list, "on fewer than %d cores, %s measures only pre-emption",
             plan->workload.fewest_cores, plan->workload.name);
    double bias = pairs_swap_bias(pairs, plan);
    bool favours_baseline = pairs_are_levelled(pairs, plan) ? bias < 0 : bias > 0;
    if (bias != 0)
        warn(list,
             "the %s side got %.2f%% more CPU time than the other, which idle time does not "
             "explain; the interval is wider by that much",
             side_names[favours_baseline ? SIDE_BASELINE : SIDE_PROFILED], 100 * fabs(bias));
    double others = pairs_foreign_share(pairs);
    if (others > NOTABLE_FOREIGN_SHARE)
        warn(list, "other work took %.0f%% of these cores; a quiet machine answers sooner",
             100 * others);
}

static void check_pace(json_t *list, const json_t *pairs, const struct workload_plan *workload)
{
    char *reading =
        text_format("%s_per_second", workload->paces_tally ? workload->tally : "operations");
    for (int side = 0; side < SIDE_COUNT; side++) {
        double kept = pairs_reading_mean(pairs, side, reading) / workload->paced_rate;
        if (kept < KEPT_PACE)
            warn(list, "the %s side reached only %.0f%% of the rate asked for; lower the rate",
                 side_names[side], 100 * kept);
    }
    free(reading);
}

static double largest_of(const json_t *pairs, enum side side, const char *field)
{
    double largest = NAN;
    for (size_t i = 0; i < json_array_size(pairs); i++)
        largest =
            fmax(largest, document_get_number(
                              json_object_get(json_array_get(pairs, i), side_names[side]), field));
    return largest;
}

static void check_latency(json_t *list, const json_t *pairs)
{
    size_t behind = 0, count = json_array_size(pairs);
    for (size_t i = 0; i < count; i++)
        behind += json_is_false(
            json_object_get(json_object_get(json_array_get(pairs, i), "profiled"), "kept_up"));
    if (behind)
        warn(list,
             "in %zu of %zu pairs the profiled side could not hold the rate, so its latencies "
             "would grow with a longer window",
             behind, count);
    double requests = largest_of(pairs, SIDE_BASELINE, "requests");
    if (requests < REQUESTS_FOR_P999)
        warn(list,
             "a window held only %.0f requests, so p99.9 is just the maximum; raise the rate or "
             "the window",
             requests);
}

static void check_own_program(json_t *list, const json_t *pairs, const struct comparison_plan *plan)
{
    const json_t *last = json_array_get(pairs, json_array_size(pairs) - 1);
    if (json_object_get(last, "ran_to_exit"))
        warn(list,
             "the program exits too soon for a warm-up and a window, so the overhead is of its "
             "later %.0f iterations, settled or not, and other readings are of its whole life; "
             "have it run more of them",
             document_get_number(json_object_get(last, "baseline"), "iterations"));
    double resolution = largest_of(pairs, SIDE_BASELINE, "time_resolution");
    if (resolution > plan->rule.precision)
        warn(list,
             "the last printed digit is %.2g%% of an iteration, so a smaller cost may be missed; "
             "print finer times",
             100 * resolution);
    if (plan->workload.command.count && plan->workload.load.count && !plan->workload.requests)
        warn(list, "each run of the load counts as one operation, which is right only if it always "
                   "does the same work; for one that runs for a fixed time, give --requests");
}

static void check_fixed_cost(json_t *list, const struct outcome *outcome)
{
    struct interval fixed = pairs_interval(outcome->fixed_costs, "seconds");
    double difference = pairs_reading_mean(outcome->pairs, SIDE_PROFILED, "seconds_per_operation") -
                        pairs_reading_mean(outcome->pairs, SIDE_BASELINE, "seconds_per_operation");
    if (difference > 0 && fixed.estimate > NOTABLE_FIXED_SHARE * difference &&
        (fixed.low > 0 || outcome->assessment.verdict == VERDICT_SLOWER))
        warn(list, "the fixed cost of start-up and exit explains much of the difference, so a "
                   "longer run of this program would show a smaller overhead");
}

json_t *warnings_about(const struct outcome *outcome, const struct comparison_plan *plan)
{
    json_t *list = json_array();
    if (outcome->failure)
        return list;
    if (outcome->assessment.stop == STOP_TIME &&
        json_array_size(outcome->pairs) < FEWEST_PAIRS_TO_STOP_EARLY)
        warn(list, "the time limit allowed only %zu pairs; raise it for a narrower interval",
             json_array_size(outcome->pairs));
    if (!os_sees_threads)
        warn(list, "this system cannot pin a JVM or see its compiler, so what a profiler does on a "
                   "spare core is not in the figure, and only the rate ended the warm-up");
    if (plan_times_whole_process(plan)) {
        check_fixed_cost(list, outcome);
        return list;
    }
    check_warmup(list, outcome, plan);
    check_window(list, outcome->pairs, plan);
    check_cores(list, outcome->pairs, plan);
    if (largest_of(outcome->pairs, SIDE_PROFILED, "threads_set_apart") == 0)
        warn(list, "no thread is known by its name to be this profiler's, so none was moved");
    check_own_program(list, outcome->pairs, plan);
    if (plan_judges_latency(plan))
        check_latency(list, outcome->pairs);
    else if (plan->workload.paced_rate > 0)
        check_pace(list, outcome->pairs, &plan->workload);
    return list;
}
