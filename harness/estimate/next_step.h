/* The whole decision to go on: whether, and with what warm-up and window. */
#pragma once

#include "model/outcome.h"

struct next_step {
    struct assessment assessment; /* its `stop` ends the comparison */
    struct timing timing;
    const char *start_over_because; /* or NULL; the rounds so far are then set aside */
};

struct next_step next_step_after(const struct outcome *outcome, const struct comparison_plan *plan);

/* NaN before the first. */
double seconds_per_round(const struct outcome *outcome);
