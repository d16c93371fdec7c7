#include "collectors/jfr/numbering.h"

#include <uthash.h>

#include "base/memory.h"

struct jfr_numbered {
    UT_hash_handle hh;
    uint32_t number;
    uint64_t bytes[];
};

/* Eight bytes a step, where uthash's own takes one. */
static unsigned hash_of(const char *bytes, size_t length, uint64_t seed)
{
    uint64_t hash = seed ^ length;
    for (size_t done = 0; done < length; done += sizeof hash) {
        uint64_t word = 0;
        if (length - done >= sizeof word)
            memcpy(&word, bytes + done, sizeof word);
        else
            memcpy(&word, bytes + done, length - done);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return (unsigned)(hash * 0xbf58476d1ce4e5b9U >> 32);
}

uint32_t jfr_number(struct jfr_numbering *numbering, const void *bytes, size_t length)
{
    /* The seed differs from run to run, so no file can be made of names that collide. */
    unsigned hash = hash_of(bytes, length, (uintptr_t)&hash_of);
    struct jfr_numbered *item;
    HASH_FIND_BYHASHVALUE(hh, numbering->table, bytes, length, hash, item);
    if (item)
        return item->number;
    item = memory_new(1, sizeof *item + length + 1);
    memcpy(item->bytes, bytes, length);
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, numbering->table, item->bytes, length, hash, item);
    numbering->by_number =
        memory_grow(numbering->by_number, numbering->count, sizeof(struct jfr_numbered *));
    numbering->by_number[numbering->count] = item;
    return item->number = ++numbering->count;
}

const void *jfr_numbered(const struct jfr_numbering *numbering, uint32_t number, size_t *length)
{
    const struct jfr_numbered *item = numbering->by_number[number - 1];
    *length = item->hh.keylen;
    return item->bytes;
}

void jfr_numbering_release(struct jfr_numbering *numbering)
{
    HASH_CLEAR(hh, numbering->table);
    for (uint32_t i = 0; i < numbering->count; i++)
        free(numbering->by_number[i]);
    free(numbering->by_number);
    *numbering = (struct jfr_numbering){0};
}
