#include "schedule/group.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "schedule/schedule.h"

bool group_open(struct group *group, struct round_order *order, struct member *members,
                size_t count, struct error *err)
{
    *group =
        (struct group){order, members, (struct launch **)memory_new(count, sizeof(void *)), count};
    size_t sets = schedule_of(order->plan)->has_set_for_each ? count : 1;
    size_t first_set = random_below(&order->random, sets);
    for (size_t i = 0; i < count; i++) {
        group->launches[i] = members[i].launch;
        if (!launch_prepare(members[i].launch, (first_set + i) % sets, err))
            return false;
    }
    FOR_EACH_MEMBER(member, group)
    launch_start(member->launch);
    group->swapping.last_ns = launch_clock_ns();
    return true;
}

void group_close(struct group *group)
{
    free((void *)group->launches);
}

static bool all_exited(const struct group *group)
{
    FOR_EACH_MEMBER(member, group)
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
    schedule_of(group->order->plan)->step(group, until_ns);
    if (launch_interrupted())
        return error_set(err, "interrupted");
    FOR_EACH_MEMBER(member, group)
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
    if ((double)(launch_clock_ns() - since_ns) < limit * NS_PER_SECOND)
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
        FOR_EACH_MEMBER(member, group)
        if (!launch_status(member->launch).exited_ns &&
            !group_check_timeout(group, member, began_ns, "exit", err))
            return false;
    }
    return true;
}

bool group_confirm_seats(struct group *group, struct error *err)
{
    FOR_EACH_MEMBER(member, group)
    if (!launch_confirm_seat(member->launch, err))
        return false;
    return true;
}
