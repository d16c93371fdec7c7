/* A straight line through estimates of known precision. */
#pragma once

#include "estimate/interval.h"

struct line {
    struct interval slope, intercept;
};

/* Needs two distinct x. The intervals are NaN without them. Points that stray further from the
 * line than their own intervals allow widen its intervals in proportion. */
struct line line_through(const double *x, const struct interval *y, size_t count);
