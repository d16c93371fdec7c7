/* How long to warm up and to time, at first and as pairs come in. */
#pragma once

#include "model/outcome.h"

#define FEWEST_COLLECTIONS_IN_A_WINDOW 3

/* How many times a round pays for a warm-up and a window. */
int timing_groups_per_round(const struct comparison_plan *plan);

struct timing timing_initial(const struct comparison_plan *plan);

struct span_of_time {
    double least_seconds, most_seconds; /* the second is infinite if it is not known */
};
struct span_of_time timing_expected(const struct comparison_plan *plan);

/* Lengthens a window that tare chose, if the last one held too few collections. */
void timing_fit_collections(struct timing *timing, const struct comparison_plan *plan,
                            double collections);

/* Makes the warm-up much longer than `warmup_seconds`, if tare chose it and enough pairs, each with
 * `other_seconds` beside its warm-up, would still fit in `seconds_left`. */
bool timing_lengthen_warmup(struct timing *timing, const struct comparison_plan *plan,
                            double warmup_seconds, double other_seconds, double seconds_left);
