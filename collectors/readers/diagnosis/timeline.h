/* Series over time in a fixed number of buckets, which double in width whenever the period outgrows
 * them. Sums stay exact and extremes are kept, in whatever order values come. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define TIMELINE_BUCKETS 2048
/* The last one stands for all later causes. */
#define TIMELINE_CAUSES 12

enum series {
    SERIES_AFTER_LEAST,
    SERIES_LIVE,
    SERIES_KEPT_HUMONGOUS,

    SERIES_FIRST_MOST,
    SERIES_BEFORE = SERIES_FIRST_MOST,
    SERIES_AFTER_MOST,
    SERIES_CAPACITY,
    SERIES_HUMONGOUS,
    SERIES_METASPACE,
    SERIES_CLASSES,
    SERIES_WORST_STOP,
    SERIES_WORST_STALL,
    SERIES_PEAK_ALLOCATION,
    SERIES_WORST_PAUSE, /* one for each cause */

    SERIES_FIRST_SUM = SERIES_WORST_PAUSE + TIMELINE_CAUSES,
    SERIES_ALLOCATED = SERIES_FIRST_SUM,
    SERIES_METERED, /* the time for which allocation is known */
    SERIES_SAMPLED,
    SERIES_PROMOTED,
    SERIES_SURVIVED,
    SERIES_YOUNG, /* what those survived of */
    SERIES_YOUNG_COLLECTIONS,
    SERIES_NEW_HUMONGOUS,
    SERIES_CYCLES,
    SERIES_CYCLE_TIME,
    SERIES_PAUSED,                                        /* one for each cause */
    SERIES_COLLECTIONS = SERIES_PAUSED + TIMELINE_CAUSES, /* one for each cause */
    SERIES_COUNT = SERIES_COLLECTIONS + TIMELINE_CAUSES,
};

/* NaN where nothing was added. Times are in ns. */
struct bucket {
    double of[SERIES_COUNT];
};

/* Zero is empty. Bucket N covers the times from N << shift. */
struct timeline {
    struct bucket *buckets;
    int shift;
    int64_t first, last;
};

/* Only for timeline_reach. */
struct bucket *timeline_extend(struct timeline *timeline, int64_t ns);
/* Shares the bytes out over the buckets of a stretch. */
void timeline_add_allocation(struct timeline *timeline, int64_t from_ns, int64_t to_ns,
                             double bytes);
void timeline_release(struct timeline *timeline);

static inline struct bucket *timeline_bucket(const struct timeline *timeline, int64_t number)
{
    return &timeline->buckets[number & (TIMELINE_BUCKETS - 1)];
}

/* Makes room for a time, which is not negative. The bucket lasts until the next call. */
static inline struct bucket *timeline_reach(struct timeline *timeline, int64_t ns)
{
    int64_t number = ns >> timeline->shift;
    return timeline->buckets && number >= timeline->first && number <= timeline->last
               ? timeline_bucket(timeline, number)
               : timeline_extend(timeline, ns);
}

static inline void bucket_add(struct bucket *bucket, size_t series, double value)
{
    double *kept = &bucket->of[series];
    if (series >= SERIES_FIRST_SUM)
        *kept = isnan(*kept) ? value : *kept + value;
    else if (series >= SERIES_FIRST_MOST ? !(*kept >= value) : !(*kept <= value))
        *kept = value;
}
