/* The costs that traded rounds show, as log ratios. schedule/trading.h describes such a round. */
#pragma once

#include "estimate/costs.h"
#include "estimate/interval.h"

bool round_was_traded(const struct round *round);

/* Each is NaN where these rounds do not show it. */
struct traded_costs {
    struct estimate whole, running;
};

/* From those of the rounds that were traded. */
struct traded_costs trades_estimate(const struct round *rounds, size_t count,
                                    const struct comparison_plan *plan, struct costing costing);
