#include "launch/seats.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "plan/resolve.h"

struct seats *seats_create(const struct placement *placement, const struct comparison_plan *plan,
                           struct error *err)
{
    struct seats *lanes = memory_new((size_t)plan->lanes, sizeof *lanes);
    struct seating *planned = memory_new((size_t)plan->lanes, sizeof *planned);
    for (int lane = 0; lane < plan->lanes; lane++)
        lanes[lane] = (struct seats){placement, plan};
    bool ok = true;
    for (int side = 0; ok && side < SIDE_COUNT; side++) {
        ok = plan_seat(plan, &plan->arms[side], plan->schedule == SCHEDULE_DUET, placement, planned,
                       err);
        for (int lane = 0; ok && lane < plan->lanes; lane++)
            lanes[lane].by_arm[side] = planned[lane];
    }
    free(planned);
    if (!ok)
        seats_destroy(lanes);
    return ok ? lanes : NULL;
}

void seats_destroy(struct seats *lanes)
{
    for (int lane = 0; lanes && lane < lanes->plan->lanes; lane++)
        for (int side = 0; side < SIDE_COUNT; side++)
            seating_release(&lanes[lane].by_arm[side]);
    free(lanes);
}

bool seats_make_way(const struct seats *seats, struct error *err)
{
    return placement_bind_process(seats->placement, getpid(), seats->by_arm[SIDE_BASELINE].harness,
                                  err);
}
