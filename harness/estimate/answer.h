/* What the rounds say of the overhead, and of each reading that has a budget. */
#pragma once

#include "model/outcome.h"

/* The overhead's interval, with the verdict on all the budgets and the decision to stop. */
struct assessment answer_overall(const struct rounds *rounds, const struct comparison_plan *plan,
                                 bool out_of_time);
/* The same for one reading and its own budget. NULL stands for the plan's metric. */
struct assessment answer_about(const char *reading, const struct rounds *rounds,
                               const struct comparison_plan *plan, bool out_of_time);

/* What the profiled side adds to an empty program, in seconds. */
struct interval answer_fixed_cost(const struct outcome *outcome);
