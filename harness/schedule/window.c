#include "schedule/window.h"

#include <math.h>

#include "base/memory.h"
#include "base/units.h"

/* Enough to show the noise inside a launch. */
#define WINDOWS 6
/* A step that would end closer than this to a window's end is not worth two swaps. */
#define NEAR_ENOUGH_NS NS_PER_MS
#define FEWEST_STEPS 3

void window_add_sample(struct member *member, struct mark from, struct mark to)
{
    struct launch_record *record = member->record;
    record->samples = memory_grow(record->samples, record->sample_count, sizeof(struct sample));
    record->samples[record->sample_count++] = mark_sample(from, to);
}

static void close_window(struct group *group)
{
    FOR_EACH_MEMBER(member, group)
    {
        struct mark mark = launch_mark(member->launch);
        window_add_sample(member, member->closed, mark);
        member->closed = mark;
    }
}

static bool open_timing(struct group *group, struct error *err)
{
    if (!group_confirm_seats(group, err))
        return false;
    FOR_EACH_MEMBER(member, group)
    launch_open_timing(member->launch);
    /* That work held up one launch alone. A short step puts it outside the windows, and its last
     * swap brings all the CPU clocks up to date. */
    if (!group_step(group, "timing", launch_clock_ns(), err))
        return false;
    FOR_EACH_MEMBER(member, group)
    member->opened = member->closed = launch_mark(member->launch);
    return true;
}

static bool run_windows(struct group *group, struct error *err)
{
    int64_t began_ns = launch_clock_ns();
    double length_ns = group->order->timing.window_seconds * NS_PER_SECOND;
    FOR_EACH_MEMBER(member, group)
    length_ns = fmax(length_ns, FEWEST_STEPS * (double)member->opened.last_step_ns);
    for (int window = 1; window <= WINDOWS; window++) {
        do
            if (!group_step(group, "timing", began_ns + (int64_t)length_ns, err))
                return false;
        while (launch_clock_ns() <
               began_ns + (int64_t)(length_ns * window / WINDOWS) - NEAR_ENOUGH_NS);
        close_window(group);
    }
    return true;
}

static bool lacks_steps(const struct member *member, struct mark now)
{
    return now.steps.count && now.steps.count - member->opened.steps.count < FEWEST_STEPS;
}

/* A step may turn out far longer than those before it. */
static bool await_whole_steps(struct group *group, struct error *err)
{
    bool has_waited = false;
    FOR_EACH_MEMBER(member, group)
    for (struct mark now = member->closed; lacks_steps(member, now);
         now = launch_mark(member->launch)) {
        if (!group_await(group, "timing", member, now.steps.wall_ns, "make progress", err))
            return false;
        has_waited = true;
    }
    if (has_waited)
        close_window(group);
    return true;
}

static bool stop_work(struct group *group, struct error *err)
{
    int64_t began_ns = launch_clock_ns();
    FOR_EACH_MEMBER(member, group)
    while (launch_status(member->launch).has_load)
        if (!group_await(group, "stopping", member, began_ns, "finish its load", err))
            return false;
    FOR_EACH_MEMBER(member, group)
    launch_stop(member->launch);
    if (!group_await_exits(group, "stopping", err))
        return false;
    FOR_EACH_MEMBER(member, group)
    if (!launch_check_exit(member->launch, err))
        return false;
    FOR_EACH_MEMBER(member, group)
    if (member->closed.operations <= member->opened.operations) {
        error_set(err, "it finished no operation inside the window; make the window longer");
        return launch_blame(member->launch, err);
    }
    return true;
}

static double idle_ns_of(const struct group *group)
{
    double total_ns = 0;
    FOR_EACH_MEMBER(member, group)
    {
        int64_t idle_ns = launch_idle_ns(member->launch);
        total_ns += idle_ns < 0 ? NAN : (double)idle_ns;
    }
    return total_ns;
}

bool windows_time(struct group *group, struct core_use *use, struct error *err)
{
    double idle_before_ns = idle_ns_of(group);
    int64_t began_ns = launch_clock_ns(), gaps_before_ns = group->swapping.gaps_ns;
    if (!open_timing(group, err))
        return false;
    int64_t swaps_before = group->swapping.count;
    if (!run_windows(group, err) || !await_whole_steps(group, err))
        return false;
    FOR_EACH_MEMBER(member, group)
    launch_close_timing(member->launch);
    double offered_ns =
        (double)(launch_clock_ns() - began_ns) * (double)group->count * group->members->arm->cores;
    *use = (struct core_use){(idle_ns_of(group) - idle_before_ns) / offered_ns,
                             (double)(group->swapping.gaps_ns - gaps_before_ns) / offered_ns,
                             (double)(group->swapping.count - swaps_before)};
    return group_confirm_seats(group, err) && stop_work(group, err);
}
