#include "schedule/procedure.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "estimate/next_step.h"
#include "estimate/pilot.h"
#include "launch/launch.h"

#define FIXED_COST_ROUNDS 5

struct procedure {
    const struct comparison_plan *plan;
    const struct procedure_hooks *hooks;
    struct outcome outcome;
    struct random random;
    int64_t began_ns;
    size_t rounds_begun;
    enum side first;
    bool runs_to_exit;
};

static double seconds_spent(const struct procedure *procedure)
{
    return (double)(launch_clock_ns() - procedure->began_ns) / NS_PER_SECOND;
}

static void tick(void *context, const char *phase)
{
    const struct procedure *procedure = context;
    const struct comparison_plan *plan = procedure->plan;
    double total = plan->exact_pairs ? seconds_per_round(&procedure->outcome) * plan->exact_pairs
                                     : plan->max_seconds;
    procedure->hooks->tick(procedure->hooks->context,
                           &(struct procedure_progress){phase, procedure->outcome.rounds.count + 1,
                                                        total - seconds_spent(procedure)});
}

static struct round_order next_order(struct procedure *procedure, bool is_first_lane)
{
    const struct outcome *outcome = &procedure->outcome;
    /* Random, but each side goes first once in every two rounds. */
    procedure->first = procedure->rounds_begun++ % SIDE_COUNT
                           ? (procedure->first + 1) % SIDE_COUNT
                           : (enum side)random_below(&procedure->random, SIDE_COUNT);
    /* In a sequence, what the pilot finds then holds for the baseline too. */
    bool has_pilot = !outcome->rounds.count && pilot_is_needed(procedure->plan);
    if (has_pilot && is_first_lane)
        procedure->first = SIDE_PROFILED;
    return (struct round_order){
        .plan = procedure->plan,
        .number = procedure->rounds_begun,
        .first = procedure->first,
        .method = outcome->method,
        .seconds_left = procedure->plan->max_seconds - outcome->seconds,
        .has_pilot = has_pilot,
        .random = {random_next(&procedure->random)},
        .keeps_detail = is_first_lane && !outcome->rounds.count,
        .runs_to_exit = procedure->runs_to_exit,
        .wants_fixed_cost = procedure->plan->times_whole_process &&
                            procedure->rounds_begun <= FIXED_COST_ROUNDS &&
                            !outcome->fixed_cost_failure.reason,
        .tick = tick,
        .tick_context = procedure,
    };
}

static void keep_first_failure(struct failure *kept, struct failure *failure)
{
    if (kept->reason)
        return;
    *kept = *failure;
    *failure = (struct failure){0};
}

static void set_aside_suspended(struct round_answer *answer)
{
    struct round round = {0};
    codec_blank(&round_shape, &round);
    round.set_aside_because = text_format("tare was suspended for %s during it",
                                          units_seconds(answer->suspended_seconds).text);
    rounds_add(&answer->rounds, &round);
}

static void take_answer(struct procedure *procedure, struct round_answer *answer)
{
    struct outcome *outcome = &procedure->outcome;
    if (answer->suspended_seconds > 0)
        set_aside_suspended(answer);
    keep_first_failure(&outcome->failure, &answer->failure);
    keep_first_failure(&outcome->fixed_cost_failure, &answer->fixed_cost_failure);
    if (!isnan(answer->fixed_cost_seconds)) {
        outcome->fixed_costs_seconds =
            memory_grow(outcome->fixed_costs_seconds, outcome->fixed_cost_count, sizeof(double));
        outcome->fixed_costs_seconds[outcome->fixed_cost_count++] = answer->fixed_cost_seconds;
    }
    procedure->runs_to_exit |= answer->rounds.count && answer->rounds.items->ran_to_exit;
    bool counts = answer->rounds.count && !answer->rounds.items->set_aside_because;
    rounds_move(counts ? &outcome->rounds : &outcome->set_aside, &answer->rounds);
    codec_release(&round_answer_shape, answer);
}

static void measure_more(struct procedure *procedure)
{
    const struct comparison_plan *plan = procedure->plan;
    size_t count = (size_t)plan->lanes;
    size_t left = (size_t)plan->exact_pairs - procedure->outcome.rounds.count;
    count = plan->exact_pairs && left < count ? left : count;
    struct round_order *orders = memory_new(count, sizeof *orders);
    struct round_answer *answers = memory_new(count, sizeof *answers);
    for (size_t i = 0; i < count; i++)
        orders[i] = next_order(procedure, i == 0);
    procedure->hooks->measure(procedure->hooks->context, orders, count, answers);
    procedure->began_ns += (int64_t)(answers->suspended_seconds * NS_PER_SECOND);
    size_t counted_before = procedure->outcome.rounds.count;
    double seconds_before = procedure->outcome.seconds;
    for (size_t i = 0; i < count; i++)
        take_answer(procedure, &answers[i]);
    free(orders);
    free(answers);
    procedure->outcome.seconds = seconds_spent(procedure);
    if (procedure->outcome.rounds.count == counted_before)
        procedure->outcome.seconds_set_aside += procedure->outcome.seconds - seconds_before;
    procedure->outcome.interrupted = launch_interrupted();
}

static void take_next_step(struct outcome *outcome, const struct comparison_plan *plan)
{
    struct next_step next = next_step_after(outcome, plan);
    outcome->assessment = next.assessment;
    outcome->method = next.method;
    outcome->interrupted &= !next.assessment.stop;
    if (!next.start_over_because)
        return;
    for (size_t i = 0; i < outcome->rounds.count; i++)
        outcome->rounds.items[i].set_aside_because = text_copy(next.start_over_because);
    codec_release(&failure_shape, &outcome->failure);
    outcome->seconds_set_aside = outcome->seconds;
    rounds_move(&outcome->set_aside, &outcome->rounds);
}

bool procedure_is_over(const struct outcome *outcome)
{
    return outcome->assessment.stop || outcome->failure.reason || outcome->interrupted;
}

bool procedure_run(const struct comparison_plan *plan, uint64_t seed,
                   const struct procedure_hooks *hooks, struct error *err)
{
    struct procedure procedure = {
        plan, hooks, {.method = next_step_first_method(plan)}, {seed}, launch_clock_ns()};
    struct outcome *outcome = &procedure.outcome;
    bool ok;
    for (;; measure_more(&procedure)) {
        take_next_step(outcome, plan);
        ok = hooks->publish(hooks->context, outcome, err);
        if (!ok || procedure_is_over(outcome))
            break;
    }
    rounds_release(&outcome->rounds);
    rounds_release(&outcome->set_aside);
    codec_release(&failure_shape, &outcome->failure);
    codec_release(&failure_shape, &outcome->fixed_cost_failure);
    free(outcome->fixed_costs_seconds);
    return ok;
}
