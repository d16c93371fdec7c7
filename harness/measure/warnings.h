/* Reasons to doubt a comparison's figure, each with what to do about it. */
#pragma once

#include "measure/outcome.h"

#define FEWEST_COLLECTIONS_IN_A_WINDOW 3

/* A list of sentences. */
json_t *warnings_about(const struct outcome *outcome, const struct comparison_plan *plan);
