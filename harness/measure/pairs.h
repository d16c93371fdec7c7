/* Columns of figures from the records of a comparison's pairs. */
#pragma once

#include "measure/plan.h"

/* Each gives one value per pair, NaN where it is missing, in an array that the caller frees. */
double *pairs_column(const json_t *pairs, const char *field);
double *pairs_reading_column(const json_t *pairs, enum side side, const char *reading);

/* NaN if there are too few pairs, or if any lacks the figure. */
double pairs_mean(const json_t *pairs, const char *field);
double pairs_reading_mean(const json_t *pairs, enum side side, const char *reading);
struct interval pairs_interval(const json_t *pairs, const char *field);

/* How much the swaps may have inflated the log ratio, by giving the baseline more CPU time. */
double pairs_swap_bias(const json_t *pairs, const struct comparison_plan *plan);

struct assessment pairs_assess(const json_t *pairs, const struct comparison_plan *plan,
                               bool out_of_time);
/* Whether they disagree far more than their windows explain. */
bool pairs_look_unsettled(const json_t *pairs, const struct comparison_plan *plan);
