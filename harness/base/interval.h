#pragma once

#include <math.h>

/* An estimate, and the bounds that hold the truth. NaN where there is none. */
struct interval {
    double estimate, low, high;
};

#define NO_INTERVAL ((struct interval){NAN, NAN, NAN})
