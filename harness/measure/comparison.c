#include "measure/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/counters.h"
#include "measure/lanes.h"
#include "measure/outcome.h"
#include "measure/pair.h"
#include "measure/pairs.h"
#include "measure/timing.h"
#include "os/os.h"

#define FIXED_COST_PAIRS 5
#define CHEAP_PUBLISH_NS (NS_PER_SECOND / 20)
#define WAIT_PER_PUBLISH_COST 20

struct comparison {
    struct trial trial;
    struct outcome outcome;
    const struct comparison_listener *listener;
    const char *folder;
    struct seating *lanes;
    struct counter_turns turns;
    int64_t began_ns, next_publish_ns;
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

static void stay_silent(void *context, const char *phase)
{
}

/* Gives whichever of "pair", "failure", "fixed_cost" and "fixed_cost_failure" came about. */
static json_t *measure_in_lane(void *context, int lane)
{
    struct comparison *comparison = context;
    struct trial *trial = &comparison->trial;
    size_t number = comparison->pairs_begun + (size_t)lane;
    enum side first = (comparison->first + lane) % SIDE_COUNT;
    char *folder = text_format("%s/pair-%03zu", comparison->folder, number + 1);
    json_t *pair = NULL, *failure = NULL, *fixed_cost = NULL, *fixed_cost_failure = NULL;
    struct error err;
    trial->seating = comparison->lanes[lane];
    trial->counters = &comparison->turns.groups[number % comparison->turns.count];
    trial->keeps_detail = !lane && !json_array_size(comparison->outcome.pairs);
    if (trial->plan->lanes > 1) {
        trial->tick = stay_silent;
        trial->random.state += number;
    }
    if (!placement_bind_process(trial->placement, getpid(), trial->seating.harness, &err))
        failure = json_pack("{so}", "reason", document_text(err.message));
    /* The empty program goes first, so that files which both write end up as the real one's. */
    if (!failure && plan_times_whole_process(trial->plan) && number < FIXED_COST_PAIRS &&
        !comparison->outcome.fixed_cost_failure)
        fixed_cost = pair_measure_fixed_cost(trial, first, folder, &fixed_cost_failure);
    if (!failure && !os_interrupted())
        pair = pair_measure(trial, first, folder, &failure);
    free(folder);
    return json_pack("{so* so* so* so*}", "pair", pair, "failure", failure, "fixed_cost",
                     fixed_cost, "fixed_cost_failure", fixed_cost_failure);
}

static void take_answer(struct comparison *comparison, const json_t *answer)
{
    struct outcome *outcome = &comparison->outcome;
    if (!outcome->failure)
        outcome->failure = json_is_null(answer)
                               ? json_pack("{ss}", "reason", "a pair's own process died")
                               : json_incref(json_object_get(answer, "failure"));
    if (!outcome->fixed_cost_failure)
        outcome->fixed_cost_failure = json_incref(json_object_get(answer, "fixed_cost_failure"));
    json_array_append(outcome->fixed_costs, json_object_get(answer, "fixed_cost"));
    json_t *pair = json_object_get(answer, "pair");
    if (!pair)
        return;
    json_array_append(outcome->pairs, pair);
    comparison->trial.exits_early |= json_object_get(pair, "ran_to_exit") != NULL;
}

static void measure_round(struct comparison *comparison)
{
    struct trial *trial = &comparison->trial;
    const json_t *pairs = comparison->outcome.pairs;
    size_t count = (size_t)trial->plan->lanes, exact = trial->plan->rule.exact_pairs;
    if (exact && count > exact - json_array_size(pairs))
        count = exact - json_array_size(pairs);
    comparison->first = next_first_side(comparison);
    json_t *answers = trial->plan->lanes > 1
                          ? lanes_run(trial, (int)count, measure_in_lane, comparison)
                          : json_pack("[o]", measure_in_lane(comparison, 0));
    comparison->pairs_begun += count;
    for (size_t i = 0; i < count; i++)
        take_answer(comparison, json_array_get(answers, i));
    json_decref(answers);
    const json_t *last =
        json_object_get(json_array_get(pairs, json_array_size(pairs) - 1), "baseline");
    timing_fit_collections(&trial->timing, trial->plan,
                           document_get_number(json_object_get(last, "readings"), "gc_count"));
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
        outcome->seconds + plan->lanes * seconds_per_pair(comparison) > plan->max_seconds)
        outcome->assessment = pairs_assess(outcome->pairs, plan, true);
}

static bool publish(struct comparison *comparison, struct error *err)
{
    int64_t cpu_before_ns = os_own_usage().cpu_ns;
    json_t *entry = outcome_describe(&comparison->outcome, comparison->trial.plan);
    bool ok = comparison->listener->update(comparison->listener->context, entry, err);
    json_decref(entry);
    int64_t cost_ns = os_own_usage().cpu_ns - cpu_before_ns;
    /* Publishing takes longer with every pair, so a long run does it less often. */
    comparison->next_publish_ns =
        cost_ns < CHEAP_PUBLISH_NS ? 0 : os_monotonic_ns() + cost_ns * WAIT_PER_PUBLISH_COST;
    return ok;
}

static bool is_over(const struct outcome *outcome)
{
    return outcome->assessment.stop || outcome->failure || outcome->interrupted;
}

bool comparison_measure(const struct comparison_plan *plan, const struct placement *placement,
                        const char *folder, uint64_t seed,
                        const struct comparison_listener *listener, struct error *err)
{
    struct comparison comparison = {
        .trial = {.plan = plan,
                  .placement = placement,
                  .random = {seed},
                  .timing = timing_initial(plan),
                  .tick = tick,
                  .tick_context = &comparison},
        .outcome = {json_array(), json_array(), json_array()},
        .lanes = memory_new((size_t)plan->lanes, sizeof(struct seating)),
        .turns = counters_take_turns(&plan->counters),
        .listener = listener,
        .folder = folder,
        .began_ns = os_monotonic_ns(),
    };
    struct outcome *outcome = &comparison.outcome;
    outcome->assessment = pairs_assess(outcome->pairs, plan, false);
    bool ok = seating_plan(placement, plan_seating_request(plan), comparison.lanes, err);
    outcome->seatings = json_array();
    for (int i = 0; ok && i < plan->lanes; i++)
        json_array_append_new(outcome->seatings,
                              seating_describe(&comparison.lanes[i], plan->policy));
    ok = ok && publish(&comparison, err);
    while (ok && !is_over(outcome)) {
        measure_round(&comparison);
        assess_pairs(&comparison);
        if (is_over(outcome) || os_monotonic_ns() >= comparison.next_publish_ns)
            ok = publish(&comparison, err);
    }
    for (int i = 0; i < plan->lanes; i++)
        seating_release(&comparison.lanes[i]);
    free(comparison.lanes);
    counters_release_turns(&comparison.turns);
    json_t *owned[] = {outcome->pairs,   outcome->set_aside,          outcome->fixed_costs,
                       outcome->failure, outcome->fixed_cost_failure, outcome->seatings};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        json_decref(owned[i]);
    return ok;
}
