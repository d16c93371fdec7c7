#include "collectors/readers/jfr/pools.h"

#include <stdlib.h>

#include "collectors/readers/jfr/chunk.h"
#include "collectors/readers/jfr/skip.h"

#define FIRST_SLOT_COUNT 256

void jfr_pools_add_event(struct jfr_pools *pools, uint32_t offset)
{
    pools->events = memory_grow(pools->events, pools->event_count, sizeof *pools->events);
    pools->events[pools->event_count++] = offset;
}

void jfr_pools_release(struct jfr_pools *pools)
{
    free(pools->events);
    free(pools->slots);
    *pools = (struct jfr_pools){0};
}

static inline uint64_t hash_of(const struct jfr_pools *pools, uint32_t type, uint64_t key)
{
    uint64_t hash = (key ^ pools->seed) * 0x9e3779b97f4a7c15U;
    return ((hash ^ hash >> 32) + type) * 0xbf58476d1ce4e5b9U >> 32;
}

void jfr_pools_prefetch(const struct jfr_pools *pools, const struct jfr_type *type, uint64_t key)
{
    if (pools->slots)
        __builtin_prefetch(
            &pools->slots[hash_of(pools, type->index + 1, key) & (pools->slot_count - 1)]);
}

/* Open addressing, since profiles look up a key for every sample and every frame. */
static inline struct jfr_entry *slot_for(const struct jfr_pools *pools, uint32_t type, uint64_t key)
{
    for (uint64_t hash = hash_of(pools, type, key);; hash++) {
        struct jfr_entry *slot = &pools->slots[hash & (pools->slot_count - 1)];
        if ((slot->key == key && slot->type == type) || !slot->type)
            return slot;
    }
}

static void grow(struct jfr_pools *pools)
{
    struct jfr_entry *old = pools->slots;
    size_t old_count = pools->slot_count;
    pools->slot_count = old_count ? old_count * 2 : FIRST_SLOT_COUNT;
    pools->slots = memory_new(pools->slot_count, sizeof *old);
    /* Addresses differ from run to run, so no file can be made of keys that collide. */
    pools->seed = pools->seed ? pools->seed : (uintptr_t)pools->slots;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].type)
            *slot_for(pools, old[i].type, old[i].key) = old[i];
    free(old);
}

/* Keys repeat. As in the JDK's reader, the earliest event wins, and within it the last entry. */
static void add_entry(struct jfr_pools *pools, struct jfr_entry entry, uint32_t event_offset)
{
    if (pools->entry_count >= pools->slot_count / 2)
        grow(pools);
    struct jfr_entry *slot = slot_for(pools, entry.type, entry.key);
    if (!slot->type) {
        entry.number = (uint32_t)++pools->entry_count;
        *slot = entry;
    } else if (slot->offset > event_offset) {
        slot->offset = entry.offset;
    }
}

static void index_event(struct jfr_chunk *chunk, uint32_t offset)
{
    struct jfr_cursor cursor = jfr_chunk_body(chunk, offset, JFR_POOL_EVENT);
    jfr_skip_varints(&cursor, 3); /* start, duration, distance to the previous one */
    jfr_read_fixed(&cursor, 1);   /* why it was written */
    for (size_t pools = jfr_read_count(&cursor); pools && jfr_ok(&cursor); pools--) {
        const struct jfr_type *type = jfr_type_by_id(&chunk->metadata, jfr_read_varint(&cursor));
        if (!type) {
            jfr_fail(&cursor, "a constant pool has a type that the metadata lacks");
            return;
        }
        for (size_t left = jfr_read_count(&cursor); left && jfr_ok(&cursor); left--) {
            struct jfr_entry entry = {.key = jfr_read_varint(&cursor), .type = type->index + 1};
            entry.offset = (uint32_t)(cursor.at - chunk->bytes);
            jfr_pools_prefetch(&chunk->pools, type, entry.key);
            jfr_skip_inline(&cursor, type, 0);
            if (jfr_ok(&cursor))
                add_entry(&chunk->pools, entry, offset);
        }
    }
}

const struct jfr_entry *jfr_pools_find(struct jfr_chunk *chunk, const struct jfr_type *type,
                                       uint64_t key)
{
    struct jfr_pools *pools = &chunk->pools;
    for (;;) {
        const struct jfr_entry *slot = pools->slots ? slot_for(pools, type->index + 1, key) : NULL;
        if (slot && slot->type)
            return slot;
        if (!pools->event_count || chunk->fault.cause)
            return NULL;
        index_event(chunk, pools->events[--pools->event_count]);
    }
}
