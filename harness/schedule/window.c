#include "schedule/window.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "estimate/time_shares.h"
#include "schedule/idling.h"
#include "schedule/warmup.h"

/* Enough to show the noise inside a launch, and a trend. */
#define WANTED_WINDOWS 6
#define FEWEST_WINDOWS 2
#define MOST_WINDOWS 40
#define SHORTEST_WINDOW_SECONDS 0.15
#define LONGEST_WINDOW_SECONDS 0.5
/* A step that would end closer than this to a window's end is not worth its swaps. */
#define NEAR_ENOUGH_NS NS_PER_MS
#define FEWEST_STEPS 3

static void add_sample(struct launch_record *record, struct sample sample)
{
    record->samples = memory_grow(record->samples, record->sample_count, sizeof sample);
    record->samples[record->sample_count++] = sample;
}

void window_add_plain_sample(struct member *member)
{
    struct sample sample = mark_sample(member->opened, member->closed);
    sample.age_seconds = sample.busy_share = sample.jit_share = sample.asleep_share =
        sample.paused_share = sample.beside_share = sample.idle_share = sample.stolen_share = NAN;
    add_sample(member->record, sample);
}

static struct window_edge edge_of(const struct group *group)
{
    struct window_edge edge = {.gaps_ns = group->swapping.gaps_ns};
    for (size_t i = 0; i < group->count / group_sharing(group); i++) {
        struct core_times own = launch_core_times(group->launches[i]);
        edge.cores.idle_seconds += own.idle_seconds;
        edge.cores.stolen_seconds += own.stolen_seconds;
    }
    return edge;
}

struct window_edge window_open(struct group *group)
{
    group_mark(group);
    FOR_EACH_MEMBER (member, group)
        warmup_look_at(group, member, member->fresh);
    return edge_of(group);
}

static void close_window(struct group *group, struct window_edge *edge, enum treatment treatment)
{
    group_mark(group);
    bool has_any_slept = false;
    FOR_EACH_MEMBER (member, group) {
        struct look from = member->last;
        warmup_look_at(group, member, member->fresh);
        const struct thread_times *to = &member->last.threads;
        double seconds = to->seconds - from.threads.seconds;
        struct sample sample = mark_sample(from.mark, member->last.mark);
        sample.treatment = treatment;
        sample.age_seconds = group_age_seconds(group);
        sample.busy_share = (to->busy_seconds - from.threads.busy_seconds) / seconds;
        sample.jit_share = (to->jit_seconds - from.threads.jit_seconds) / seconds;
        sample.asleep_share = (to->asleep_seconds - from.threads.asleep_seconds) / seconds;
        sample.paused_share = (to->paused_seconds - from.threads.paused_seconds) / seconds;
        sample.beside_share = (to->beside_seconds - from.threads.beside_seconds) / seconds;
        sample.idle_share = sample.stolen_share = 1 / (seconds * member->arm->cores);
        add_sample(member->record, sample);
        has_any_slept |= !(to->sleepless_seconds - from.threads.sleepless_seconds > seconds / 2);
    }
    struct window_edge before = *edge;
    *edge = edge_of(group);
    /* A swap leaves a core idle for a moment, which is nobody's fault. */
    double gaps_seconds = (double)(edge->gaps_ns - before.gaps_ns) / NS_PER_SECOND;
    FOR_EACH_MEMBER (member, group) {
        struct sample *sample = &member->record->samples[member->record->sample_count - 1];
        sample->idle_share *= edge->cores.idle_seconds - before.cores.idle_seconds - gaps_seconds;
        /* What seems sleep was then a hypervisor's doing. It is dropped for all or for none, since
         * a launch that did sleep has the same in its figure. */
        if (!has_any_slept && group->count > 1)
            sample->asleep_share = 0;
        sample->stolen_share *= edge->cores.stolen_seconds - before.cores.stolen_seconds;
    }
}

static bool step_until(struct group *group, int64_t end_ns, int64_t last_ns, const char *phase,
                       struct error *err)
{
    do
        if (!group_step(group, phase, last_ns, err))
            return false;
    while (launch_clock_ns() < end_ns - NEAR_ENOUGH_NS);
    return true;
}

static int64_t group_ns(const struct group *group, double seconds)
{
    return (int64_t)(seconds * NS_PER_SECOND) * (int64_t)group_sharing(group);
}

bool window_close_after(struct group *group, struct window_edge *edge, double seconds,
                        enum treatment treatment, const char *phase, struct error *err)
{
    int64_t end_ns = launch_clock_ns() + group_ns(group, seconds);
    if (!step_until(group, end_ns, end_ns, phase, err))
        return false;
    close_window(group, edge, treatment);
    return true;
}

static bool take_in_a_row(struct group *group, struct window_edge *edge, size_t count,
                          double seconds, enum treatment treatment, const char *phase,
                          struct error *err)
{
    int64_t began_ns = launch_clock_ns(), length_ns = group_ns(group, seconds);
    for (size_t i = 1; i <= count; i++) {
        if (!step_until(group, began_ns + length_ns / (int64_t)count * (int64_t)i,
                        began_ns + length_ns, phase, err))
            return false;
        close_window(group, edge, treatment);
    }
    return true;
}

