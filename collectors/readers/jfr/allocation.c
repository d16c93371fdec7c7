#include "collectors/readers/jfr/allocation.h"

#include "base/units.h"
#include "collectors/readers/jfr/signs.h"

/* Forgetting the threads costs one reading of each, and keeps memory flat under thread churn. */
#define MOST_THREADS 65536
/* Below this share of the recording, the time between collections says little about the whole. */
#define LEAST_HEAP_COVERAGE 0.5

void jfr_allocation_add_heap(struct jfr_allocation *allocation, const struct jfr_event *event)
{
    struct jfr_value value = jfr_event_value(event), used = jfr_get(value, "heapUsed");
    struct jfr_heap_reading reading = {.gc_id = jfr_integer(jfr_get(value, "gcId")),
                                       .used_bytes = jfr_integer(used)};
    if (used.kind != JFR_INTEGER ||
        !jfr_nanoseconds(jfr_get(value, "startTime"), &reading.epoch_ns))
        return;
    allocation->readings =
        memory_grow(allocation->readings, allocation->reading_count, sizeof reading);
    allocation->readings[allocation->reading_count++] = reading;
}

static void forget_threads(struct jfr_allocation *allocation)
{
    jfr_numbering_release(&allocation->threads);
    jfr_memo_clear(&allocation->was_sampled);
    jfr_memo_clear(&allocation->counters);
}

/* A JVM keeps a thread's key from chunk to chunk. */
static uint32_t number_thread(struct jfr_allocation *allocation, const struct jfr_event *event,
                              const char *field_name)
{
    const struct jfr_field *field = jfr_field_by_name(event->type, field_name);
    uint64_t key = field && field->is_varint ? jfr_key(event, field) : 0;
    if (allocation->threads.count == MOST_THREADS)
        forget_threads(allocation);
    return jfr_number(&allocation->threads, &key, sizeof key);
}

void jfr_allocation_add_sample(struct jfr_allocation *allocation, const struct jfr_event *event)
{
    uint32_t thread = number_thread(allocation, event, "eventThread");
    uint64_t *was_sampled = jfr_memo_at(&allocation->was_sampled, thread);
    /* A thread's first sample also weighs what it allocated before the recording began. */
    if (*was_sampled) {
        struct jfr_value value = jfr_event_value(event);
        double bytes = (double)jfr_integer(jfr_get(value, "weight"));
        allocation->sampled_bytes += bytes;
        struct gc_sign sign = gc_sign_of(GC_SAMPLED_ALLOCATION, jfr_start_time(value, 0), 0, bytes);
        diagnosis_add_sign(allocation->diagnosis, &sign);
    }
    *was_sampled = true;
}

void jfr_allocation_add_counter(struct jfr_allocation *allocation, const struct jfr_event *event)
{
    uint32_t thread = number_thread(allocation, event, "thread");
    uint64_t *counter = jfr_memo_at(&allocation->counters, thread);
    uint64_t now = (uint64_t)jfr_integer(jfr_get(jfr_event_value(event), "allocated")) + 1;
    /* Readings come in any order, so only a new highest one adds. */
    if (*counter && now > *counter)
        allocation->counted_bytes += (double)(now - *counter);
    if (now > *counter)
        *counter = now;
}

static int compare_times(const void *left, const void *right)
{
    const struct jfr_heap_reading *a = left, *b = right;
    if (a->epoch_ns != b->epoch_ns)
        return a->epoch_ns < b->epoch_ns ? -1 : 1;
    return (a->gc_id > b->gc_id) - (a->gc_id < b->gc_id);
}

void jfr_allocation_end_chunk(struct jfr_allocation *allocation)
{
    if (allocation->reading_count)
        qsort(allocation->readings, allocation->reading_count, sizeof *allocation->readings,
              compare_times);
    struct jfr_heap_reading *last = &allocation->last_reading;
    for (size_t i = 0; i < allocation->reading_count; i++) {
        const struct jfr_heap_reading *reading = &allocation->readings[i];
        double growth = (double)reading->used_bytes - (double)last->used_bytes;
        int64_t elapsed_ns;
        if (allocation->has_last_reading &&
            !__builtin_sub_overflow(reading->epoch_ns, last->epoch_ns, &elapsed_ns)) {
            allocation->heap_ns += (double)elapsed_ns;
            /* Growth across one collection is its own copying, as when an evacuation fails. */
            double bytes = growth > 0 && reading->gc_id != last->gc_id ? growth : 0;
            allocation->heap_bytes += bytes;
            struct gc_time end = {GC_UNKNOWN, reading->epoch_ns};
            struct gc_sign sign = gc_sign_of(GC_ALLOCATION, end, elapsed_ns, bytes);
            if (elapsed_ns >= 0)
                diagnosis_add_sign(allocation->diagnosis, &sign);
        }
        *last = *reading;
        allocation->has_last_reading = true;
    }
    free(allocation->readings);
    allocation->readings = NULL;
    allocation->reading_count = 0;
}

void jfr_allocation_end_run(struct jfr_allocation *allocation)
{
    jfr_allocation_end_chunk(allocation);
    forget_threads(allocation);
    allocation->has_last_reading = false;
}

json_t *jfr_allocation_report(const struct jfr_allocation *allocation, bool gc_frees_in_pauses,
                              double recorded_seconds)
{
    double heap_seconds = allocation->heap_ns / NS_PER_SECOND;
    bool is_exact = gc_frees_in_pauses && allocation->heap_bytes > 0 && heap_seconds > 0 &&
                    heap_seconds >= LEAST_HEAP_COVERAGE * recorded_seconds;
    const struct source {
        const char *name;
        double bytes;
    } sources[] =
        {
            {"jdk.GCHeapSummary", allocation->heap_bytes},
            {"jdk.ObjectAllocationSample", allocation->sampled_bytes},
            {"jdk.ThreadAllocationStatistics", allocation->counted_bytes},
        },
      *best = sources;
    /* A lower bound that is well above it shows that the heap's growth has missed something. */
    for (size_t i = 1; i < COUNT_OF(sources); i++)
        is_exact &= sources[i].bytes * heap_seconds <= 1.1 * best->bytes * recorded_seconds;
    for (size_t i = 1; i < COUNT_OF(sources) && !is_exact; i++)
        if (sources[i].bytes > best->bytes)
            best = &sources[i];
    double seconds = is_exact ? heap_seconds : recorded_seconds;
    if (best->bytes <= 0 || seconds <= 0)
        return NULL;
    return json_pack("{s:f, s:f, s:f, s:s, s:b}", "bytes_per_second", best->bytes / seconds,
                     "bytes", best->bytes, "seconds", seconds, "source", best->name,
                     "is_lower_bound", !is_exact);
}
