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

/* Has a window that tare chose hold what the pilot found, and the warm-up what came only once. */
void timing_take_pilot(struct timing *timing, const struct comparison_plan *plan,
                       const struct pilot *pilot);

/* Gives a window that tare chose the length that answers soonest. A longer one averages more of the
 * noise inside a launch, and leaves time for fewer launches. */
void timing_fit_variances(struct timing *timing, const struct comparison_plan *plan,
                          const struct rounds *rounds, double round_seconds);

#define TRADING_IS_NO_SOONER "its warm-up was so short that fresh pairs answer sooner than trading"
/* For how long warm launches should trade; 0 if they should not. */
double timing_trading_seconds(const struct comparison_plan *plan, double seconds_left,
                              double warmup_seconds);
