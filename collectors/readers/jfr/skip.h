/* Nothing on the wire says how long a value is, so reaching one means stepping over those before.
 */
#pragma once

#include "collectors/readers/jfr/metadata.h"

/* Over one value of a type as it is stored inline, or over all that a field holds. `depth` counts
 * the structures around it. Every step takes at least one byte or fails. */
void jfr_skip_inline(struct jfr_cursor *cursor, const struct jfr_type *type, int depth);
void jfr_skip_field(struct jfr_cursor *cursor, const struct jfr_field *field, int depth);

/* The next eight bytes, the first in the low bits. Compilers make one load of it. */
static inline uint64_t jfr_word_at(const uint8_t *at)
{
    return at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

/* The top bit of each byte that ends a varint, except a ninth byte. */
static inline uint64_t jfr_varint_ends(uint64_t word)
{
    return ~word & 0x8080808080808080U;
}

/* Stack frames are most of a profile, so this counts the ends of numbers eight bytes at a time. */
static inline void jfr_skip_varints(struct jfr_cursor *cursor, size_t count)
{
    const uint8_t *at = cursor->at;
    size_t begun = 0; /* bytes of the current number that lie before `at` */
    while (count && cursor->end - at >= 8) {
        uint64_t ends = jfr_varint_ends(jfr_word_at(at));
        if (!ends || begun + __builtin_ctzll(ends) / 8 > 8) {
            cursor->at = at - begun;
            jfr_read_varint(cursor);
            at = cursor->at;
            begun = 0;
            count--;
            continue;
        }
        size_t found = (ends >> 7) * 0x0101010101010101U >> 56;
        if (found >= count) {
            while (--count)
                ends &= ends - 1;
            cursor->at = at + __builtin_ctzll(ends) / 8 + 1;
            return;
        }
        count -= found;
        begun = __builtin_clzll(ends) / 8;
        at += 8;
    }
    for (cursor->at = at - begun; count && jfr_ok(cursor); count--)
        jfr_read_varint(cursor);
}

/* Over a run of a structure's fields, up to but not including `end`. */
static inline void jfr_skip_fields(struct jfr_cursor *cursor, const struct jfr_field *field,
                                   const struct jfr_field *end)
{
    for (; field < end; field++) {
        if (field->is_varint)
            jfr_read_varint(cursor);
        else
            jfr_skip_field(cursor, field, 1);
    }
}
