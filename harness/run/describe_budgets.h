#pragma once

#include "model/outcome.h"

/* A comparison's "budgets", as docs/results.md gives them. */
json_t *describe_budgets(const struct outcome *outcome, const struct comparison_plan *plan);
/* "within", "over" or "undecided" */
const char *describe_budget_verdict(enum budget_verdict verdict);
