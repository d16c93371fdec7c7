#include "estimate/interval.h"

#include <math.h>
#include <stdlib.h>

#include "estimate/student.h"

/* A few values understate their source's skew. */
#define SKEW_ALLOWANCE 1.5

static int compare_numbers(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

void sort_numbers(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_numbers);
}

double mean_of(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

double deviation_of(const double *values, size_t count)
{
    double mean = mean_of(values, count), squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return sqrt(squares / (double)(count - 1));
}

struct interval interval_of_mean(const double *values, size_t count, double alpha)
{
    double mean = mean_of(values, count);
    double margin = student_quantile((double)(count - 1), 1 - alpha / 2) *
                    deviation_of(values, count) / sqrt((double)count);
    return (struct interval){mean, mean - margin, mean + margin};
}

static double skewness_of(const double *values, size_t count)
{
    double n = (double)count, mean = mean_of(values, count);
    double deviation = deviation_of(values, count), cubes = 0;
    if (count < 3 || deviation == 0)
        return 0;
    for (size_t i = 0; i < count; i++)
        cubes += pow((values[i] - mean) / deviation, 3);
    return cubes * n / ((n - 1) * (n - 2));
}

struct interval interval_allowing_for_skew(const double *values, size_t count, double alpha)
{
    struct interval interval = interval_of_mean(values, count, alpha);
    /* The first Cornish-Fisher term of Student's statistic (Johnson, 1978), in standard errors. */
    double quantile = student_quantile((double)(count - 1), 1 - alpha / 2);
    double root = sqrt((double)count);
    double term =
        SKEW_ALLOWANCE * skewness_of(values, count) * (2 * quantile * quantile + 1) / (6 * root);
    double shift = term * deviation_of(values, count) / root;
    interval.low += fmin(shift, 0);
    interval.high += fmax(shift, 0);
    return interval;
}

struct interval interval_of_deviation(double half_width, size_t count)
{
    double freedom = (double)count - 1;
    double deviation =
        half_width * sqrt((double)count) / student_quantile(freedom, 1 - PLAIN_ALPHA / 2);
    return (struct interval){
        deviation, deviation * sqrt(freedom / chi_squared_quantile(freedom, 1 - PLAIN_ALPHA / 2)),
        deviation * sqrt(freedom / chi_squared_quantile(freedom, PLAIN_ALPHA / 2))};
}

/* Zou and Donner's method of recovering variances from the limits (2008). */
struct interval interval_of_difference(struct interval first, struct interval second)
{
    double difference = second.estimate - first.estimate;
    return (struct interval){
        difference, difference - hypot(second.estimate - second.low, first.high - first.estimate),
        difference + hypot(second.high - second.estimate, first.estimate - first.low)};
}

struct interval interval_as_fraction(struct interval log_ratio)
{
    return (struct interval){expm1(log_ratio.estimate), expm1(log_ratio.low),
                             expm1(log_ratio.high)};
}

double interval_half_width(struct interval interval)
{
    return (interval.high - interval.low) / 2;
}
