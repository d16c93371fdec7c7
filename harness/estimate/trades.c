/* In each window, the log ratio of the two launches' costs is
 *
 *     their own difference + whole * [only one has the profiler] +- running * [it runs in one] +
 * noise
 *
 * Their own difference is not known, and wanders as their JITs and heaps go on changing. So it is
 * taken for a random walk, and a Kalman filter gives the least-squares fit (Harvey, Forecasting,
 * Structural Time Series Models and the Kalman Filter, 3.4). How fast it wanders is not known
 * either, so the answer is averaged over a range of speeds, each weighted by its restricted
 * likelihood. */
#include "estimate/trades.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* The variance that a second adds to the walk, over that of a second's noise. */
#define SLOWEST_WALK 1e-4
#define WALK_STEP 2.5
#define WALKS 12
/* Loading a profiler discards some compiled code, which moves a launch as this much time would. */
#define LOADING_SECONDS 5
/* What is compiled anew also makes the whole cost differ between launches: by about this on h2. It
 * is assumed, with the weight of so many pairs, until the pairs show their own scatter. */
#define ASSUMED_SPREAD_OF_WHOLE 0.004
#define WEIGHT_OF_ASSUMPTION 2

enum term {
    WHOLE,
    RUNNING,
    RATIO,
    TERMS
};

struct window {
    double terms[TERMS];
    double seconds;
    double since_seconds; /* the last window of the same launches; NaN for their first */
};

struct windows {
    struct window *items;
    size_t count;
};

bool round_was_traded(const struct round *round)
{
    const struct launch_record *record = &round->sides[SIDE_PROFILED];
    return record->sample_count &&
           record->samples[record->sample_count - 1].treatment >= TREATMENT_OFF;
}

static void add_round(struct windows *windows, const struct round *round,
                      const struct comparison_plan *plan, struct costing costing)
{
    const struct launch_record *baseline = &round->sides[SIDE_BASELINE];
    const struct launch_record *profiled = &round->sides[SIDE_PROFILED];
    double *baseline_spent = costs_spent(round, SIDE_BASELINE, plan->arms, costing);
    double *profiled_spent = costs_spent(round, SIDE_PROFILED, plan->arms, costing);
    const struct sample *last = NULL;
    for (size_t i = 0; i < profiled->sample_count && i < baseline->sample_count; i++) {
        const struct sample *own = &profiled->samples[i], *other = &baseline->samples[i];
        double ratio =
            log(profiled_spent[i] / own->operations * other->operations / baseline_spent[i]);
        if (own->treatment == TREATMENT_RUINED || !isfinite(ratio))
            continue;
        bool is_whole = own->treatment == TREATMENT_STEADY;
        bool was_loaded = last && is_whole != (last->treatment == TREATMENT_STEADY);
        windows->items = memory_grow(windows->items, windows->count, sizeof *windows->items);
        windows->items[windows->count++] = (struct window){
            {is_whole, (own->treatment == TREATMENT_ON) - (other->treatment == TREATMENT_ON),
             ratio},
            own->seconds,
            last ? own->age_seconds - last->age_seconds + was_loaded * LOADING_SECONDS : NAN};
        last = own;
    }
    free(baseline_spent);
    free(profiled_spent);
}

struct fit {
    double costs[RATIO], variances[RATIO];
    double freedom, log_likelihood;
};

