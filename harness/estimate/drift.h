/* What a machine will give in another run, from passes that were spread over this one. */
#pragma once

#include "estimate/interval.h"

/* Of the logarithms of at least two passes' figures. */
struct interval drift_interval(const double *logs, size_t count);
