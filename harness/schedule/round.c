#include "schedule/round.h"

#include <math.h>

#include "base/memory.h"
#include "estimate/costs.h"
#include "estimate/timing.h"
#include "schedule/pilot.h"
#include "schedule/schedule.h"
#include "schedule/trading.h"
#include "schedule/warmup.h"
#include "schedule/window.h"

struct attempt {
    struct round_order *order;
    enum task task;
    struct round round;
    struct member members[SIDE_COUNT]; /* in the order of their launch */
    struct warmup warmup;              /* the longest of them, and settled only if all were */
    struct core_use cores;
    int changing; /* launches whose pace still did */
};

static const struct member *member_of(const struct attempt *attempt, enum side side)
{
    return &attempt->members[side != attempt->order->first];
}

static bool time_lives(struct attempt *attempt, struct group *group, struct error *err)
{
    if (!group_await_exits(group, attempt->task == TASK_EMPTY ? "empty program" : "timing", err))
        return false;
    FOR_EACH_MEMBER (member, group) {
        if (!launch_mark_life(member->launch, &member->opened, &member->closed, &member->history,
                              err))
            return false;
        window_add_plain_sample(member);
        attempt->warmup.seconds = fmax(attempt->warmup.seconds, member->opened.steps.timed_seconds);
    }
    return true;
}

static bool time_trades(struct attempt *attempt, struct group *group, struct error *err)
{
    const struct round_order *order = attempt->order;
    double seconds =
        timing_trading_seconds(order->plan, order->seconds_left, attempt->warmup.seconds);
    if (seconds == 0) {
        attempt->round.set_aside_because = text_copy(TRADING_IS_NO_SOONER);
        return true;
    }
    if (!order->plan->arms[SIDE_PROFILED].profiler.switching.loads_late)
        attempt->round.set_aside_because = text_copy("it gave only the running cost");
    return trading_time(group, (struct member *)member_of(attempt, SIDE_PROFILED), seconds,
                        &attempt->cores, err);
}

static bool time_steady_state(struct attempt *attempt, struct group *group, struct error *err)
{
    struct round_order *order = attempt->order;
    struct warmup warmup, *all = &attempt->warmup;
    if (!warm_up(group, all->operations, &warmup, err))
        return false;
    *all =
        (struct warmup){fmax(all->seconds, warmup.seconds), all->settled && warmup.settled,
                        all->is_far_from_settled || warmup.is_far_from_settled, warmup.operations};
    FOR_EACH_MEMBER (member, group)
        launch_probe_warm(member->launch);
    group->is_timing = true;
    bool watches = order->has_pilot && isnan(attempt->round.pilot.seconds);
    return (order->method.trades ? time_trades(attempt, group, err)
                                 : (!watches || pilot_watch(group, &attempt->round, err)) &&
                                       windows_time(group, order->method.timing.window_seconds,
                                                    &attempt->cores, err)) &&
           windows_end_work(group, err);
}

static bool run_group(struct attempt *attempt, struct member *members, size_t count,
                      struct error *err)
{
    struct round_order *order = attempt->order;
    for (struct member *member = members; member < members + count; member++) {
        enum side side = (enum side)(member->record - attempt->round.sides);
        member->launch = launch_create(&(struct launch_order){
            order->plan, side, member->arm, attempt->task, order->method.trades, order->folder,
            order->seats, order->counters, order->keeps_detail});
    }
    struct group group;
    bool ok = group_open(&group, order, members, count, attempt->task != TASK_STEADY, err) &&
              (attempt->task == TASK_STEADY ? time_steady_state(attempt, &group, err)
                                            : time_lives(attempt, &group, err));
    /* Evidence is read at once, before another launch can write to the same file. */
    FOR_EACH_MEMBER (member, &group) {
        attempt->changing += ok && settling_is_changing(&member->history);
        ok = ok &&
             (attempt->task == TASK_EMPTY || attempt->round.set_aside_because ||
              launch_record(member->launch, member->opened, member->closed, member->record, err));
    }
    group_close(&group);
    return ok;
}

/* On failure it sets `failure`, unless tare was interrupted. End the attempt in either case. */
static bool make_attempt(struct attempt *attempt, struct round_order *order, enum task task,
                         struct failure *failure)
{
    *attempt = (struct attempt){order, task, .warmup.settled = true};
    codec_blank(&round_shape, &attempt->round);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        size_t side = (order->first + i) % SIDE_COUNT;
        attempt->members[i] =
            (struct member){.arm = &order->plan->arms[order->method.trades ? SIDE_PROFILED : side],
                            .record = &attempt->round.sides[side]};
    }
    struct error err;
    size_t at_once = schedule_of(order)->launches_together ? SIDE_COUNT : 1;
    bool ok = true;
    for (size_t i = 0; ok && i < SIDE_COUNT; i += at_once)
        ok = run_group(attempt, &attempt->members[i], at_once, &err);
    if (ok || launch_interrupted() || order->suspended_seconds > 0)
        return ok;
    for (int side = 0; side < SIDE_COUNT && !failure->reason; side++) {
        const struct launch *launch = member_of(attempt, side)->launch;
        if (launch && launch_status(launch).failed)
            *failure = launch_failure(launch, err.message);
    }
    failure->reason = failure->reason ? failure->reason : text_copy(err.message);
    return false;
}