bool windows_take(struct group *group, size_t count, double seconds, enum treatment treatment,
                  const char *phase, struct error *err)
{
    struct window_edge edge = window_open(group);
    return take_in_a_row(group, &edge, count, seconds, treatment, phase, err);
}

static bool open_timing(struct group *group, struct error *err)
{
    if (!group_confirm_seats(group, err))
        return false;
    int64_t began_ns = launch_clock_ns();
    FOR_EACH_MEMBER (member, group)
        launch_open_timing(member->launch);
    FOR_EACH_MEMBER (member, group)
        while (!launch_status(member->launch).is_ready_to_time)
            if (!group_step(group, "timing", launch_clock_ns() + NS_PER_MS, err) ||
                !group_check_timeout(group, member, began_ns, "answer its load", err))
                return false;
    /* That work held up one launch alone. A short step puts it outside the windows. */
    return group_step(group, "timing", launch_clock_ns(), err);
}

/* The launches that it compares must have met the same machine, so it needs them all at once. */
static bool retake_ruined(struct group *group, struct window_edge *edge, size_t count,
                          double seconds, struct error *err)
{
    if (group->count == 1 || group->members->last.mark.steps.count ||
        group->order->plan->judged_reading)
        return true;
    double *others = memory_new(count, sizeof *others);
    size_t first = group->members->record->sample_count - count, ruined = 0;
    for (size_t i = 0; i < count; i++)
        FOR_EACH_MEMBER (member, group)
            others[i] +=
                time_shares_lost_in(&member->record->samples[first + i]) / (double)group->count;
    double limit = time_shares_ruin_limit(others, count);
    for (size_t i = 0; i < count; i++) {
        ruined += others[i] > limit;
        FOR_EACH_MEMBER (member, group)
            if (others[i] > limit)
                member->record->samples[first + i].treatment = TREATMENT_RUINED;
    }
    free(others);
    return !ruined || take_in_a_row(group, edge, ruined, seconds * (double)ruined / (double)count,
                                    TREATMENT_STEADY, "timing", err);
}

static bool lacks_steps(const struct member *member, struct mark now)
{
    return now.steps.count && now.steps.count - member->opened.steps.count < FEWEST_STEPS;
}

/* A step may turn out far longer than those before it. */
static bool await_whole_steps(struct group *group, struct window_edge *edge, struct error *err)
{
    bool has_waited = false;
    FOR_EACH_MEMBER (member, group)
        for (struct mark now = member->last.mark; lacks_steps(member, now);
             now = launch_mark(member->launch)) {
            if (!group_await(group, "timing", member, now.steps.wall_ns, "make progress", err))
                return false;
            has_waited = true;
        }
    if (has_waited)
        close_window(group, edge, TREATMENT_STEADY);
    return true;
}

bool windows_end_work(struct group *group, struct error *err)
{
    group->is_timing = false;
    FOR_EACH_MEMBER (member, group)
        launch_hold(member->launch, false);
    int64_t began_ns = launch_clock_ns();
    FOR_EACH_MEMBER (member, group)
        while (launch_status(member->launch).has_load)
            if (!group_await(group, "stopping", member, began_ns, "finish its load", err))
                return false;
    if (group_sharing(group) > 1 && group->members->arm->workload.load.count &&
        group->members->closed.wall_ns && !idling_discount(group, err))
        return false;
    FOR_EACH_MEMBER (member, group)
        launch_stop(member->launch);
    if (!group_await_exits(group, "stopping", err))
        return false;
    FOR_EACH_MEMBER (member, group)
        if (!launch_check_exit(member->launch, err))
            return false;
    FOR_EACH_MEMBER (member, group)
        if (member->closed.wall_ns && member->closed.operations <= member->opened.operations) {
            error_set(err, "it finished no operation inside the window; make the window longer");
            return launch_blame(member->launch, err);
        }
    return true;
}

bool windows_time(struct group *group, double seconds, struct core_use *use, struct error *err)
{
    if (!open_timing(group, err))
        return false;
    struct window_edge edge = window_open(group), first_edge = edge;
    int64_t began_ns = launch_clock_ns(), swaps_before = group->swapping.count;
    FOR_EACH_MEMBER (member, group) {
        member->opened = member->last.mark;
        seconds = fmax(seconds, FEWEST_STEPS * (double)member->opened.last_step_ns / NS_PER_SECOND);
    }
    double fewest = fmax(FEWEST_WINDOWS, fmin(WANTED_WINDOWS, seconds / SHORTEST_WINDOW_SECONDS));
    size_t count = (size_t)fmin(MOST_WINDOWS, fmax(fewest, seconds / LONGEST_WINDOW_SECONDS));
    if (!take_in_a_row(group, &edge, count, seconds, TREATMENT_STEADY, "timing", err) ||
        !retake_ruined(group, &edge, count, seconds, err) || !await_whole_steps(group, &edge, err))
        return false;
    FOR_EACH_MEMBER (member, group) {
        member->closed = member->last.mark;
        launch_close_timing(member->launch);
    }
    double offered_seconds = (double)(launch_clock_ns() - began_ns) / NS_PER_SECOND *
                             (double)group->count * group->members->arm->cores;
    *use = (struct core_use){(edge.cores.idle_seconds - first_edge.cores.idle_seconds) /
                                 offered_seconds,
                             (double)(group->swapping.count - swaps_before)};
    return group_confirm_seats(group, err);
}
