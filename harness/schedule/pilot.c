#include "schedule/pilot.h"

#include <math.h>

#include "estimate/pilot.h"
#include "estimate/timing.h"
#include "schedule/window.h"

#define WINDOW_SECONDS 0.25

bool pilot_watch(struct group *group, struct round *round, struct error *err)
{
    struct round_order *order = group->order;
    const struct comparison_plan *plan = order->plan;
    double began_seconds = group_age_seconds(group);
    struct window_edge edge = window_open(group);
    struct pilot_finding found = {.watch_until_seconds =
                                      pilot_first_span_seconds(plan, began_seconds)};
    while (group_age_seconds(group) < found.watch_until_seconds) {
        while (group_age_seconds(group) < found.watch_until_seconds)
            if (!window_close_after(group, &edge, WINDOW_SECONDS, TREATMENT_PILOT, "watching", err))
                return false;
        found = pilot_examine(round, plan);
    }
    round->pilot = found.pilot;
    round->pilot.seconds = group_age_seconds(group) - began_seconds;
    timing_take_pilot(&order->method.timing, plan, &round->pilot);
    return true;
}
