#pragma once

#include "plan/resolve.h"

/* Once the arms have their cores: sets the schedule and its reason, or checks one that was asked
 * for. */
bool choose_schedule(struct comparison_plan *plan, const struct placement *placement,
                     struct error *err);
