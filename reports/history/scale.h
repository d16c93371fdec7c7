/* Changes are sought in costs: fractions of which more is worse, as in an overhead. A series may
 * hold a kernel's own figures instead, or a reading of which less is worse. */
#pragma once

#include "estimate/changes.h"
#include "reports/history/store.h"

struct scale {
    bool is_of_levels, less_is_worse;
    double first; /* level */
};

struct scale scale_of(const struct stored_series *series);
struct interval scale_to_cost(struct scale scale, struct interval value);
/* In the series' own terms. For levels, the difference is a share of the level before. */
struct change scale_back(struct scale scale, struct change change);
