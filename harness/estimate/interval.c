#include "estimate/interval.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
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

struct estimate estimate_of(const double *values, size_t count)
{
    double root = sqrt((double)count);
    return (struct estimate){mean_of(values, count), deviation_of(values, count) / root,
                             (double)count - 1, skewness_of(values, count) / root};
}

struct interval interval_around(struct estimate estimate, double alpha)
{
    double quantile = student_quantile(estimate.freedom, 1 - alpha / 2);
    /* The first Cornish-Fisher term of Student's statistic (Johnson, 1978), in standard errors. */
    double shift = SKEW_ALLOWANCE * estimate.skew * (2 * quantile * quantile + 1) / 6;
    return (struct interval){estimate.mean,
                             estimate.mean + (fmin(shift, 0) - quantile) * estimate.error,
                             estimate.mean + (fmax(shift, 0) + quantile) * estimate.error};
}

struct interval interval_of_positive(struct interval plain)
{
    double factor = plain.estimate > 0 ? exp(interval_half_width(plain) / plain.estimate) : 1;
    return (struct interval){plain.estimate, plain.estimate / factor, plain.estimate * factor};
}

double median_of(const double *values, size_t count)
{
    double *sorted = memcpy(memory_new(count, sizeof *sorted), values, count * sizeof *sorted);
    sort_numbers(sorted, count);
    double median = sorted[count / 2];
    free(sorted);
    return median;
}

struct interval interval_of_spread(double freedom)
{
    return (struct interval){1, sqrt(freedom / chi_squared_quantile(freedom, 1 - PLAIN_ALPHA / 2)),
                             sqrt(freedom / chi_squared_quantile(freedom, PLAIN_ALPHA / 2))};
}

struct interval interval_of_deviation(double half_width, size_t count)
{
    double freedom = (double)count - 1;
    double deviation =
        half_width * sqrt((double)count) / student_quantile(freedom, 1 - PLAIN_ALPHA / 2);
    struct interval spread = interval_of_spread(freedom);
    return (struct interval){deviation, deviation * spread.low, deviation * spread.high};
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
