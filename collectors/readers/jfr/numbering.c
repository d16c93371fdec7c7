#include "collectors/readers/jfr/numbering.h"

#include <stdlib.h>
#include <string.h>

#include "collectors/readers/jfr/buffer.h"

#define FIRST_SLOT_COUNT 64

struct jfr_numbered {
    size_t length;
    uint64_t bytes[];
};

/* Open addressing, as each link of a chain would be a cache miss for every stack of a profile. */
struct jfr_numbering_slot {
    uint32_t hash, number; /* 0 in a free slot */
};

static uint32_t hash_of(const char *bytes, size_t length)
{
    /* The seed differs from run to run, so no file can be made of names that collide. */
    uint64_t hash = (uintptr_t)&hash_of ^ length;
    for (size_t done = 0; done < length; done += sizeof hash) {
        uint64_t word = 0;
        if (length - done >= sizeof word)
            memcpy(&word, bytes + done, sizeof word);
        else
            memcpy(&word, bytes + done, length - done);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return (uint32_t)(hash * 0xbf58476d1ce4e5b9U >> 32);
}

static void grow(struct jfr_numbering *numbering)
{
    size_t count = numbering->slots ? 2 * numbering->slot_count : FIRST_SLOT_COUNT;
    struct jfr_numbering_slot *slots = memory_new(count, sizeof *slots);
    for (size_t i = 0; numbering->slots && i < numbering->slot_count; i++) {
        size_t at = numbering->slots[i].hash;
        if (!numbering->slots[i].number)
            continue;
        while (slots[at & (count - 1)].number)
            at++;
        slots[at & (count - 1)] = numbering->slots[i];
    }
    free(numbering->slots);
    numbering->slots = slots;
    numbering->slot_count = count;
}

static uint32_t add(struct jfr_numbering *numbering, const void *bytes, size_t length)
{
    struct jfr_numbered *item = memory_new(1, sizeof *item + length + 1);
    item->length = length;
    memcpy(item->bytes, bytes, length);
    numbering->by_number =
        memory_grow(numbering->by_number, numbering->count, sizeof(struct jfr_numbered *));
    numbering->by_number[numbering->count] = item;
    return ++numbering->count;
}

static struct jfr_numbering_slot *slot_at(const struct jfr_numbering *numbering, size_t at)
{
    return &numbering->slots[at & (numbering->slot_count - 1)];
}

static uint32_t find_or_add(struct jfr_numbering *numbering, const void *bytes, size_t length,
                            uint32_t hash)
{
    if (numbering->count >= numbering->slot_count / 2)
        grow(numbering);
    for (size_t at = hash;; at++) {
        struct jfr_numbering_slot *slot = slot_at(numbering, at);
        if (!slot->number) {
            *slot = (struct jfr_numbering_slot){hash, add(numbering, bytes, length)};
            return slot->number;
        }
        if (slot->hash != hash)
            continue;
        const struct jfr_numbered *item = numbering->by_number[slot->number - 1];
        if (item->length == length && memcmp(item->bytes, bytes, length) == 0)
            return slot->number;
    }
}

uint32_t jfr_number(struct jfr_numbering *numbering, const void *bytes, size_t length)
{
    return find_or_add(numbering, bytes, length, hash_of(bytes, length));
}

void jfr_number_all(struct jfr_numbering *numbering, const struct jfr_run *runs, size_t count,
                    uint32_t *numbers)
{
    if (!numbering->slots)
        grow(numbering);
    uint32_t hashes[JFR_BATCH], likely[JFR_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_of(runs[i].bytes, runs[i].length);
        __builtin_prefetch(slot_at(numbering, hashes[i]));
    }
    for (size_t i = 0; i < count; i++) {
        size_t at = hashes[i];
        while (slot_at(numbering, at)->number && slot_at(numbering, at)->hash != hashes[i])
            at++;
        if ((likely[i] = slot_at(numbering, at)->number))
            __builtin_prefetch(&numbering->by_number[likely[i] - 1]);
    }
    for (size_t i = 0; i < count; i++)
        if (likely[i])
            jfr_prefetch(numbering->by_number[likely[i] - 1], runs[i].length + sizeof(size_t));
    for (size_t i = 0; i < count; i++)
        numbers[i] =
            runs[i].length ? find_or_add(numbering, runs[i].bytes, runs[i].length, hashes[i]) : 0;
}

const void *jfr_numbered(const struct jfr_numbering *numbering, uint32_t number, size_t *length)
{
    const struct jfr_numbered *item = numbering->by_number[number - 1];
    *length = item->length;
    return item->bytes;
}

void jfr_numbering_release(struct jfr_numbering *numbering)
{
    free(numbering->slots);
    for (uint32_t i = 0; i < numbering->count; i++)
        free(numbering->by_number[i]);
    free(numbering->by_number);
    *numbering = (struct jfr_numbering){0};
}
