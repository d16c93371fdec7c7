/* A comparison's entry in the result. docs/results.md gives its fields. */
#pragma once

#include "model/outcome.h"

/* What identifies it: its name, workload, profiler, JDK and GC. */
json_t *describe_identity(const struct comparison_plan *plan);
json_t *describe_outcome(const struct outcome *outcome, const struct comparison_plan *plan);
