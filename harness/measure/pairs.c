#include "measure/pairs.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "measure/latency.h"

/* Less than this is within the error of the CPU clocks. */
#define SMALLEST_SWAP_BIAS 0.001
/* A blocked side's loss scatters around the idle time, and must not be cut off above it. */
#define BLOCKING_MARGIN 2

static double *pairs_column(const json_t *pairs, const char *field)
{
    double *values = memory_new(json_array_size(pairs) + 1, sizeof *values);
    for (size_t i = 0; i < json_array_size(pairs); i++)
        values[i] = document_get_number(json_array_get(pairs, i), field);
    return values;
}

double *pairs_reading_column(const json_t *pairs, enum side side, const char *reading)
{
    double *values = memory_new(json_array_size(pairs) + 1, sizeof *values);
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *launch = json_object_get(json_array_get(pairs, i), side_names[side]);
        values[i] = document_get_number(json_object_get(launch, "readings"), reading);
    }
    return values;
}

static double take_mean(double *values, size_t count)
{
    double mean = count ? mean_of(values, count) : NAN;
    free(values);
    return mean;
}

double pairs_mean(const json_t *pairs, const char *field)
{
    return take_mean(pairs_column(pairs, field), json_array_size(pairs));
}

double pairs_reading_mean(const json_t *pairs, enum side side, const char *reading)
{
    return take_mean(pairs_reading_column(pairs, side, reading), json_array_size(pairs));
}

struct interval pairs_interval(const json_t *pairs, const char *field)
{
    if (json_array_size(pairs) < FEWEST_PAIRS)
        return (struct interval){NAN, NAN, NAN};
    double *values = pairs_column(pairs, field);
    struct interval interval = interval_of_mean(values, json_array_size(pairs), PLAIN_ALPHA);
    free(values);
    return interval;
}

double pairs_foreign_share(const json_t *pairs)
{
    return 1 - pairs_mean(pairs, "idle_share") -
           (pairs_reading_mean(pairs, SIDE_BASELINE, "utilisation") +
            pairs_reading_mean(pairs, SIDE_PROFILED, "utilisation")) /
               2;
}

static bool judges_time(const struct comparison_plan *plan)
{
    return !plan_judges_cpu(plan) && !plan_judges_latency(plan);
}

/* A side that blocks gets less CPU time and leaves its cores idle, and that cost is real. Any
 * further difference is other work, which the kernel puts beside the side with fewer threads, or
 * the hypervisor. The idle share is of both sets, so one side's is up to twice as much. */
static double *unexplained_imbalances(const json_t *pairs, const struct comparison_plan *plan)
{
    double *imbalances = pairs_column(pairs, "cpu_imbalance");
    double idle = pairs_mean(pairs, "idle_share") - pairs_mean(pairs, "gap_share");
    double blocking = idle < 0 ? 0 : -log1p(-fmin(2 * BLOCKING_MARGIN * idle, 1));
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        double excess = fabs(imbalances[i]) - blocking;
        imbalances[i] = excess > 0 && judges_time(plan) ? copysign(excess, imbalances[i]) : 0;
    }
    return imbalances;
}

bool pairs_are_levelled(const json_t *pairs, const struct comparison_plan *plan)
{
    /* Much other work would fill the idle time, and so hide a profiler that blocks. */
    return plan->schedule == SCHEDULE_DUET && judges_time(plan) &&
           pairs_foreign_share(pairs) <= NOTABLE_FOREIGN_SHARE;
}

double pairs_swap_bias(const json_t *pairs, const struct comparison_plan *plan)
{
    if (json_array_size(pairs) < FEWEST_PAIRS)
        return 0;
    double *imbalances = unexplained_imbalances(pairs, plan);
    struct interval mean = interval_of_mean(imbalances, json_array_size(pairs), PLAIN_ALPHA);
    free(imbalances);
    if (fabs(mean.estimate) <= SMALLEST_SWAP_BIAS)
        return 0;
    /* A profiler's own thread wins time from a busy neighbour, which hides up to a fifth of its
     * cost. For a small cost that is lost in the scatter, so it counts even when it is unclear. */
    if (!pairs_are_levelled(pairs, plan))
        return mean.estimate;
    if (mean.low <= 0 && mean.high >= 0)
        return 0;
    /* Levelling is wrong only if the side that got less CPU time lost it to its own profiler. */
    enum side poorer = mean.estimate > 0 ? SIDE_PROFILED : SIDE_BASELINE;
    return plan->profilers[poorer].adds_something ? -mean.estimate : 0;
}

double *pairs_log_ratios(const json_t *pairs, const struct comparison_plan *plan)
{
    double *log_ratios = pairs_column(pairs, "log_ratio");
    double *imbalances = unexplained_imbalances(pairs, plan);
    size_t levelled = pairs_are_levelled(pairs, plan) ? json_array_size(pairs) : 0;
    for (size_t i = 0; i < levelled; i++)
        log_ratios[i] -= imbalances[i];
    free(imbalances);
    return log_ratios;
}

struct assessment pairs_assess(const json_t *pairs, const struct comparison_plan *plan,
                               bool out_of_time)
{
    if (plan_judges_latency(plan))
        return latency_assess(pairs, plan, out_of_time);
    double *log_ratios = pairs_log_ratios(pairs, plan);
    struct assessment assessment = assess(log_ratios, json_array_size(pairs), &plan->rule,
                                          pairs_swap_bias(pairs, plan), out_of_time);
    free(log_ratios);
    return assessment;
}

bool pairs_look_unsettled(const json_t *pairs, const struct comparison_plan *plan)
{
    /* In a sequence, the machine's drift between launches would look the same. */
    if (plan->schedule != SCHEDULE_DUET || plan_judges_latency(plan))
        return false;
    double *log_ratios = pairs_column(pairs, "log_ratio");
    double *errors = pairs_column(pairs, "window_error");
    bool disagree =
        pairs_disagree(log_ratios, errors, json_array_size(pairs), plan->rule.precision);
    free(log_ratios);
    free(errors);
    return disagree;
}
