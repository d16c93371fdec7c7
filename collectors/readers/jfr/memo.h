/* Remembers a number for each pool entry of one chunk, so that work on a shared entry is done once.
 * Zero is the empty memo, and every entry starts at 0. */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct jfr_memo {
    uint64_t *numbers;
    size_t count;
};

/* Valid until the next call. */
static inline uint64_t *jfr_memo_at(struct jfr_memo *memo, uint32_t entry)
{
    if (entry >= memo->count) {
        size_t count = 2 * (size_t)entry + 1;
        memo->numbers = memory_resize(memo->numbers, count, sizeof *memo->numbers);
        memset(memo->numbers + memo->count, 0, (count - memo->count) * sizeof *memo->numbers);
        memo->count = count;
    }
    return &memo->numbers[entry];
}

static inline void jfr_memo_clear(struct jfr_memo *memo)
{
    free(memo->numbers);
    *memo = (struct jfr_memo){0};
}
