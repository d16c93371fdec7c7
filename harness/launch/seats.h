/* The CPUs and memory of one round's launches. */
#pragma once

#include "model/plan.h"
#include "plan/placement/seating.h"

struct seats {
    const struct placement *placement;
    const struct comparison_plan *plan;
    struct seating by_arm[SIDE_COUNT]; /* the same for arms that swap their CPUs */
};

/* One for each of the plan's lanes. NULL on failure. */
struct seats *seats_create(const struct placement *placement, const struct comparison_plan *plan,
                           struct error *err);
void seats_destroy(struct seats *lanes);

/* Moves tare itself, and so any load that it starts, out of the launches' way. */
bool seats_make_way(const struct seats *seats, struct error *err);
