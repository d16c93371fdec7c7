#include "estimate/pilot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "estimate/costs.h"
#include "estimate/interval.h"
#include "estimate/time_shares.h"

#define WATCH_SECONDS 11
#define WATCH_SHARE_OF_TIME 0.1
#define LONGEST_WATCH_SHARE_OF_TIME 0.25
#define FEWEST_WINDOWS 9
/* A burst stands this many robust deviations above the median, and takes this much of a window. */
#define BURST_DEVIATIONS 6
#define SMALLEST_BURST_SHARE 0.02
#define DEVIATIONS_PER_MEDIAN_MISS 1.48
/* One that came at some age must be back by this many times that age, if it comes in periods. */
#define RETURN_BY 2.2
#define AFTER_BURST_SECONDS 0.5
#define CHANGE_ALPHA 0.002
#define KEPT_BUSY_JIT_SHARE 0.005

bool pilot_is_needed(const struct comparison_plan *plan)
{
    const struct workload *workload = &plan->arms->workload;
    /* Other programs show their progress too seldom for its short windows. */
    bool is_seen_at_once = (!workload->command.count && !workload->load.count) ||
                           strcmp(workload->driver, "http") == 0;
    return plan->arms[SIDE_PROFILED].profiler.is_unknown && isnan(plan->window_seconds) &&
           is_seen_at_once;
}

double pilot_first_span_seconds(const struct comparison_plan *plan, double age_seconds)
{
    return age_seconds + fmin(WATCH_SECONDS, WATCH_SHARE_OF_TIME * plan->max_seconds);
}

static bool has_baseline(const struct round *round)
{
    return round->sides[SIDE_BASELINE].sample_count == round->sides[SIDE_PROFILED].sample_count;
}

static bool keeps_jit_busy(const struct round *round)
{
    double own = time_shares_of_late_jit(&round->sides[SIDE_PROFILED], TREATMENT_PILOT);
    double other = time_shares_of_late_jit(&round->sides[SIDE_BASELINE], TREATMENT_PILOT);
    return has_baseline(round) && own > 3 * other + KEPT_BUSY_JIT_SHARE;
}

/* The share by which each window's pace lies below the usual one. The caller frees them. */
static double *shortfalls_of(const struct round *round, const struct comparison_plan *plan,
                             struct costing costing)
{
    const struct launch_record *own = &round->sides[SIDE_PROFILED],
                               *other = &round->sides[SIDE_BASELINE];
    double *paces = costs_spent(round, SIDE_PROFILED, &plan->arms[SIDE_PROFILED], costing);
    double *spare = costs_spent(round, has_baseline(round) ? SIDE_BASELINE : SIDE_PROFILED,
                                plan->arms, costing);
    for (size_t i = 0; i < own->sample_count; i++) {
        paces[i] = own->samples[i].operations / paces[i];
        paces[i] *= has_baseline(round) ? spare[i] / other->samples[i].operations : 1;
        spare[i] = isfinite(paces[i]) ? paces[i] : 0;
    }
    double usual = median_of(spare, own->sample_count);
    for (size_t i = 0; i < own->sample_count; i++)
        paces[i] = isfinite(paces[i] / usual) ? 1 - paces[i] / usual : 0;
    free(spare);
    return paces;
}

struct bursts {
    size_t count;
    double first_seconds, last_seconds; /* the ages at which they began */
    double end_seconds, cost_seconds;   /* of the last, and of all */
};

static struct bursts find_bursts(const struct launch_record *record, const double *shortfalls)
{
    double *misses = memory_new(record->sample_count, sizeof *misses);
    for (size_t i = 0; i < record->sample_count; i++)
        misses[i] = fabs(shortfalls[i]);
    double limit = fmax(SMALLEST_BURST_SHARE, BURST_DEVIATIONS * DEVIATIONS_PER_MEDIAN_MISS *
                                                  median_of(misses, record->sample_count));
    free(misses);
    struct bursts bursts = {0};
    for (size_t i = 0; i < record->sample_count; i++) {
        const struct sample *sample = &record->samples[i];
        if (shortfalls[i] <= limit)
            continue;
        if (i == 0 || shortfalls[i - 1] <= limit) {
            bursts.last_seconds = sample->age_seconds;
            bursts.first_seconds = bursts.count++ ? bursts.first_seconds : sample->age_seconds;
        }
        bursts.end_seconds = sample->age_seconds;
        bursts.cost_seconds += shortfalls[i] * sample->seconds;
    }
    return bursts;
}

/* The age from which the cost is as in the last third; 0 if it was so from the start. */
static double age_of_level(const struct launch_record *record, const double *shortfalls,
                           double precision)
{
    size_t third = record->sample_count / 3;
    struct interval last = interval_of_mean(shortfalls + 2 * third, third, CHANGE_ALPHA);
    for (size_t part = 2; part-- > 0;) {
        struct interval change = interval_of_difference(
            last, interval_of_mean(shortfalls + part * third, third, CHANGE_ALPHA));
        if ((change.low > 0 || change.high < 0) && fabs(change.estimate) > precision / 3)
            return record->samples[(part + 1) * third].age_seconds;
    }
    return 0;
}

struct pilot_finding pilot_examine(const struct round *round, const struct comparison_plan *plan)
{
    const struct launch_record *record = &round->sides[SIDE_PROFILED];
    struct pilot_finding found = {0};
    if (record->sample_count < FEWEST_WINDOWS)
        return found;
    found.pilot.keeps_jit_busy = keeps_jit_busy(round);
    double *shortfalls =
        shortfalls_of(round, plan, (struct costing){plan->metric, found.pilot.keeps_jit_busy});
    double age = record->samples[record->sample_count - 1].age_seconds;
    struct bursts bursts = find_bursts(record, shortfalls);
    /* Alone, a launch's own pace moves with the machine's. */
    if (has_baseline(round))
        found.pilot.warmup_seconds = age_of_level(record, shortfalls, plan->precision);
    free(shortfalls);
    if (bursts.cost_seconds < plan->precision / 3 * age)
        return found;

    double period = bursts.count == 1
                        ? bursts.first_seconds
                        : (bursts.last_seconds - bursts.first_seconds) / (double)(bursts.count - 1);
    double due_by = bursts.last_seconds + (RETURN_BY - 1) * period;
    if (age > due_by)
        found.pilot.warmup_seconds =
            fmax(found.pilot.warmup_seconds, bursts.end_seconds + AFTER_BURST_SECONDS);
    else
        found.pilot.period_seconds = period;
    if (bursts.count == 1)
        found.watch_until_seconds = fmin(due_by, LONGEST_WATCH_SHARE_OF_TIME * plan->max_seconds);
    return found;
}
