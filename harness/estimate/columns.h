/* One figure from each round. A round that lacks it gives NaN, and so does any mean over it. */
#pragma once

#include "base/interval.h"
#include "model/round.h"

struct column {
    double *values;
    size_t count;
};

/* Of a number in each round, or in one side's record: COLUMN(rounds, sides[side].requests). */
#define COLUMN(rounds, member)                                                                     \
    column_at(rounds, (rounds)->count ? (size_t)((const char *)&(rounds)->items->member -          \
                                                 (const char *)(rounds)->items)                    \
                                      : 0)
struct column column_at(const struct rounds *rounds, size_t offset);
struct column column_of_reading(const struct rounds *rounds, enum side side, const char *name);

/* Each frees the column. */
double column_mean(struct column column);
double column_largest(struct column column);
/* Student's. NaN for fewer than two values. */
struct interval column_interval(struct column column);

double rounds_reading_mean(const struct rounds *rounds, enum side side, const char *name);
