/* What the rounds say of one budget, on any reading. */
#pragma once

#include "model/outcome.h"

/* Its `overhead` is of what the budget limits: a share, an amount or a level. */
struct assessment budget_assess(const struct budget *budget, const struct rounds *rounds,
                                const struct comparison_plan *plan, bool out_of_time);
/* Why no number of rounds can decide it, or NULL. */
const char *budget_obstacle(const struct budget *budget, const struct rounds *rounds);
