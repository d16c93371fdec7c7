#include "load/histogram.h"

#include <math.h>

#include "base/units.h"

#define SHORTEST_NS 1000.0
/* The log of the ratio between neighbouring buckets. */
#define STEP 0.00199

void histogram_add(struct histogram *histogram, int64_t duration_ns)
{
    histogram_add_many(histogram, duration_ns, 1);
}

void histogram_add_many(struct histogram *histogram, int64_t duration_ns, int64_t count)
{
    double steps = log(fmax((double)duration_ns, SHORTEST_NS) / SHORTEST_NS) / STEP;
    histogram->buckets[lround(fmin(steps, HISTOGRAM_BUCKETS - 1))] += count;
    histogram->count += count;
}

double histogram_seconds_at(const struct histogram *histogram, double share)
{
    int64_t seen = 0;
    for (int i = 0; i < HISTOGRAM_BUCKETS; i++) {
        seen += histogram->buckets[i];
        if (seen && (double)seen / (double)histogram->count >= share)
            return SHORTEST_NS * exp(STEP * i) / NS_PER_SECOND;
    }
    return NAN;
}
