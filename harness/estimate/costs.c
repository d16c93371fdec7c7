#include "estimate/costs.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "estimate/interval.h"
#include "estimate/time_shares.h"

static double time_spent(const struct sample *sample, struct time_shares all, const struct arm *arm,
                         bool counts_jit)
{
    /* tare does not know how many threads a user's command has, nor what its own times cover. */
    if (!arm->workload.threads || isnan(all.busy))
        return sample->seconds;
    double jit = arm->workload.threads < arm->cores ? 0 : 1;
    double share = sample->busy_share + time_shares_blocked_in(sample, all);
    /* It cannot have taken longer than the clock says. */
    share *= fmin(1, (1 - jit * all.jit) / (all.busy + all.blocked));
    return sample->seconds * (share + counts_jit * jit * sample->jit_share);
}

static double cpu_spent(const struct sample *sample, const struct arm *arm, bool counts_jit)
{
    bool knows_jit = !isnan(sample->jit_share) && !arm->workload.iterations;
    return sample->cpu_seconds -
           (knows_jit && !counts_jit ? sample->jit_share * sample->seconds * arm->cores : 0);
}

double *costs_spent(const struct round *round, enum side side, const struct arm *arm,
                    struct costing costing)
{
    const struct launch_record *record = &round->sides[side];
    struct time_shares shares[TREATMENT_ON + 1];
    for (int treatment = 0; treatment <= TREATMENT_ON; treatment++)
        shares[treatment] = time_shares_of(round, side, treatment);
    double *spent = memory_new(record->sample_count + 1, sizeof *spent);
    for (size_t i = 0; i < record->sample_count; i++) {
        const struct sample *one = &record->samples[i];
        spent[i] = costing.metric == METRIC_CPU
                       ? cpu_spent(one, arm, costing.counts_jit)
                       : time_spent(one, shares[one->treatment], arm, costing.counts_jit);
    }
    return spent;
}

/* For each window that counts, and after them for all together. The caller frees them. */
static double *log_costs_of(const struct round *round, enum side side,
                            const struct comparison_plan *plan, struct costing costing,
                            size_t *count)
{
    const struct launch_record *record = &round->sides[side];
    double *values = costs_spent(round, side, &plan->arms[side], costing), spent = 0,
           operations = 0;
    *count = 0;
    for (size_t i = 0; i < record->sample_count; i++) {
        if (record->samples[i].treatment != TREATMENT_STEADY)
            continue;
        spent += values[i];
        operations += record->samples[i].operations;
        values[(*count)++] = log(values[i] / record->samples[i].operations);
    }
    values[*count] = log(spent / operations);
    return values;
}

double costs_log_ratio(const struct round *round, const struct comparison_plan *plan,
                       struct costing costing)
{
    double ratio = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        size_t count;
        double *log_costs = log_costs_of(round, side, plan, costing, &count);
        ratio += side == SIDE_BASELINE ? -log_costs[count] : log_costs[count];
        free(log_costs);
    }
    return ratio;
}

double costs_window_error(const struct round *round, const struct comparison_plan *plan)
{
    struct costing costing = {plan->metric};
    size_t count, other_count;
    double *ratios = log_costs_of(round, SIDE_PROFILED, plan, costing, &count);
    double *baseline = log_costs_of(round, SIDE_BASELINE, plan, costing, &other_count);
    count = count < other_count ? count : other_count;
    for (size_t i = 0; i < count; i++)
        ratios[i] -= baseline[i];
    double error = deviation_of(ratios, count) / sqrt((double)count);
    free(ratios);
    free(baseline);
    return error;
}

static double reading_of(const struct round *round, enum side side, const char *name)
{
    return readings_value(&round->sides[side].readings, name);
}

double costs_log_ratio_of(const struct round *round, const char *reading)
{
    return log(reading_of(round, SIDE_PROFILED, reading) /
               reading_of(round, SIDE_BASELINE, reading));
}

double costs_clock_log_ratio(const struct round *round, const struct comparison_plan *plan)
{
    return costs_log_ratio_of(round, plan->judged_reading         ? plan->judged_reading
                                     : plan->metric == METRIC_CPU ? "cpu_seconds_per_operation"
                                                                  : "seconds_per_operation");
}

double costs_added_cores(const struct round *round)
{
    return (reading_of(round, SIDE_PROFILED, "cpu_seconds_per_operation") -
            reading_of(round, SIDE_BASELINE, "cpu_seconds_per_operation")) *
           reading_of(round, SIDE_BASELINE, "operations_per_second");
}
