/* A reading that may be 0, such as a count of full collections, has no ratio. */
#pragma once

#include "model/outcome.h"

/* Whether the comparison is judged by such a reading, and a launch gave 0. */
bool difference_is_judged(const struct rounds *rounds, const struct comparison_plan *plan);
/* Its `overhead` is the later arm's value less the baseline's, in the reading's unit. */
struct assessment difference_assess(const struct rounds *rounds, const struct comparison_plan *plan,
                                    bool out_of_time);
