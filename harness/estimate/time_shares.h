/* Where a launch's time went: to its work, its JIT, being blocked, or other programs. */
#pragma once

#include "model/round.h"

/* Shares of a launch's time, over its samples of one treatment. */
struct time_shares {
    double busy, jit, asleep;
    double blocked;   /* of the sleep, what would surely have left a quiet machine's cores idle */
    double lost;      /* to other programs */
    double overcount; /* the part of paused_share that was given back to the sleep */
};
struct time_shares time_shares_of(const struct round *round, enum side side,
                                  enum treatment treatment);
/* The JIT's share of the later half of those samples. */
double time_shares_of_late_jit(const struct launch_record *record, enum treatment treatment);

/* For one of the samples that make up `all`. */
double time_shares_blocked_in(const struct sample *sample, struct time_shares all);

double time_shares_lost_in(const struct sample *sample);
/* Above this, other programs have ruined one of these windows. It looks only at what they took. */
double time_shares_ruin_limit(const double *lost_shares, size_t count);
