#include "plan/choose_schedule.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "model/placeholders.h"
#include "model/reading_kinds.h"

/* Beyond this, the swap period would be a good part of a window. */
#define MOST_THREADS_TO_SWAP 200
/* A workload that may warm up for less than this is cheap to launch again. */
#define LONG_WARMUP_SECONDS 30

static bool has_too_many_threads(const struct workload *workload)
{
    return workload->threads + workload->idle_threads > MOST_THREADS_TO_SWAP;
}

/* Each gives NULL if its schedule suits. */
static const char *why_no_duet(const struct comparison_plan *plan, const char *why_it_does_not_fit)
{
    const struct workload *workload = &plan->arms->workload;
    if (!os_sees_threads)
        return "this system cannot pin a JVM";
    if (plan->metric == METRIC_LATENCY)
        return "a swap would disturb the tail of the latencies";
    if (!workload->threads)
        return "two copies of your command could fight over a port or a file";
    if (why_it_does_not_fit)
        return why_it_does_not_fit;
    return has_too_many_threads(workload) ? "moving so many threads would take too long" : NULL;
}

static bool is_users_server(const struct workload *workload)
{
    return workload->command.count && workload->load.count;
}

static bool has_own_port(const struct workload *workload)
{
    for (size_t i = 0; i < workload->load.count; i++)
        if (strstr(workload->load.items[i], PORT_PLACEHOLDER))
            return true;
    return false;
}

static bool times_requests(const char *reading)
{
    for (int i = 0; reading && i < LATENCY_STATISTICS; i++)
        if (strcmp(reading, latency_statistics[i].reading) == 0)
            return true;
    return false;
}

/* Servers are never stopped: their loads take the turns. */
static const char *why_servers_cannot_share(const struct comparison_plan *plan)
{
    const struct workload *workload = &plan->arms->workload;
    if (!has_own_port(workload))
        return "its load has no " PORT_PLACEHOLDER;
    bool judges_latency = times_requests(plan->judged_reading);
    for (size_t i = 0; i < plan->budget_count; i++)
        judges_latency |= times_requests(plan->budgets[i].reading);
    return judges_latency && strcmp(workload->driver, "server") == 0
               ? "your load's own clock would run on between its turns"
               : NULL;
}

/* A stopped JVM's clock runs on. */
static const char *why_stopping_distorts(const struct comparison_plan *plan)
{
    if (is_users_server(&plan->arms->workload))
        return why_servers_cannot_share(plan);
    for (const struct arm *arm = plan->arms; arm < plan->arms + plan->arm_count; arm++) {
        if (arm->profiler.follows_wall_clock)
            return "the profiler's timers would run on between its turns";
        if (arm->workload.iterations || arm->workload.paced_rate > 0 || arm->workload.load.count)
            return "the program's own clock would run on between its turns";
    }
    bool judges_pauses = plan->judged_reading && reading_times_pauses(plan->judged_reading);
    for (size_t i = 0; i < plan->budget_count; i++)
        judges_pauses |= plan->budgets[i].reading && reading_times_pauses(plan->budgets[i].reading);
    return judges_pauses ? "pauses cannot be timed in a JVM that is stopped between its turns"
                         : NULL;
}

static const char *why_no_turns(const struct comparison_plan *plan)
{
    const struct workload *workload = &plan->arms->workload;
    if (workload->threads && has_too_many_threads(workload))
        return "tare cannot stop these threads cheaply";
    if (plan->times_whole_process && workload->is_wrapped)
        return "a script or a build may write anywhere";
    if (plan->lanes > 1 || strstr(plan->arms->placement, "profiler-"))
        return "the placement keeps each launch to itself";
    return why_stopping_distorts(plan);
}

static const char *why_no_trading(const struct comparison_plan *plan)
{
    const struct arm *baseline = &plan->arms[SIDE_BASELINE], *arm = &plan->arms[SIDE_PROFILED];
    if (!arm->profiler.switching.stop.count)
        return "this profiler cannot be started and stopped in a running JVM";
    if (baseline->profiler.adds_something || strcmp(baseline->name, side_names[SIDE_BASELINE]) != 0)
        return "the sides differ in more than that profiler";
    if (strcmp(arm->workload.driver, "loop") != 0 || plan->judged_reading)
        return "only a workload or a class that tare runs itself can trade";
    if (plan->schedule == SCHEDULE_SEQUENTIAL || plan->lanes > 1)
        return "the two JVMs must run together, as one duet or in turns";
    return NULL;
}

/* A traded round shows too little of a whole launch for these, or no more than fresh pairs do. */
static bool trading_may_be_sooner(const struct comparison_plan *plan)
{
    const struct arm *arm = &plan->arms[SIDE_PROFILED];
    for (size_t i = 0; i < plan->budget_count; i++)
        if (plan->budgets[i].reading)
            return false;
    return arm->profiler.switching.loads_late && !plan->exact_pairs && !plan->counters.count &&
           isnan(plan->window_seconds) &&
           arm->workload.longest_warmup_seconds >= LONG_WARMUP_SECONDS &&
           !(plan->warmup_seconds < LONG_WARMUP_SECONDS / 6.0) && arm->profiler.period_seconds <= 2;
}

static bool choose_trading(struct comparison_plan *plan, struct error *err)
{
    const char *why_not = why_no_trading(plan);
    if (plan->trade == TRADE_ON && why_not && !plan->skip_reason)
        return error_input(err, "cannot trade the profiler, because %s; leave trade out", why_not);
    if (why_not || (plan->trade == TRADE_AUTO && !trading_may_be_sooner(plan)))
        plan->trade = TRADE_OFF;
    return true;
}

static void choose_freely(struct comparison_plan *plan, const char *why_no_room)
{
    const char *no_duet = why_no_duet(plan, why_no_room), *no_turns = why_no_turns(plan);
    plan->tries_turns = !no_turns && plan->times_whole_process && os_sees_threads;
    if (!no_duet) {
        plan->schedule = SCHEDULE_DUET;
        plan->schedule_reason = text_copy("there are equivalent cores for both sides");
    } else if (!no_turns && !plan->times_whole_process) {
        plan->schedule = SCHEDULE_TURNS;
        plan->schedule_reason = text_copy(
            is_users_server(&plan->arms->workload) ? "each server has a port of its own" : no_duet);
    } else {
        plan->schedule = SCHEDULE_SEQUENTIAL;
        plan->schedule_reason = no_turns && plan->metric != METRIC_LATENCY
                                    ? text_format("%s, and %s", no_duet, no_turns)
                                    : text_copy(no_duet);
    }
}

bool choose_schedule(struct comparison_plan *plan, const struct placement *placement,
                     struct error *err)
{
    struct error why_not;
    bool duet_fits =
        plan->skip_reason || plan_seat(plan, plan->arms, true, placement, NULL, &why_not);
    if (plan->schedule == SCHEDULE_DUET && !duet_fits)
        return error_input(err, "%s; ask for fewer cores, or for the sequential schedule",
                           why_not.message);
    const char *distortion = plan->schedule == SCHEDULE_TURNS ? why_stopping_distorts(plan) : NULL;
    if (distortion) {
        plan->schedule =
            duet_fits && !why_no_duet(plan, NULL) ? SCHEDULE_DUET : SCHEDULE_SEQUENTIAL;
        plan->schedule_reason = text_format("turns were asked for, but %s", distortion);
    } else if (plan->schedule != SCHEDULE_ANY) {
        plan->schedule_reason = text_copy("it was asked for");
    } else {
        choose_freely(plan, duet_fits ? NULL : why_not.message);
    }
    return choose_trading(plan, err);
}
