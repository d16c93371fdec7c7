/* Sides whose CPUs the user lists. */
#pragma once

#include "plan/placement/machine.h"
#include "plan/placement/seating.h"

/* Fills the sets that `out` has. */
bool explicit_sides(const struct placement *placement, struct seating_request request,
                    struct seating *out, struct error *why_not);
