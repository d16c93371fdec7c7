/* Means and their intervals. Every function here needs at least two values. */
#pragma once

#include <stddef.h>

#include "base/interval.h"

#define PLAIN_ALPHA 0.05
#define FEWEST_PAIRS 2 /* that give an interval */

void sort_numbers(double *values, size_t count);
double mean_of(const double *values, size_t count);
double deviation_of(const double *values, size_t count);

/* Student's interval, which misses the true mean with probability `alpha` for a count that was
 * fixed beforehand. */
struct interval interval_of_mean(const double *values, size_t count, double alpha);

/* What an interval is made from. */
struct estimate {
    double mean, error; /* the second is its standard error */
    double freedom;     /* of that error */
    double skew;        /* of the mean */
};
struct estimate estimate_of(const double *values, size_t count);
/* Student's, lengthened on the side of any skew, where that misses most. */
struct interval interval_around(struct estimate estimate, double alpha);

/* A mean's interval as it is for the mean's logarithm, so that it cannot reach below 0. */
struct interval interval_of_positive(struct interval plain);

/* Of an even count, the higher of the middle two. */
double median_of(const double *values, size_t count);

/* How many times as large the true spread may be, if one of this freedom was seen. */
struct interval interval_of_spread(double freedom);
/* The standard deviation of values whose plain interval has this half-width, if they are normal. */
struct interval interval_of_deviation(double half_width, size_t count);

/* Of `second` less `first`, which were measured independently. Each keeps its lopsidedness. */
struct interval interval_of_difference(struct interval first, struct interval second);

/* Turns log ratios into fractions: log 1.02 becomes 0.02. */
struct interval interval_as_fraction(struct interval log_ratio);
double interval_half_width(struct interval interval);