static struct fit fit_with_walk(const struct windows *windows, double walk)
{
    double levels[TERMS] = {0}, sums[TERMS][TERMS] = {0}, doubt = 0, log_variances = 0, count = 0;
    for (const struct window *one = windows->items; one < windows->items + windows->count; one++) {
        bool is_first = isnan(one->since_seconds);
        doubt += is_first ? 0 : walk * one->since_seconds;
        double variance = doubt + 1 / one->seconds, gain = is_first ? 1 : doubt / variance;
        double surprises[TERMS];
        for (int k = 0; k < TERMS; k++) {
            surprises[k] = one->terms[k] - levels[k];
            levels[k] += gain * surprises[k];
        }
        doubt = gain / one->seconds;
        for (int k = 0; !is_first && k < TERMS * TERMS; k++)
            sums[k / TERMS][k % TERMS] += surprises[k / TERMS] * surprises[k % TERMS] / variance;
        log_variances += is_first ? 0 : log(variance);
        count += !is_first;
    }
    bool has_whole = sums[WHOLE][WHOLE] > 0;
    double whole = has_whole ? sums[WHOLE][WHOLE] : 1, running = sums[RUNNING][RUNNING];
    double both = sums[WHOLE][RUNNING], determinant = whole * running - both * both;
    struct fit fit = {{(running * sums[WHOLE][RATIO] - both * sums[RUNNING][RATIO]) / determinant,
                       (whole * sums[RUNNING][RATIO] - both * sums[WHOLE][RATIO]) / determinant},
                      .freedom = count - 1 - has_whole};
    double noise = fmax(1e-18, sums[RATIO][RATIO] - fit.costs[WHOLE] * sums[WHOLE][RATIO] -
                                   fit.costs[RUNNING] * sums[RUNNING][RATIO]) /
                   fit.freedom;
    fit.variances[WHOLE] = has_whole ? noise * running / determinant : NAN;
    fit.variances[RUNNING] = noise * whole / determinant;
    fit.log_likelihood = -(log_variances + log(determinant) + fit.freedom * log(noise)) / 2;
    return fit;
}

static struct estimate average(const struct fit fits[WALKS], enum term term)
{
    double best = -INFINITY, weights = 0, mean = 0, squares = 0;
    for (int i = 0; i < WALKS; i++)
        best = fmax(best, fits[i].log_likelihood);
    for (int i = 0; i < WALKS; i++) {
        double weight = exp(fits[i].log_likelihood - best), cost = fits[i].costs[term];
        weights += weight;
        mean += weight * cost;
        squares += weight * (cost * cost + fits[i].variances[term]);
    }
    double error = sqrt(squares / weights - pow(mean / weights, 2));
    /* The speed of the walk takes some freedom too. */
    return isfinite(error) && fits->freedom >= 2
               ? (struct estimate){mean / weights, error, fits->freedom / 2}
               : (struct estimate){NAN, NAN, 1};
}

static struct traded_costs fit_rounds(const struct round *rounds, size_t count,
                                      const struct comparison_plan *plan, struct costing costing)
{
    struct windows windows = {0};
    for (size_t i = 0; i < count; i++)
        if (round_was_traded(&rounds[i]))
            add_round(&windows, &rounds[i], plan, costing);
    struct fit fits[WALKS];
    for (int i = 0; i < WALKS; i++)
        fits[i] = fit_with_walk(&windows, SLOWEST_WALK * pow(WALK_STEP, i));
    free(windows.items);
    return (struct traded_costs){average(fits, WHOLE), average(fits, RUNNING)};
}

/* A cost may itself differ from launch to launch, which no one pair of launches shows. */
static void allow_for_launches(struct estimate *all, double squares, double count, double assumed)
{
    double expected = count * pow(all->error, 2) + pow(assumed, 2);
    double variance =
        (WEIGHT_OF_ASSUMPTION * expected + squares) / (WEIGHT_OF_ASSUMPTION + count - 1);
    all->error = fmax(all->error, sqrt(variance / count));
}

struct traded_costs trades_estimate(const struct round *rounds, size_t count,
                                    const struct comparison_plan *plan, struct costing costing)
{
    struct traded_costs all = fit_rounds(rounds, count, plan, costing);
    double whole_squares = 0, running_squares = 0, traded = 0;
    for (size_t i = 0; i < count; i++) {
        if (!round_was_traded(&rounds[i]))
            continue;
        struct traded_costs own = count == 1 ? all : fit_rounds(&rounds[i], 1, plan, costing);
        whole_squares += pow(own.whole.mean - all.whole.mean, 2);
        running_squares += pow(own.running.mean - all.running.mean, 2);
        traded++;
    }
    allow_for_launches(&all.whole, whole_squares, traded, ASSUMED_SPREAD_OF_WHOLE);
    allow_for_launches(&all.running, running_squares, traded, 0);
    return all;
}
