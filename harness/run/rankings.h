/* What can be said of a run's comparisons together. */
#pragma once

#include <jansson.h>

/* For each name in the comparisons' "ranking": their places in the list, the worst first. */
json_t *rankings_of(const json_t *comparisons);
/* How many of the verdicts "slower" and "faster" chance alone would give; NULL if there are few. */
json_t *rankings_chance(const json_t *comparisons);
