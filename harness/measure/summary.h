/* A reading over all the pairs that have it. */
#pragma once

#include "measure/plan.h"

json_t *summary_unavailable(const char *because);
/* An interval, or why there is none, for "baseline", "profiled" and their "difference". */
json_t *summary_of_reading(const json_t *pairs, const char *name);
json_t *summary_of_readings(const json_t *pairs);
