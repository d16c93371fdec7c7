/* The timeline as JSON: an array for each series that has any value, with one for each bucket. */
#include "base/document.h"
#include "base/memory.h"
#include "collectors/readers/diagnosis/state.h"

static const struct {
    const char *key;
    enum series series;
    double unit;
} plain[] = {
    {"heap_before_bytes", SERIES_BEFORE, 1},
    {"heap_after_least_bytes", SERIES_AFTER_LEAST, 1},
    {"heap_after_most_bytes", SERIES_AFTER_MOST, 1},
    {"heap_capacity_bytes", SERIES_CAPACITY, 1},
    {"live_bytes", SERIES_LIVE, 1},
    {"promoted_bytes", SERIES_PROMOTED, 1},
    {"survived_bytes", SERIES_SURVIVED, 1},
    {"young_bytes", SERIES_YOUNG, 1},
    {"young_collections", SERIES_YOUNG_COLLECTIONS, 1},
    {"cycle_seconds", SERIES_CYCLE_TIME, NS_PER_SECOND},
    {"kept_humongous_bytes", SERIES_KEPT_HUMONGOUS, 1},
    {"humongous_bytes", SERIES_HUMONGOUS, 1},
    {"new_humongous_bytes", SERIES_NEW_HUMONGOUS, 1},
    {"metaspace_bytes", SERIES_METASPACE, 1},
    {"classes_loaded", SERIES_CLASSES, 1},
    {"worst_stop_seconds", SERIES_WORST_STOP, NS_PER_SECOND},
    {"worst_stall_seconds", SERIES_WORST_STALL, NS_PER_SECOND},
};

static void put_series(const struct timeline *timeline, size_t series, double unit, const char *key,
                       json_t *object)
{
    json_t *values = json_array();
    bool any = false;
    for (int64_t number = timeline->first; number <= timeline->last; number++) {
        double value = timeline_bucket(timeline, number)->of[series];
        any |= !isnan(value);
        json_array_append_new(values, document_number(value / unit));
    }
    if (any)
        json_object_set(object, key, values);
    json_decref(values);
}

static json_t *causes_json(const struct diagnosis *diagnosis)
{
    const struct timeline *timeline = &diagnosis->timeline;
    json_t *causes = json_array();
    for (size_t i = 0; i < diagnosis->cause_count && i < TIMELINE_CAUSES; i++) {
        bool is_rest = i == TIMELINE_CAUSES - 1 && diagnosis->cause_count > TIMELINE_CAUSES;
        json_t *cause = json_pack(
            "{so}", "cause", gc_text_json(is_rest ? "(other causes)" : diagnosis->causes[i].name));
        put_series(timeline, SERIES_COLLECTIONS + i, 1, "collections", cause);
        put_series(timeline, SERIES_PAUSED + i, NS_PER_SECOND, "pause_seconds", cause);
        put_series(timeline, SERIES_WORST_PAUSE + i, NS_PER_SECOND, "worst_pause_seconds", cause);
        json_array_append_new(causes, cause);
    }
    return causes;
}

json_t *timeline_json(const struct basis *basis)
{
    const struct diagnosis *diagnosis = basis->diagnosis;
    const struct timeline *timeline = &diagnosis->timeline;
    json_t *object = json_pack(
        "{sf sI so}", "bucket_seconds", (double)(1LL << timeline->shift) / NS_PER_SECOND, "buckets",
        (json_int_t)timeline->last - timeline->first + 1, "causes", causes_json(diagnosis));
    figures_put_time(diagnosis, timeline->first << timeline->shift, object);
    json_object_set_new(object, "clock_seconds",
                        json_real((double)(timeline->first << timeline->shift) / NS_PER_SECOND));
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        put_series(timeline, plain[i].series, plain[i].unit, plain[i].key, object);
    if (basis->source->allocation_is_sampled) {
        put_series(timeline, SERIES_SAMPLED, 1, "allocated_bytes", object);
    } else {
        put_series(timeline, SERIES_ALLOCATED, 1, "allocated_bytes", object);
        put_series(timeline, SERIES_METERED, NS_PER_SECOND, "metered_seconds", object);
        put_series(timeline, SERIES_PEAK_ALLOCATION, 1, "peak_bytes_per_second", object);
    }
    return object;
}
