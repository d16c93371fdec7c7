#include "schedule/group.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "schedule/schedule.h"

/* A step takes this long only if tare was frozen, with its container or the whole machine. */
#define FROZEN_SECONDS 5
/* The turn of a load may run over by this much, to see a stall out. */
#define OVERRUN_SECONDS 4
/* A mark that comes this long after the CPU clocks' update has work in it whose time they lack. */
#define STALE_NS 700000
#define MOST_MARKS 3

bool group_open(struct group *group, struct round_order *order, struct member *members,
                size_t count, bool is_timed_whole, struct error *err)
{
    *group =
        (struct group){order, members, (struct launch **)memory_new(count, sizeof(void *)), count};
    size_t sets = schedule_of(order)->has_set_for_each ? count : 1;
    size_t first_set = random_below(&order->random, sets);
    for (size_t i = 0; i < count; i++) {
        group->launches[i] = members[i].launch;
        if (!launch_prepare(members[i].launch, (first_set + i) % sets, err))
            return false;
    }
    group->continuations = launch_continuations();
    group->is_timing = is_timed_whole;
    /* Launches that share their CPUs would slow each other's start. */
    FOR_EACH_MEMBER (member, group)
        if (member == members || sets == count || is_timed_whole)
            launch_start(member->launch);
    return true;
}

void group_close(struct group *group)
{
    FOR_EACH_MEMBER (member, group)
        free(member->history.items);
    free((void *)group->launches);
}

size_t group_sharing(const struct group *group)
{
    return schedule_of(group->order)->has_set_for_each ? 1 : group->count;
}

double group_age_seconds(const struct group *group)
{
    return (double)(launch_clock_ns() - group->began_ns) / NS_PER_SECOND;
}

static bool all_exited(const struct group *group)
{
    FOR_EACH_MEMBER (member, group)
        if (!launch_status(member->launch).exited_ns)
            return false;
    return true;
}

void group_sleep_until(struct group *group, int64_t deadline_ns)
{
    do
        launch_wait(group->launches, group->count, deadline_ns);
    while (launch_clock_ns() < deadline_ns && !all_exited(group) && !launch_interrupted());
}

static bool step(struct group *group, const char *phase, int64_t until_ns, bool must_live,
                 struct error *err)
{
    group->order->tick(group->order->tick_context, phase);
    int64_t before_ns = launch_clock_ns();
    schedule_of(group->order)->step(group, until_ns);
    double seconds = (double)(launch_clock_ns() - before_ns) / NS_PER_SECOND;
    bool may_overrun = group->count > 1 && launch_status(group->members->launch).has_load;
    double most_seconds =
        FROZEN_SECONDS + (may_overrun ? OVERRUN_SECONDS * (double)group->count : 0);
    if (!launch_interrupted() &&
        (seconds > most_seconds || launch_continuations() != group->continuations)) {
        group->order->suspended_seconds = seconds;
        return error_set(err, "suspended");
    }
    if (launch_interrupted())
        return error_set(err, "interrupted");
    FOR_EACH_MEMBER (member, group)
        if (!launch_follow(member->launch, must_live, err))
            return false;
    return true;
}

bool group_step(struct group *group, const char *phase, int64_t until_ns, struct error *err)
{
    return step(group, phase, until_ns, true, err);
}

bool group_check_timeout(const struct group *group, const struct member *member, int64_t since_ns,
                         const char *expected, struct error *err)
{
    double limit = group->order->plan->timeout_seconds;
    if ((double)(launch_clock_ns() - since_ns) <
        limit * NS_PER_SECOND * (double)group_sharing(group))
        return true;
    error_set(err,
              "it did not %s within %s, so it was ended; if it is only slow, raise the timeout",
              expected, units_seconds(limit).text);
    return launch_blame(member->launch, err);
}

bool group_await(struct group *group, const char *phase, const struct member *member,
                 int64_t since_ns, const char *expected, struct error *err)
{
    return group_step(group, phase, INT64_MAX, err) &&
           group_check_timeout(group, member, since_ns, expected, err);
}

bool group_await_exits(struct group *group, const char *phase, struct error *err)
{
    int64_t began_ns = launch_clock_ns();
    while (!all_exited(group)) {
        if (!step(group, phase, INT64_MAX, false, err))
            return false;
        FOR_EACH_MEMBER (member, group)
            if (!launch_status(member->launch).exited_ns &&
                !group_check_timeout(group, member, began_ns, "exit", err))
                return false;
    }
    return true;
}

void group_mark(struct group *group)
{
    const struct schedule *schedule = schedule_of(group->order);
    for (int marks = 0; marks < MOST_MARKS; marks++) {
        int64_t updated_ns =
            schedule->update_cpu_clocks ? schedule->update_cpu_clocks(group) : INT64_MAX;
        FOR_EACH_MEMBER (member, group)
            member->fresh = launch_mark_exactly(member->launch);
        if (launch_clock_ns() - STALE_NS < updated_ns)
            return;
    }
}

bool group_confirm_seats(struct group *group, struct error *err)
{
    FOR_EACH_MEMBER (member, group)
        if (!launch_confirm_seat(member->launch, err))
            return false;
    return true;
}
