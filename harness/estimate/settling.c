#include "estimate/settling.h"

#include <math.h>

#include "estimate/interval.h"

#define SHORTEST_SPAN_SECONDS 0.19
#define SPAN_SHARE 0.2
#define QUIET_JIT_CORES 0.02
#define BUSY_JIT_CORES 0.3
#define QUIET_REFINEMENT_CORES 0.05
/* Loose, because a shared machine moves a rate by several percent on its own. */
#define FLAT_RATE_RATIO 1.1

#define MOST_PARTS 12
#define FEWEST_PARTS 3
#define TREND_ALPHA 0.01
/* A pace may change this fast, but by no more and no less than these in all. */
#define TOLERATED_CHANGE_PER_SECOND 0.03
#define LEAST_TOLERATED_CHANGE 0.015
#define MOST_TOLERATED_CHANGE 0.1

/* The latest sample at least `span` before this one, or NULL. */
static const struct warmup_sample *sample_before(const struct warmup_history *history,
                                                 const struct warmup_sample *from, double span)
{
    for (const struct warmup_sample *at = from; at && at-- > history->items;)
        if (from->seconds - at->seconds >= span)
            return at;
    return NULL;
}

static double rate_between(const struct warmup_sample *from, const struct warmup_sample *to)
{
    return (to->operations - from->operations) / (to->working_seconds - from->working_seconds);
}

/* Of the least-squares line. */
static struct estimate slope_of(const double *times, const double *values, size_t count)
{
    double time = mean_of(times, count), value = mean_of(values, count);
    double squares = 0, products = 0, misses = 0, freedom = (double)count - 2;
    for (size_t i = 0; i < count; i++) {
        squares += pow(times[i] - time, 2);
        products += (times[i] - time) * (values[i] - value);
    }
    for (size_t i = 0; i < count; i++)
        misses += pow(values[i] - value - products / squares * (times[i] - time), 2);
    return (struct estimate){products / squares, sqrt(misses / freedom / squares), freedom};
}

bool settling_is_changing(const struct warmup_history *history)
{
    if (history->count <= FEWEST_PARTS)
        return false;
    const struct warmup_sample *last = &history->items[history->count - 1], *to = last;
    double times[MOST_PARTS], log_rates[MOST_PARTS];
    size_t parts = 0;
    for (const struct warmup_sample *from;
         parts < MOST_PARTS && (parts <= FEWEST_PARTS || to->seconds > last->seconds / 2) &&
         (from = sample_before(history, to, last->seconds / 2 / MOST_PARTS));
         to = from) {
        times[parts] = (from->seconds + to->seconds) / 2;
        log_rates[parts++] = log(rate_between(from, to));
    }
    if (parts < FEWEST_PARTS)
        return false;
    double span = last->seconds - to->seconds;
    struct interval slope = interval_around(slope_of(times, log_rates, parts), TREND_ALPHA);
    double tolerated = fmin(MOST_TOLERATED_CHANGE,
                            fmax(LEAST_TOLERATED_CHANGE, TOLERATED_CHANGE_PER_SECOND * span));
    return slope.low * span > tolerated || slope.high * span < -tolerated;
}

enum settling settling_of(const struct warmup_history *history)
{
    if (!history->count)
        return UNSETTLED;
    const struct warmup_sample *last = &history->items[history->count - 1];
    double span = fmax(SHORTEST_SPAN_SECONDS, SPAN_SHARE * last->seconds);
    const struct warmup_sample *middle = sample_before(history, last, span);
    const struct warmup_sample *first = sample_before(history, middle, span);
    if (!first)
        return UNSETTLED;
    double seconds = last->seconds - middle->seconds;
    double jit_cores = (last->jit_cpu_seconds - middle->jit_cpu_seconds) / seconds;
    double refinement_cores =
        (last->refinement_cpu_seconds - middle->refinement_cpu_seconds) / seconds;
    if (jit_cores > BUSY_JIT_CORES || refinement_cores > QUIET_REFINEMENT_CORES ||
        settling_is_changing(history))
        return FAR_FROM_SETTLED;
    double change = rate_between(middle, last) / rate_between(first, middle);
    if (!(change <= FLAT_RATE_RATIO && change >= 1 / FLAT_RATE_RATIO))
        return UNSETTLED;
    return jit_cores > QUIET_JIT_CORES ? NEARLY_SETTLED : SETTLED;
}