static void end_attempt(struct attempt *attempt)
{
    for (size_t i = 0; i < SIDE_COUNT; i++)
        launch_destroy(attempt->members[i].launch);
    codec_release(&round_shape, &attempt->round);
}

static double measure_fixed_cost(struct round_order *order, struct failure *failure)
{
    struct attempt attempt;
    const struct launch_record *sides = attempt.round.sides;
    double seconds =
        make_attempt(&attempt, order, TASK_EMPTY, failure)
            ? sides[SIDE_PROFILED].samples->seconds - sides[SIDE_BASELINE].samples->seconds
            : NAN;
    end_attempt(&attempt);
    return seconds;
}

static void complete_round(struct attempt *attempt)
{
    const struct comparison_plan *plan = attempt->order->plan;
    struct round *round = &attempt->round;
    round->first = attempt->order->first;
    round->log_ratio = costs_clock_log_ratio(round, plan);
    if (plan->times_whole_process)
        return;
    round->warmup_seconds = attempt->warmup.seconds;
    round->ran_to_exit = attempt->task == TASK_TO_EXIT;
    /* Whoever gives the warm-up answers for the JIT, but cannot have meant a pace that still moves.
     */
    round->was_changing = isnan(plan->warmup_seconds)
                              ? attempt->changing || attempt->warmup.is_far_from_settled
                              : attempt->changing == SIDE_COUNT;
    if (round->ran_to_exit || round->set_aside_because)
        return;
    round->settled = attempt->warmup.settled && !round->was_changing ? MAYBE_YES : MAYBE_NO;
    round->window_error = costs_window_error(round, plan);
    round->added_cpu_cores = costs_added_cores(round);
    if (!schedule_of(attempt->order)->has_set_for_each)
        return;
    round->swaps = attempt->cores.swaps;
    round->idle_share = attempt->cores.idle_share;
    round->cpu_imbalance = -costs_log_ratio_of(round, "utilisation");
}

/* A side that gave up early, and still exited with 0, has timed other work. */
static bool check_same_work(const struct attempt *attempt, struct failure *failure)
{
    int64_t baseline = member_of(attempt, SIDE_BASELINE)->closed.steps.count;
    int64_t profiled = member_of(attempt, SIDE_PROFILED)->closed.steps.count;
    if (attempt->task != TASK_TO_EXIT || (2 * baseline >= profiled && 2 * profiled >= baseline))
        return true;
    failure->reason =
        text_format("the baseline printed %lld iterations before it exited and the other "
                    "side %lld, so they did different work; see their output",
                    (long long)baseline, (long long)profiled);
    return false;
}

static bool ran_out_of_iterations(const struct attempt *attempt)
{
    bool ran_out = false;
    for (const struct member *one = attempt->members; one < attempt->members + SIDE_COUNT; one++)
        ran_out |=
            one->launch && one->arm->workload.iterations && launch_status(one->launch).exited_early;
    return ran_out;
}

static void measure_workload(struct round_order *order, struct round_answer *answer)
{
    struct attempt attempt;
    bool to_exit = order->runs_to_exit || order->plan->times_whole_process;
    if (make_attempt(&attempt, order, to_exit ? TASK_TO_EXIT : TASK_STEADY, &answer->failure) &&
        check_same_work(&attempt, &answer->failure)) {
        complete_round(&attempt);
        rounds_add(&answer->rounds, &attempt.round);
    }
    bool tries_again = ran_out_of_iterations(&attempt) && !launch_interrupted();
    end_attempt(&attempt);
    if (!tries_again)
        return;
    codec_release(&failure_shape, &answer->failure);
    order->runs_to_exit = true;
    measure_workload(order, answer);
}

struct round_answer round_measure(struct round_order *order)
{
    struct round_answer answer = {.fixed_cost_seconds = NAN};
    /* The empty program goes first, so that files which both write end up as the real one's. */
    if (order->wants_fixed_cost)
        answer.fixed_cost_seconds = measure_fixed_cost(order, &answer.fixed_cost_failure);
    if (!launch_interrupted() && order->suspended_seconds == 0)
        measure_workload(order, &answer);
    answer.suspended_seconds = order->suspended_seconds;
    return answer;
}
