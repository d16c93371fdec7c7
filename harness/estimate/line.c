/* Weighted least squares, scaled by the Birge ratio where that is above 1. */
#include "estimate/line.h"

#include <math.h>

#define Z_95 1.959964
#define NARROWEST_HALF_WIDTH 1e-9

static double weight_of(struct interval y)
{
    return pow(Z_95 / fmax(interval_half_width(y), NARROWEST_HALF_WIDTH), 2);
}

static struct interval around(double estimate, double variance)
{
    double margin = Z_95 * sqrt(variance);
    return (struct interval){estimate, estimate - margin, estimate + margin};
}

struct line line_through(const double *x, const struct interval *y, size_t count)
{
    double weights = 0, mean_x = 0, mean_y = 0, spread = 0, covariance = 0, misfit = 0;
    for (size_t i = 0; i < count; i++) {
        weights += weight_of(y[i]);
        mean_x += weight_of(y[i]) / weights * (x[i] - mean_x);
        mean_y += weight_of(y[i]) / weights * (y[i].estimate - mean_y);
    }
    for (size_t i = 0; i < count; i++) {
        spread += weight_of(y[i]) * pow(x[i] - mean_x, 2);
        covariance += weight_of(y[i]) * (x[i] - mean_x) * (y[i].estimate - mean_y);
    }
    double slope = spread > 0 ? covariance / spread : NAN;
    for (size_t i = 0; i < count; i++)
        misfit += weight_of(y[i]) * pow(y[i].estimate - mean_y - slope * (x[i] - mean_x), 2);
    double scale = count > 2 ? fmax(1, misfit / (double)(count - 2)) : 1;
    return (struct line){
        around(slope, scale / spread),
        around(mean_y - slope * mean_x, scale * (1 / weights + mean_x * mean_x / spread))};
}
