/* Counts of durations from a microsecond to an hour, each to within 0.1%. Zero is empty. It holds
 * no pointer, so that two processes can share it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HISTOGRAM_BUCKETS 11100

struct histogram {
    int64_t count;
    int64_t buckets[HISTOGRAM_BUCKETS];
};

void histogram_add(struct histogram *histogram, int64_t duration_ns);
void histogram_add_many(struct histogram *histogram, int64_t duration_ns, int64_t count);
/* The least duration that this share of all did not exceed. NaN if it is empty. */
double histogram_seconds_at(const struct histogram *histogram, double share);
