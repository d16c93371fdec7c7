#include "measure/pairs.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"

/* Less than this is within the error of the CPU clocks. */
#define SMALLEST_SWAP_BIAS 0.001

double *pairs_column(const json_t *pairs, const char *field)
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

double pairs_swap_bias(const json_t *pairs, const struct comparison_plan *plan)
{
    struct interval imbalance = pairs_interval(pairs, "cpu_imbalance");
    if (plan_judges_cpu(plan) || !(imbalance.low > 0 || imbalance.high < 0))
        return 0;
    /* A side that blocks also uses less CPU, but it leaves its cores idle, and that cost is real.
     * The idle share is of both sets, so one side's is up to twice as much. */
    double unexplained =
        fabs(imbalance.estimate) + log1p(-fmin(2 * pairs_mean(pairs, "idle_share"), 1));
    return unexplained > SMALLEST_SWAP_BIAS ? copysign(unexplained, imbalance.estimate) : 0;
}

struct assessment pairs_assess(const json_t *pairs, const struct comparison_plan *plan,
                               bool out_of_time)
{
    double *log_ratios = pairs_column(pairs, "log_ratio");
    struct assessment assessment = assess(log_ratios, json_array_size(pairs), &plan->rule,
                                          pairs_swap_bias(pairs, plan), out_of_time);
    free(log_ratios);
    return assessment;
}

bool pairs_look_unsettled(const json_t *pairs, const struct comparison_plan *plan)
{
    /* In a sequence, the machine's drift between launches would look the same. */
    if (plan->schedule != SCHEDULE_DUET)
        return false;
    double *log_ratios = pairs_column(pairs, "log_ratio");
    double *errors = pairs_column(pairs, "window_error");
    bool disagree =
        pairs_disagree(log_ratios, errors, json_array_size(pairs), plan->rule.precision);
    free(log_ratios);
    free(errors);
    return disagree;
}
