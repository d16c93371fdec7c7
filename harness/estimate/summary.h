/* A reading over all the rounds that have it. */
#pragma once

#include "base/interval.h"
#include "model/round.h"

struct figure {
    struct interval interval;
    const char *why_not; /* NULL if there is one; it lasts as long as the rounds */
};

struct reading_summary {
    struct figure sides[SIDE_COUNT], difference;
};

struct reading_summary summary_of_reading(const struct rounds *rounds, const char *name);
/* Of every reading that a launch has, in the order of their first appearance. */
struct words summary_names(const struct rounds *rounds);
