/* What a sample costs, from the comparisons of a result. */
#pragma once

#include <jansson.h>

/* The result's "curves": one for each list of intervals. */
json_t *curves_of(const json_t *comparisons);

/* The comparison's whole cost, in CPU seconds for each sample; NULL if it counted none. */
json_t *curves_cost_of_each(const json_t *comparison);
