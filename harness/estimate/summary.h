/* A reading over all the rounds that have it. */
#pragma once

#include "base/interval.h"
#include "estimate/columns.h"
#include "model/round.h"

struct figure {
    struct interval interval;
    const char *why_not; /* NULL if there is one; it lasts as long as the rounds */
};

struct reading_summary {
    struct figure sides[SIDE_COUNT], difference;
};

/* Of that reading's values, with ends that such a reading can have. Frees the column. */
struct figure summary_of_column(struct column column, const char *name);
struct reading_summary summary_of_reading(const struct rounds *rounds, const char *name);
/* Of every reading that a launch has, in the order of their first appearance. */
struct words summary_names(const struct rounds *rounds);
