#include "measure/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/units.h"
#include "measure/outcome.h"
#include "measure/pair.h"
#include "measure/pairs.h"
#include "measure/timing.h"

#define FIXED_COST_PAIRS 5

struct comparison {
    struct trial trial;
    struct outcome outcome;
    const struct comparison_listener *listener;
    const char *folder;
    int64_t began_ns;
    double seconds_set_aside;
    size_t pairs_begun;
    enum side first;
};

static double seconds_spent(const struct comparison *comparison)
{
    return (double)(os_monotonic_ns() - comparison->began_ns) / NS_PER_SECOND;
}

static double seconds_per_pair(const struct comparison *comparison)
{
    const struct outcome *outcome = &comparison->outcome;
    size_t count = json_array_size(outcome->pairs);
    return count ? (outcome->seconds - comparison->seconds_set_aside) / (double)count : NAN;
}

static void tick(void *context, const char *phase)
{
    const struct comparison *comparison = context;
    const struct comparison_plan *plan = comparison->trial.plan;
    double total = plan->rule.exact_pairs
                       ? seconds_per_pair(comparison) * (double)plan->rule.exact_pairs
                       : plan->max_seconds;
    comparison->listener->tick(
        comparison->listener->context,
        &(struct comparison_progress){phase, json_array_size(comparison->outcome.pairs) + 1,
                                      total - seconds_spent(comparison)});
}

/* Random, but each side goes first once in every two pairs. */
static enum side next_first_side(struct comparison *comparison)
{
    bool profiled_first = comparison->pairs_begun % 2 == 0
                              ? random_below(&comparison->trial.random, 2)
                              : comparison->first == SIDE_BASELINE;
    return profiled_first ? SIDE_PROFILED : SIDE_BASELINE;
}

static void measure_pair(struct comparison *comparison)
{
    struct trial *trial = &comparison->trial;
    struct outcome *outcome = &comparison->outcome;
    comparison->first = next_first_side(comparison);
    char *folder = text_format("%s/pair-%03zu", comparison->folder, ++comparison->pairs_begun);
    /* The empty program goes first, so that files which both write end up as the real one's. */
    if (plan_times_whole_process(trial->plan) && comparison->pairs_begun <= FIXED_COST_PAIRS &&
        !outcome->fixed_cost_failure)
        json_array_append_new(outcome->fixed_costs,
                              pair_measure_fixed_cost(trial, comparison->first, folder,
                                                      &outcome->fixed_cost_failure));
    json_t *pair =
        os_interrupted() ? NULL : pair_measure(trial, comparison->first, folder, &outcome->failure);
    if (pair) {
        json_array_append_new(outcome->pairs, pair);
        const json_t *readings = json_object_get(json_object_get(pair, "baseline"), "readings");
        timing_fit_collections(&trial->timing, trial->plan,
                               document_get_number(readings, "gc_count"));
    }
    free(folder);
}

static const char *doubt_about_warmup(const struct outcome *outcome,
                                      const struct comparison_plan *plan)
{
    if (pairs_look_unsettled(outcome->pairs, plan))
        return "pairs disagreed far more than their windows explain";
    bool adds_something = plan->profilers[SIDE_PROFILED].adds_something;
    if (adds_something && outcome->assessment.verdict == VERDICT_FASTER &&
        json_array_size(outcome->pairs) >= FEWEST_PAIRS_TO_STOP_EARLY)
        return "the profiled side came out faster";
    return NULL;
}

static void reconsider_warmup(struct comparison *comparison)
{
    const struct comparison_plan *plan = comparison->trial.plan;
    struct outcome *outcome = &comparison->outcome;
    if (outcome->lengthened_because || plan_times_whole_process(plan) ||
        comparison->trial.exits_early)
        return;
    const char *doubt = doubt_about_warmup(outcome, plan);
    double warmup = pairs_mean(outcome->pairs, "warmup_seconds");
    double other =
        seconds_per_pair(comparison) - warmup * (plan->schedule == SCHEDULE_DUET ? 1 : 2);
    if (!doubt || !timing_lengthen_warmup(&comparison->trial.timing, plan, warmup, other,
                                          plan->max_seconds - outcome->seconds))
        return;
    outcome->lengthened_because = doubt;
    json_array_extend(outcome->set_aside, outcome->pairs);
    json_array_clear(outcome->pairs);
    comparison->seconds_set_aside = outcome->seconds;
    outcome->assessment = pairs_assess(outcome->pairs, plan, false);
}

static void assess_pairs(struct comparison *comparison)
{
    const struct comparison_plan *plan = comparison->trial.plan;
    struct outcome *outcome = &comparison->outcome;
    outcome->seconds = seconds_spent(comparison);
    outcome->assessment = pairs_assess(outcome->pairs, plan, false);
    if (outcome->failure)
        return;
    if (!os_interrupted())
        reconsider_warmup(comparison);
    if (outcome->assessment.stop)
        return;
    outcome->interrupted = os_interrupted();
    if (!outcome->interrupted && json_array_size(outcome->pairs) >= FEWEST_PAIRS &&
        outcome->seconds + seconds_per_pair(comparison) > plan->max_seconds)
        outcome->assessment = pairs_assess(outcome->pairs, plan, true);
}

static bool publish(const struct comparison *comparison, struct error *err)
{
    json_t *entry = outcome_describe(&comparison->outcome, comparison->trial.plan);
    bool ok = comparison->listener->update(comparison->listener->context, entry, err);
    json_decref(entry);
    return ok;
}

static bool take_seats(struct trial *trial, struct error *err)
{
    if (trial->plan->schedule != SCHEDULE_DUET)
        placement_seat_alone(trial->placement, trial->plan->cores, &trial->seating);
    else if (!placement_seat_duet(trial->placement, trial->plan->cores, &trial->seating, err))
        return false;
    return placement_bind_process(trial->placement, getpid(), trial->seating.harness, err);
}

bool comparison_measure(const struct comparison_plan *plan, const struct placement *placement,
                        const char *folder, uint64_t seed,
                        const struct comparison_listener *listener, struct error *err)
{
    struct comparison comparison = {
        .trial = {plan,
                  placement,
                  {{NULL}, NULL},
                  {seed},
                  timing_initial(plan),
                  false,
                  tick,
                  &comparison},
        .outcome = {json_array(), json_array(), json_array()},
        .listener = listener,
        .folder = folder,
        .began_ns = os_monotonic_ns(),
    };
    struct outcome *outcome = &comparison.outcome;
    outcome->assessment = pairs_assess(outcome->pairs, plan, false);
    bool ok = take_seats(&comparison.trial, err) && publish(&comparison, err);
    while (ok && !outcome->assessment.stop && !outcome->failure && !outcome->interrupted) {
        measure_pair(&comparison);
        assess_pairs(&comparison);
        ok = publish(&comparison, err);
    }
    seating_release(&comparison.trial.seating);
    json_t *owned[] = {outcome->pairs, outcome->set_aside, outcome->fixed_costs, outcome->failure,
                       outcome->fixed_cost_failure};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        json_decref(owned[i]);
    return ok;
}
