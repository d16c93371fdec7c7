#include "schedule/trading.h"

#include <math.h>

#include "base/units.h"
#include "schedule/warmup.h"

#define WINDOW_SECONDS 0.5
/* For what a switch itself sets off. */
#define AFTER_SWITCH_NS (150 * NS_PER_MS)
#define FEWEST_TRADES 4
/* Of the time, at most, for the JIT to recover from each loading. */
#define REWARMING_SHARE 0.25

/* Of the time, for the first two stages. */
struct shares {
    double bare, whole;
};
static const struct shares for_whole_cost = {0.25, 0.35}, for_running_cost = {0.08, 0.1};

static double in_periods(const struct group *group, double seconds)
{
    double period = group->order->method.timing.period_seconds;
    return period > 0 ? fmax(1, round(seconds / period)) * period : seconds;
}

static double window_seconds(const struct group *group)
{
    double asked = group->order->plan->window_seconds;
    return isnan(asked) ? in_periods(group, WINDOW_SECONDS) : asked;
}

static bool let_switch_pass(struct group *group, struct error *err)
{
    for (int64_t end_ns = launch_clock_ns() + AFTER_SWITCH_NS; launch_clock_ns() < end_ns;)
        if (!group_step(group, "trading", INT64_MAX, err))
            return false;
    return true;
}

/* A launch that waits for its turn cannot answer. */
static void let_answer(struct group *group, struct member *member)
{
    launch_hold(member->launch, false);
    group->swapping.last_ns = 0;
}

static bool start_in(struct group *group, struct member *member, struct error *err)
{
    let_answer(group, member);
    return launch_start_profiler(member->launch, err);
}

static bool take_turn(struct group *group, struct member *holder, struct error *err)
{
    if (!let_switch_pass(group, err))
        return false;
    struct window_edge edge = window_open(group);
    struct mark opened = holder->last.mark;
    if (!window_close_after(group, &edge, window_seconds(group), TREATMENT_OFF, "trading", err))
        return false;
    holder->record->samples[holder->record->sample_count - 1].treatment = TREATMENT_ON;
    let_answer(group, holder);
    struct launch_record proof = {0};
    bool ok = launch_stop_profiler(holder->launch, opened, holder->last.mark, &proof, err);
    codec_release(&launch_record_shape, &proof);
    return ok;
}

static bool time_whole_cost(struct group *group, struct member *profiled, double seconds,
                            struct core_use *use, struct error *err)
{
    struct shares shares =
        group->order->plan->trade == TRADE_ON ? for_running_cost : for_whole_cost;
    double each = seconds / (double)group_sharing(group);
    double bare = fmax(shares.bare * each, 2 * window_seconds(group));
    if (!windows_take(group, (size_t)fmax(4, bare / WINDOW_SECONDS), bare, TREATMENT_BARE, "timing",
                      err) ||
        !start_in(group, profiled, err) || !warm_up_again(group, REWARMING_SHARE * seconds, err) ||
        !windows_time(group, in_periods(group, fmax(shares.whole * each, window_seconds(group))),
                      use, err))
        return false;
    let_answer(group, profiled);
    return launch_stop_profiler(profiled->launch, profiled->opened, profiled->closed,
                                profiled->record, err);
}

bool trading_time(struct group *group, struct member *profiled, double seconds,
                  struct core_use *use, struct error *err)
{
    double end_seconds = group_age_seconds(group) + seconds;
    bool loads_late = profiled->arm->profiler.switching.loads_late;
    if (loads_late && !time_whole_cost(group, profiled, seconds, use, err))
        return false;
    size_t next = (size_t)(profiled - group->members) + 1;
    for (size_t trades = 0;
         trades < FEWEST_TRADES || group_age_seconds(group) + window_seconds(group) < end_seconds;
         trades++) {
        struct member *holder = &group->members[(next + trades) % group->count];
        bool is_its_first = trades + loads_late < group->count;
        if (!start_in(group, holder, err) ||
            (is_its_first && !warm_up_again(group, REWARMING_SHARE * seconds, err)) ||
            !take_turn(group, holder, err))
            return false;
    }
    return true;
}
