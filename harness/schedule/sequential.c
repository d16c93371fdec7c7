/* One launch at a time. It disturbs nothing, and cancels none of the machine's drift. */
#include "base/units.h"
#include "schedule/schedule.h"

#define STEP_NS (50 * NS_PER_MS)

static void step(struct group *group, int64_t until_ns)
{
    int64_t end_ns = launch_clock_ns() + STEP_NS;
    group_sleep_until(group, end_ns < until_ns ? end_ns : until_ns);
}

const struct schedule sequential_schedule = {.step = step};
