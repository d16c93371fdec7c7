/* The launches share the same CPUs, and have them in turn for some tens of milliseconds. So each
 * meets the same machine, and may use all of it. Outside the timing they all run at once. */
#include "base/units.h"
#include "schedule/schedule.h"

/* Every thread wakes to stop and to go on, so shorter turns would cost more than they cancel. */
#define TURN_NS (40 * NS_PER_MS)
/* So that turns cannot beat against anything periodic. */
#define JITTER 0.25

static bool is_running(const struct member *member)
{
    return !launch_status(member->launch).exited_ns;
}

static void give_turn(struct group *group, struct member *member, int64_t turn_ns)
{
    FOR_EACH_MEMBER (other, group)
        if (other != member)
            launch_hold(other->launch, true);
    int64_t end_ns = launch_clock_ns() + turn_ns;
    launch_hold(member->launch, false);
    while (is_running(member) && launch_clock_ns() < end_ns && !launch_interrupted())
        launch_wait(group->launches, group->count, end_ns);
}

static void step(struct group *group, int64_t until_ns)
{
    if (!group->is_timing) {
        FOR_EACH_MEMBER (member, group)
            launch_hold(member->launch, false);
        sequential_schedule.step(group, until_ns);
        return;
    }
    int64_t count = (int64_t)group->count, left_ns = until_ns - launch_clock_ns();
    int64_t turn_ns =
        (int64_t)(TURN_NS * (1 + JITTER * (2 * random_unit(&group->order->random) - 1)));
    if (left_ns > 0 && left_ns < (count + 1) * turn_ns)
        turn_ns = left_ns / count;
    FOR_EACH_MEMBER (member, group)
        if (is_running(member))
            give_turn(group, member, turn_ns);
}

const struct schedule turns_schedule = {.launches_together = true, .step = step};
