/* Tells, from a long look at an agent that tare does not know, a cost that comes once from one that
 * comes again. */
#pragma once

#include "model/round.h"

bool pilot_is_needed(const struct comparison_plan *plan);
/* The age of the work until which to watch at first. */
double pilot_first_span_seconds(const struct comparison_plan *plan, double age_seconds);

struct pilot_finding {
    struct pilot pilot;
    double watch_until_seconds; /* if that is still ahead, it is too early to tell */
};

/* The round has only the pilot's samples so far, and the baseline may have none. */
struct pilot_finding pilot_examine(const struct round *round, const struct comparison_plan *plan);
