/* The allocation rate. No event states it, and each of three sources misses something:
 *   the heap's growth between collections misses what a concurrent GC frees meanwhile, or G1's
 * marking; allocation samples miss what each thread allocates before its first and after its last;
 *   threads' counters miss the threads that end within a chunk. */
#pragma once

#include <jansson.h>

#include "collectors/readers/diagnosis/diagnosis.h"
#include "collectors/readers/jfr/memo.h"
#include "collectors/readers/jfr/numbering.h"
#include "collectors/readers/jfr/value.h"

struct jfr_heap_reading {
    int64_t epoch_ns, gc_id, used_bytes;
};

/* Zero, with a diagnosis, is the start. */
struct jfr_allocation {
    struct diagnosis *diagnosis;
    struct jfr_heap_reading *readings; /* of this chunk */
    size_t reading_count;
    struct jfr_heap_reading last_reading;
    bool has_last_reading;
    double heap_bytes, heap_ns;

    struct jfr_numbering threads;
    struct jfr_memo was_sampled, counters; /* by thread; a counter plus 1 */
    double sampled_bytes, counted_bytes;
};

void jfr_allocation_add_heap(struct jfr_allocation *allocation, const struct jfr_event *event);
void jfr_allocation_add_sample(struct jfr_allocation *allocation, const struct jfr_event *event);
void jfr_allocation_add_counter(struct jfr_allocation *allocation, const struct jfr_event *event);

void jfr_allocation_end_chunk(struct jfr_allocation *allocation);
/* After a JVM's last chunk. Nothing is left to free. */
void jfr_allocation_end_run(struct jfr_allocation *allocation);

/* {"bytes_per_second", "bytes", "seconds", "source", "is_lower_bound"}, or NULL without a source.
 */
json_t *jfr_allocation_report(const struct jfr_allocation *allocation, bool gc_frees_in_pauses,
                              double recorded_seconds);
