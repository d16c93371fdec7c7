/* Columns of figures from the records of a comparison's pairs. */
#pragma once

#include "measure/plan.h"

/* One value per pair, NaN where it is missing, in an array that the caller frees. */
double *pairs_reading_column(const json_t *pairs, enum side side, const char *reading);

/* NaN if there are too few pairs, or if any lacks the figure. */
double pairs_mean(const json_t *pairs, const char *field);
double pairs_reading_mean(const json_t *pairs, enum side side, const char *reading);
struct interval pairs_interval(const json_t *pairs, const char *field);

#define NOTABLE_FOREIGN_SHARE 0.1
/* Of a duet's cores, taken by neither side: by tare, other programs and the hypervisor. */
double pairs_foreign_share(const json_t *pairs);
/* Whether the time that those took from each side is left out of the log ratios. */
bool pairs_are_levelled(const json_t *pairs, const struct comparison_plan *plan);
/* How much the estimate may read too high, as one side got more CPU time. */
double pairs_swap_bias(const json_t *pairs, const struct comparison_plan *plan);

/* Those of which the estimate is the mean: levelled, where that applies. The caller frees them. */
double *pairs_log_ratios(const json_t *pairs, const struct comparison_plan *plan);
struct assessment pairs_assess(const json_t *pairs, const struct comparison_plan *plan,
                               bool out_of_time);
/* Whether they disagree far more than their windows explain. */
bool pairs_look_unsettled(const json_t *pairs, const struct comparison_plan *plan);
