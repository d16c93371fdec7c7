/* One baseline launch and one profiled launch, together or one after the other. */
#pragma once

#include "measure/trial.h"

/* Gives the pair's record for the result. Its launches' folders begin with `folder`. On failure it
 * gives NULL and, unless tare was interrupted, sets `failure` to the result's "failure". */
json_t *pair_measure(struct trial *trial, enum side first, const char *folder, json_t **failure);

/* Times an empty program on both sides instead, and gives {"seconds": the difference}. */
json_t *pair_measure_fixed_cost(struct trial *trial, enum side first, const char *folder,
                                json_t **failure);
