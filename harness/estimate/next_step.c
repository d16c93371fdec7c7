#include "estimate/next_step.h"

#include <math.h>
#include <string.h>

#include "estimate/answer.h"
#include "estimate/overhead.h"
#include "estimate/timing.h"
#include "estimate/trades.h"

/* A shorter command meets about the same machine twice anyway. */
#define SHORTEST_COMMAND_FOR_TURNS_SECONDS 0.5
/* A sleep goes on while a JVM is stopped, so turns would shorten a command that waits. */
#define FEWEST_BUSY_CORES_FOR_TURNS 0.85
#define SHORTEST_TRADING_SECONDS 15
/* Standard errors in the half-width of an interval that has many rounds. */
#define ERRORS_IN_A_HALF_WIDTH 2.3

static double pilot_seconds(const struct rounds *rounds)
{
    return rounds->count && !isnan(rounds->items->pilot.seconds) ? rounds->items->pilot.seconds : 0;
}

double seconds_per_round(const struct outcome *outcome)
{
    size_t count = outcome->rounds.count;
    double seconds =
        outcome->seconds - outcome->seconds_set_aside - pilot_seconds(&outcome->rounds);
    return count ? seconds / (double)count : NAN;
}

struct method next_step_first_method(const struct comparison_plan *plan)
{
    return (struct method){plan->schedule, NULL, plan->trade != TRADE_OFF, timing_initial(plan)};
}

/* NULL if it can take them. It does not look at the ratio. */
static const char *why_no_turns(const struct round *round)
{
    for (const struct launch_record *side = round->sides; side < round->sides + SIDE_COUNT;
         side++) {
        if (side->shared_file)
            return "the command writes to a file, over which two copies could fight";
        if (side->window_seconds < SHORTEST_COMMAND_FOR_TURNS_SECONDS)
            return "the command is too short to gain from turns";
        if (side->samples->cpu_seconds < FEWEST_BUSY_CORES_FOR_TURNS * side->window_seconds)
            return "the command waits, and its waits would go on between its turns";
    }
    return NULL;
}

/* Gives why to start over, or NULL. */
static const char *reconsider_turns(struct method *method, const struct outcome *outcome)
{
    if (method->schedule == SCHEDULE_TURNS && outcome->failure.reason) {
        method->schedule = SCHEDULE_SEQUENTIAL;
        method->schedule_reason = "two copies of the command could not run at once";
        return "it took turns, which a later pair could not";
    }
    if (method->schedule_reason || !outcome->rounds.count || outcome->failure.reason)
        return NULL;
    method->schedule_reason = why_no_turns(outcome->rounds.items);
    if (method->schedule_reason)
        return NULL;
    method->schedule = SCHEDULE_TURNS;
    method->schedule_reason = "the command keeps its cores busy, and wrote no file of its own";
    return "it ran in sequence, to see whether the command can take turns";
}

static bool has_finished_trading(const struct rounds *set_aside)
{
    for (const struct round *round = set_aside->items; round < set_aside->items + set_aside->count;
         round++)
        if (round_was_traded(round) || strcmp(round->set_aside_because, TRADING_IS_NO_SOONER) == 0)
            return true;
    return false;
}

static void fit_timing(struct timing *timing, const struct outcome *outcome,
                       const struct comparison_plan *plan)
{
    const struct rounds *rounds = &outcome->rounds;
    const struct round *last = &rounds->items[rounds->count - 1];
    if (plan->times_whole_process || last->ran_to_exit)
        return;
    for (size_t i = 0; i < rounds->count && i < (size_t)plan->lanes; i++)
        timing_take_pilot(timing, plan, &rounds->items[i].pilot);
    timing_fit_collections(timing, plan,
                           readings_value(&last->sides[SIDE_BASELINE].readings, "gc_count"));
    timing_fit_variances(timing, plan, rounds, seconds_per_round(outcome));
}

static bool is_out_of_time(const struct outcome *outcome, const struct method *method,
                           const struct comparison_plan *plan)
{
    const struct rounds *rounds = &outcome->rounds;
    double left = plan->max_seconds - outcome->seconds;
    if (method->trades)
        return left < column_mean(COLUMN(rounds, warmup_seconds)) + SHORTEST_TRADING_SECONDS;
    double windows = plan->times_whole_process
                         ? 0
                         : method->timing.window_seconds -
                               column_mean(COLUMN(rounds, sides[SIDE_PROFILED].window_seconds));
    return rounds->count >= FEWEST_PAIRS &&
           left < plan->lanes * seconds_per_round(outcome) +
                      fmax(0, windows) * timing_groups_per_round(plan);
}

struct next_step next_step_after(const struct outcome *outcome, const struct comparison_plan *plan)
{
    const struct rounds *rounds = &outcome->rounds;
    struct next_step next = {answer_overall(rounds, plan, false), outcome->method};
    next.method.trades &= !has_finished_trading(&outcome->set_aside);
    if (plan->tries_turns && !outcome->interrupted &&
        (next.start_over_because = reconsider_turns(&next.method, outcome)))
        next.assessment = answer_overall(&(struct rounds){0}, plan, false);
    if (next.start_over_because || !rounds->count || outcome->failure.reason ||
        outcome->interrupted)
        return next;
    if (!next.method.trades)
        fit_timing(&next.method.timing, outcome, plan);
    if (!next.assessment.stop && is_out_of_time(outcome, &next.method, plan))
        next.assessment = answer_overall(rounds, plan, true);
    return next;
}

struct interval next_step_forecast(const struct outcome *outcome,
                                   const struct comparison_plan *plan)
{
    const struct assessment *now = &outcome->assessment;
    const struct budget *budget = plan_find_budget(plan, plan->judged_reading);
    double wanted = budget && now->budget == BUDGET_UNDECIDED
                        ? fabs(log1p(now->overhead.estimate) - log1p(budget->limit))
                        : plan->precision;
    bool awaits_another_reading =
        now->budget == BUDGET_UNDECIDED &&
        judge_budget(now->overhead, budget ? budget->limit : NAN) != BUDGET_UNDECIDED;
    if (!(now->error > 0) || now->freedom < 2 || awaits_another_reading)
        return NO_INTERVAL;
    double each = seconds_per_round(outcome), timed = each * (double)outcome->rounds.count;
    double once = outcome->seconds - timed,
           least = outcome->method.trades ? 0 : each * FEWEST_PAIRS_TO_STOP_EARLY;
    double needed = timed * pow(ERRORS_IN_A_HALF_WIDTH * now->error / wanted, 2);
    struct interval spread = interval_of_spread(now->freedom);
    return (struct interval){once + fmax(least, needed),
                             once + fmax(least, needed * pow(spread.low, 2)),
                             once + fmax(least, needed * pow(spread.high, 2))};
}
