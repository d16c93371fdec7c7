/* The rate of a load that was given none. It is found once, and kept in the comparison's folder, so
 * that every arm, round and lane gets the same. */
#pragma once

#include "launch/state.h"

/* Gives the comparison's rate, or 0 on failure. If it has none yet, that follows from the rate that
 * this launch held while it was kept busy. */
double found_rate_agree(const struct launch *launch, double busy_rate, struct error *err);
