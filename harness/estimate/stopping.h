/* What the pairs so far say, and whether that is the answer. */
#pragma once

#include <stdbool.h>

#include "estimate/interval.h"
#include "model/outcome.h"

#define FEWEST_PAIRS_TO_STOP_EARLY 5

struct stopping_rule {
    double precision;           /* the half-width asked for */
    double budget;              /* NaN for none */
    size_t exact_pairs;         /* 0 to stop when the answer is known */
    bool of_amounts;            /* the values are in the budget's own unit, and are no log ratios */
    bool precision_ends_budget; /* even one that is undecided */
    int simultaneous;           /* intervals that must all hold at once; 0 or 1 for one alone */
};

/* Safe to call after every pair. `suspected_bias` is how much the log ratios may read too high (or
 * too low, if negative); the interval grows by that much on the other side. */
struct assessment assess(const double *log_ratios, size_t count, const struct stopping_rule *rule,
                         double suspected_bias, bool out_of_time);

/* The same for an estimate from within so many rounds, whose own number of windows was fixed. */
struct assessment assess_estimate(struct estimate estimate, size_t count,
                                  const struct stopping_rule *rule, double suspected_bias,
                                  bool out_of_time);

/* NaN is no budget. */
enum budget_verdict judge_budget(struct interval overhead, double budget);

/* About how many pairs the rule takes to reach a precision, where they scatter by so much. */
double stopping_pairs_needed(double deviation, double precision);

/* The smallest overhead, in standard deviations of a pair, whose interval over so many pairs
 * excludes 0 in four runs of five. */
double stopping_detectable_deviations(size_t count);
