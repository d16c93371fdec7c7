#include "collectors/readers/diagnosis/timeline.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"

#define FIRST_SHIFT 24 /* 17 ms, which is less than lies between most collections */
/* Over less, the rounding of a log's times would pass for a burst. */
#define SHORTEST_PEAK_NS (10 * NS_PER_MS)

static void clear(const struct timeline *timeline, int64_t first, int64_t last)
{
    struct bucket empty;
    for (size_t series = 0; series < SERIES_COUNT; series++)
        empty.of[series] = NAN;
    for (int64_t number = first; number <= last; number++)
        *timeline_bucket(timeline, number) = empty;
}

static struct timeline timeline_of(int shift, int64_t first, int64_t last)
{
    struct timeline timeline = {memory_resize(NULL, TIMELINE_BUCKETS, sizeof(struct bucket)), shift,
                                first, last};
    clear(&timeline, first, last);
    return timeline;
}

static void widen(struct timeline *timeline, int doublings)
{
    struct timeline wide = timeline_of(timeline->shift + doublings, timeline->first >> doublings,
                                       timeline->last >> doublings);
    for (int64_t number = timeline->first; number <= timeline->last; number++) {
        const struct bucket *bucket = timeline_bucket(timeline, number);
        for (size_t series = 0; series < SERIES_COUNT; series++) {
            if (!isnan(bucket->of[series]))
                bucket_add(timeline_bucket(&wide, number >> doublings), series, bucket->of[series]);
        }
    }
    free(timeline->buckets);
    *timeline = wide;
}

struct bucket *timeline_extend(struct timeline *timeline, int64_t ns)
{
    if (!timeline->buckets)
        *timeline = timeline_of(FIRST_SHIFT, ns >> FIRST_SHIFT, ns >> FIRST_SHIFT);
    int64_t number = ns >> timeline->shift;
    int64_t first = number < timeline->first ? number : timeline->first;
    int64_t last = number > timeline->last ? number : timeline->last;
    int doublings = 0;
    while ((last >> doublings) - (first >> doublings) >= TIMELINE_BUCKETS)
        doublings++;
    if (doublings)
        widen(timeline, doublings);
    clear(timeline, first >> doublings, timeline->first - 1);
    clear(timeline, timeline->last + 1, last >> doublings);
    timeline->first = first >> doublings;
    timeline->last = last >> doublings;
    return timeline_bucket(timeline, number >> doublings);
}

void timeline_add_allocation(struct timeline *timeline, int64_t from_ns, int64_t to_ns,
                             double bytes)
{
    timeline_reach(timeline, from_ns);
    struct bucket *last = timeline_reach(timeline, to_ns);
    if (from_ns == to_ns) {
        bucket_add(last, SERIES_ALLOCATED, bytes);
        return;
    }
    double per_ns = bytes / (double)(to_ns - from_ns);
    int64_t mask = (1LL << timeline->shift) - 1;
    for (int64_t at = from_ns, ns; at < to_ns; at += ns) {
        struct bucket *bucket = timeline_bucket(timeline, at >> timeline->shift);
        ns = mask - (at & mask) + 1;
        ns = ns < to_ns - at ? ns : to_ns - at;
        bucket_add(bucket, SERIES_ALLOCATED, per_ns * (double)ns);
        bucket_add(bucket, SERIES_METERED, (double)ns);
        if (to_ns - from_ns >= SHORTEST_PEAK_NS)
            bucket_add(bucket, SERIES_PEAK_ALLOCATION, per_ns * NS_PER_SECOND);
    }
}

void timeline_release(struct timeline *timeline)
{
    free(timeline->buckets);
    *timeline = (struct timeline){0};
}
