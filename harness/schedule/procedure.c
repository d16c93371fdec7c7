#include "schedule/procedure.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "estimate/next_step.h"
#include "estimate/timing.h"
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
    return (struct round_order){
        .plan = procedure->plan,
        .number = procedure->rounds_begun,
        .first = procedure->first,
        .timing = outcome->timing,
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

static void take_answer(struct procedure *procedure, struct round_answer *answer)
{
    struct outcome *outcome = &procedure->outcome;
    keep_first_failure(&outcome->failure, &answer->failure);
    keep_first_failure(&outcome->fixed_cost_failure, &answer->fixed_cost_failure);
    if (!isnan(answer->fixed_cost_seconds)) {
        outcome->fixed_costs_seconds =
            memory_grow(outcome->fixed_costs_seconds, outcome->fixed_cost_count, sizeof(double));
        outcome->fixed_costs_seconds[outcome->fixed_cost_count++] = answer->fixed_cost_seconds;
    }
    procedure->runs_to_exit |= answer->rounds.count && answer->rounds.items->ran_to_exit;
    rounds_move(&outcome->rounds, &answer->rounds);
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
    for (size_t i = 0; i < count; i++)
        take_answer(procedure, &answers[i]);
    free(orders);
    free(answers);
    procedure->outcome.seconds = seconds_spent(procedure);
    procedure->outcome.interrupted = launch_interrupted();
}

static void take_next_step(struct outcome *outcome, const struct comparison_plan *plan)
{
    struct next_step next = next_step_after(outcome, plan);
    outcome->assessment = next.assessment;
    outcome->timing = next.timing;
    outcome->interrupted &= !next.assessment.stop;
    if (!next.start_over_because)
        return;
    outcome->lengthened_because = next.start_over_because;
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
        plan, hooks, {.timing = timing_initial(plan)}, {seed}, launch_clock_ns()};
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
