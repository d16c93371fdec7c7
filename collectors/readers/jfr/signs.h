/* Gives the diagnosis the events that are no part of a collection: safepoints, stalls, phases and
 * the like. */
#pragma once

#include "collectors/readers/diagnosis/diagnosis.h"
#include "collectors/readers/jfr/value.h"

/* Zero, with a diagnosis, is the start. */
struct jfr_signs {
    struct diagnosis *diagnosis;
    int64_t region_bytes;
    bool saw_short_stop;

    /* The safepoint whose events are being joined */
    bool stop_is_open;
    int64_t stop_id;
    struct gc_sign stop;
    char *operation;

    /* Of this chunk, which may give the size of a region after them */
    double *large_objects;
    size_t large_object_count;
};

typedef void jfr_sign_reader(struct jfr_signs *signs, struct jfr_value event);

/* The name starts with "jdk.". NULL for any other type of event. */
jfr_sign_reader *jfr_sign_reader_for(const char *type_name);
/* Has the chunk pass over the events of such a type that are too small to matter. */
void jfr_signs_sift(struct jfr_type *type);
/* Nothing is left to free. */
void jfr_signs_end_chunk(struct jfr_signs *signs);

/* 0 if the event lacks it. */
int64_t jfr_span_ns(struct jfr_value event, const char *field);
struct gc_time jfr_start_time(struct jfr_value event, int64_t plus_ns);
