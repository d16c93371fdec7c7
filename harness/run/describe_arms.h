/* What an entry says of its arms. docs/results.md gives the fields. */
#pragma once

#include "model/outcome.h"

void describe_arms(json_t *entry, const struct comparison_plan *plan);
/* For a comparison of tare versus: which reading it is judged by. */
void describe_metric(json_t *entry, const struct outcome *outcome,
                     const struct comparison_plan *plan);
