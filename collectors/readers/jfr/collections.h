/* Joins each jdk.GarbageCollection, which has the cause, to its pauses and to the readings of its
 * heap, which have only its id. They come in any order, and a new chunk can begin between them. */
#pragma once

#include "base/pauses.h"
#include "collectors/readers/diagnosis/diagnosis.h"
#include "collectors/readers/jfr/numbering.h"
#include "collectors/readers/jfr/value.h"

struct jfr_collections {
    struct pauses *pauses; /* where they end up */
    struct diagnosis *diagnosis;
    bool is_cms, is_other_gc; /* the latter: than Shenandoah */
    uint32_t before, after;   /* the pool entries of those words in this chunk, or 0 */
    /* Collections of several pauses that lack pause events. Their total and worst pause are exact,
     * and the rest of the total is shared out over the fewest pauses that can hold it. */
    uint64_t inferred;
    struct jfr_numbering ids; /* of those that may get more events; number N is open[N - 1] */
    struct jfr_open_collection *open, *latest;
};

typedef void jfr_collection_reader(struct jfr_collections *collections, struct jfr_value event);

/* The name starts with "jdk.". NULL for a type of event that is no part of a collection. */
jfr_collection_reader *jfr_collection_reader_for(const char *type_name);

/* Tallies what can get no more events. After a JVM's last chunk that is everything, and nothing is
 * left to free. */
void jfr_collections_end_chunk(struct jfr_collections *collections);
void jfr_collections_end_run(struct jfr_collections *collections);
