#include "estimate/costs.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "estimate/interval.h"

#define RUIN_ABOVE_MEDIAN 0.3
/* By each of two launches, to a program that is always ready to fill an idle core. */
#define LOST_TO_ONE_NEIGHBOUR 0.25

double costs_lost_share(const struct sample *sample)
{
    return 1 - sample->busy_share - sample->jit_share - fmax(0, sample->asleep_share);
}

double costs_ruin_limit(const double *lost_shares, size_t count)
{
    return median_of(lost_shares, count) + RUIN_ABOVE_MEDIAN;
}

/* Its shares are of all those windows together. */
static struct sample sum_of(const struct launch_record *record, enum treatment treatment,
                            double from_share)
{
    size_t count = 0, seen = 0;
    double seconds = 0;
    for (size_t i = 0; i < record->sample_count; i++)
        count += record->samples[i].treatment == treatment;
    struct sample sum = {0};
    for (const struct sample *one = record->samples; one < record->samples + record->sample_count;
         one++) {
        if (one->treatment != treatment || (double)seen++ < floor(from_share * (double)count))
            continue;
        seconds += one->seconds;
        sum.busy_share += one->seconds * one->busy_share;
        sum.jit_share += one->seconds * one->jit_share;
        sum.asleep_share += one->seconds * one->asleep_share;
        sum.paused_share += one->seconds * one->paused_share;
        sum.beside_share += one->seconds * (one->beside_share + one->stolen_share);
        sum.idle_share += one->seconds * one->idle_share;
    }
    return (struct sample){.busy_share = sum.busy_share / seconds,
                           .jit_share = sum.jit_share / seconds,
                           .asleep_share = sum.asleep_share / seconds,
                           .paused_share = sum.paused_share / seconds,
                           .beside_share = sum.beside_share / seconds,
                           .idle_share = sum.idle_share / seconds};
}

/* Threads that share a core wait for each other in a pause, so their times count it up to four
 * times over, which would hide as much sleep. Whoever slept least shows how much is too much. */
static double overcount_of_pauses(const struct round *round, enum treatment treatment)
{
    enum treatment first = treatment == TREATMENT_ON ? TREATMENT_OFF : treatment;
    enum treatment last = treatment == TREATMENT_OFF ? TREATMENT_ON : treatment;
    double most = 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        for (enum treatment rival = first; rival <= last; rival++) {
            struct sample sum = sum_of(&round->sides[side], rival, 0);
            most = sum.paused_share > 0 ? fmax(most, -sum.asleep_share / sum.paused_share) : most;
        }
    return fmin(most, 1);
}

struct time_shares costs_shares(const struct round *round, enum side side, enum treatment treatment,
                                double from_share)
{
    struct sample sum = sum_of(&round->sides[side], treatment, from_share);
    double overcount = overcount_of_pauses(round, treatment);
    double asleep = sum.asleep_share + (overcount ? overcount * sum.paused_share : 0);
    asleep = asleep < 0 ? 0 : asleep;
    double lost = 1 - sum.busy_share - sum.jit_share - asleep;
    /* A worker also seems to sleep while it waits for another of its JVM's threads, whose time is
     * counted already, or while a hypervisor has its core. Idle cores show that it was neither, but
     * for the times that another program was there to fill them. */
    double filled = fmin(1, fmax(0, lost) / LOST_TO_ONE_NEIGHBOUR);
    double shown = sum.idle_share + filled * fmax(0, asleep - sum.beside_share);
    double blocked = fmin(asleep, fmax(fmax(0, sum.asleep_share - sum.beside_share), shown));
    /* A profiler mostly blocks by the clock, and a quiet machine would have been done sooner. */
    blocked *= 1 - fmax(0, lost);
    return (struct time_shares){sum.busy_share, sum.jit_share, asleep, blocked, lost, overcount};
}

static double time_spent(const struct sample *sample, struct time_shares all, const struct arm *arm,
                         bool counts_jit)
{
    /* tare does not know how many threads a user's command has, nor what its own times cover. */
    if (!arm->workload.threads || isnan(all.busy))
        return sample->seconds;
    double jit = arm->workload.threads < arm->cores ? 0 : 1;
    double asleep =
        sample->asleep_share + (all.overcount ? all.overcount * sample->paused_share : 0);
    double share = sample->busy_share + (all.asleep > 0 ? all.blocked / all.asleep * asleep : 0);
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
        shares[treatment] = costs_shares(round, side, treatment, 0);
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
