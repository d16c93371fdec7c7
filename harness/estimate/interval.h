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

/* The same, lengthened on the side of the values' longer tail, where Student's misses most. */
struct interval interval_allowing_for_skew(const double *values, size_t count, double alpha);

/* The standard deviation of values whose plain interval has this half-width, if they are normal. */
struct interval interval_of_deviation(double half_width, size_t count);

/* Of `second` less `first`, which were measured independently. Each keeps its lopsidedness. */
struct interval interval_of_difference(struct interval first, struct interval second);

/* Turns log ratios into fractions: log 1.02 becomes 0.02. */
struct interval interval_as_fraction(struct interval log_ratio);
double interval_half_width(struct interval interval);
