/* The whole decision to go on: whether, and by what method. */
#pragma once

#include "model/outcome.h"

struct next_step {
    struct assessment assessment; /* its `stop` ends the comparison */
    struct method method;
    const char *start_over_because; /* or NULL; the rounds so far are then set aside */
};

struct method next_step_first_method(const struct comparison_plan *plan);
struct next_step next_step_after(const struct outcome *outcome, const struct comparison_plan *plan);

/* NaN before the first. */
double seconds_per_round(const struct outcome *outcome);

/* How long, in all, the precision or the budget would take. NaN if that cannot be told yet. */
struct interval next_step_forecast(const struct outcome *outcome,
                                   const struct comparison_plan *plan);
