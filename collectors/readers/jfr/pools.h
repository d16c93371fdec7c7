/* An index of a chunk's constant pools: where the value of each key lies.
 *
 * Pools have no length, so indexing one means decoding all before it in its event. The index is
 * therefore built only as far as lookups need, and counting events builds none. */
#pragma once

#include "collectors/readers/jfr/metadata.h"

struct jfr_entry {
    uint64_t key;
    uint32_t type;   /* its index, plus 1; 0 in a free slot */
    uint32_t offset; /* of the value, in the chunk */
    uint32_t number; /* from 1, in order of indexing: a handle for remembering things about it */
};

struct jfr_pools {
    uint32_t *events; /* offsets of the pool events not yet indexed, the earliest last */
    size_t event_count;
    struct jfr_entry *slots;
    size_t slot_count, entry_count;
    uint64_t seed;
};

struct jfr_chunk;

void jfr_pools_add_event(struct jfr_pools *pools, uint32_t offset);
void jfr_pools_release(struct jfr_pools *pools);

/* Speeds up a lookup that comes a little later. */
void jfr_pools_prefetch(const struct jfr_pools *pools, const struct jfr_type *type, uint64_t key);

/* NULL if the key has no entry, which is how a null is written. Valid until the next lookup. */
const struct jfr_entry *jfr_pools_find(struct jfr_chunk *chunk, const struct jfr_type *type,
                                       uint64_t key);
