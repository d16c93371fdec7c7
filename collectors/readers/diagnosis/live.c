/* The heap's use after collections is a saw whose teeth are garbage, so the live set is read off
 * its floor: the least use within each of a few stretches of time. */
#include "collectors/readers/diagnosis/state.h"

#define STRETCHES 8
/* This many markings that free nothing show that the old generation is alive. */
#define CONVINCING_CYCLES 3
#define SHORTEST_TREND_NS NS_PER_SECOND
#define LONG_RISE_NS (600 * NS_PER_SECOND)

struct floors {
    size_t count;
    double bytes[STRETCHES];
    int64_t at_ns[STRETCHES];
};

/* The bucket from `first` to `last` in which the series is least, or GC_UNKNOWN. */
static int64_t lowest(const struct timeline *timeline, enum series series, int64_t first,
                      int64_t last)
{
    int64_t found = GC_UNKNOWN;
    double least = INFINITY;
    for (int64_t number = first; number <= last; number++) {
        if (timeline_bucket(timeline, number)->of[series] < least) {
            least = timeline_bucket(timeline, number)->of[series];
            found = number;
        }
    }
    return found;
}

static double least_since(const struct timeline *timeline, enum series series, int64_t first)
{
    int64_t number = lowest(timeline, series, first, timeline->last);
    return number == GC_UNKNOWN ? NAN : timeline_bucket(timeline, number)->of[series];
}

static struct floors floors_of(const struct timeline *timeline, enum series series)
{
    int64_t first = timeline->first, last = timeline->last;
    while (first < last && isnan(timeline_bucket(timeline, first)->of[series]))
        first++;
    while (last > first && isnan(timeline_bucket(timeline, last)->of[series]))
        last--;
    struct floors floors = {0};
    int64_t width = last - first + 1;
    for (int64_t i = 0; i < STRETCHES; i++) {
        int64_t number = lowest(timeline, series, first + width * i / STRETCHES,
                                first + width * (i + 1) / STRETCHES - 1);
        if (number == GC_UNKNOWN)
            continue;
        floors.bytes[floors.count] = timeline_bucket(timeline, number)->of[series];
        floors.at_ns[floors.count++] = number << timeline->shift;
    }
    return floors;
}

static int64_t span_ns(const struct floors *floors)
{
    return floors->at_ns[floors->count - 1] - floors->at_ns[0];
}

static double later_slope(const struct floors *floors)
{
    if (floors->count < 2 || span_ns(floors) < SHORTEST_TREND_NS)
        return NAN;
    size_t middle = (floors->count - 1) / 2, last = floors->count - 1;
    return (floors->bytes[last] - floors->bytes[middle]) * NS_PER_SECOND /
           (double)(floors->at_ns[last] - floors->at_ns[middle]);
}

/* A start-up rises and levels off, and a change of load is one step. A leak rises all along, until
 * the heap stops it. */
static bool keeps_rising(const struct floors *floors, double heap_bytes)
{
    if (floors->count < 3 || span_ns(floors) < SHORTEST_TREND_NS)
        return false;
    size_t last = floors->count - 1, rises = 0, late_rises = 0;
    double growth = floors->bytes[last] - floors->bytes[0];
    for (size_t i = 1; i <= last; i++) {
        double step = floors->bytes[i] - floors->bytes[i - 1];
        if (step < -growth / 5)
            return false;
        rises += step >= growth / 20;
        late_rises += step >= growth / 20 && i + 2 > last;
    }
    double late_growth = floors->bytes[last] - floors->bytes[last / 2];
    bool is_long = span_ns(floors) >= LONG_RISE_NS;
    bool matters = is_long ? growth >= 0.05 * heap_bytes
                           : growth >= 0.1 * heap_bytes && floors->bytes[last] >= 0.4 * heap_bytes;
    return matters && rises >= 2 && 2 * rises > last &&
           ((late_rises && late_growth >= 0.3 * growth) || floors->bytes[last] >= 0.9 * heap_bytes);
}

static void note_rise(struct live_set *live, const struct floors *floors)
{
    /* The floors stop short of the end, where it may have fallen again. */
    live->keeps_rising = live->bytes >= 0.85 * floors->bytes[floors->count - 1];
    live->from_bytes = floors->bytes[0];
    live->from_ns = floors->at_ns[0];
    live->to_bytes = floors->bytes[floors->count - 1];
    live->to_ns = floors->at_ns[floors->count - 1];
}

struct live_set live_set_of(const struct diagnosis *diagnosis, double heap_bytes)
{
    const struct timeline *timeline = &diagnosis->timeline;
    struct live_set live = {.bytes = NAN, .growth_bytes_per_second = NAN, .is_upper_bound = true};
    if (diagnosis->last_after_bytes == GC_UNKNOWN)
        return live;
    live.bytes = (double)diagnosis->last_after_bytes;
    if (diagnosis->last_after_at_ns == GC_UNKNOWN)
        return live;

    int64_t last = diagnosis->last_after_at_ns >> timeline->shift, width = last - timeline->first;
    int64_t last_live = diagnosis->last_live_at_ns >> timeline->shift, since = last - width / 16;
    bool settled_late = diagnosis->last_live_at_ns != GC_UNKNOWN && last_live >= last - width / 2;
    double late_cycles = 0;
    for (int64_t number = last - width / 2; number <= last; number++)
        late_cycles += fmax(0, timeline_bucket(timeline, number)->of[SERIES_CYCLES]);
    if (settled_late && last_live < since)
        since = last_live;
    live.bytes = fmin(least_since(timeline, SERIES_LIVE, since),
                      least_since(timeline, SERIES_AFTER_LEAST, since));
    live.is_upper_bound = !settled_late || !diagnosis->last_live_is_exact;
    live.old_was_collected = settled_late || late_cycles >= CONVINCING_CYCLES;
    if (!live.old_was_collected)
        return live;

    struct floors all = floors_of(timeline, SERIES_AFTER_LEAST);
    struct floors settled = floors_of(timeline, SERIES_LIVE);
    bool settled_suffices =
        settled_late && settled.count >= 2 && span_ns(&settled) >> timeline->shift >= width / 8;
    if (settled_suffices || late_cycles >= CONVINCING_CYCLES)
        live.growth_bytes_per_second = later_slope(settled_suffices ? &settled : &all);
    if (settled_suffices && keeps_rising(&settled, heap_bytes))
        note_rise(&live, &settled);
    else if (keeps_rising(&all, heap_bytes) && !(live.growth_bytes_per_second <= 0))
        note_rise(&live, &all);
    return live;
}
