/* A schedule says which of a round's launches run when, and on which CPUs. A new one is a file here
 * and a row of SCHEDULES in model/plan.h. */
#pragma once

#include "schedule/group.h"

struct schedule {
    bool launches_together; /* or one after the other */
    bool has_set_for_each;  /* of CPUs, or all use the first */
    /* Lets some tens of milliseconds pass, or about what is left until `until_ns`. By its end every
     * launch has had the same time on the same CPUs. */
    void (*step)(struct group *group, int64_t until_ns);
    /* Optional. The kernel updates a running thread's CPU clock only at a tick, or as it moves.
     * This moves them all, and gives when. */
    int64_t (*update_cpu_clocks)(struct group *group);
};

#define SCHEDULE_DECLARATION(NAME, name) extern const struct schedule name##_schedule;
SCHEDULES(SCHEDULE_DECLARATION)

#define SCHEDULE_ROW(NAME, name) [SCHEDULE_##NAME] = &name##_schedule,
static inline const struct schedule *schedule_of(const struct round_order *order)
{
    static const struct schedule *const schedules[SCHEDULE_COUNT] = {SCHEDULES(SCHEDULE_ROW)};
    return schedules[order->method.schedule];
}
