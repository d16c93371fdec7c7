/* Nothing on the wire says how long a value is, so reaching one means stepping over those before.
 */
#pragma once

#include "collectors/jfr/metadata.h"

/* Over one value of a type as it is stored inline, or over all that a field holds. `depth` counts
 * the structures around it. Every step takes at least one byte or fails. */
void jfr_skip_inline(struct jfr_cursor *cursor, const struct jfr_type *type, int depth);
void jfr_skip_field(struct jfr_cursor *cursor, const struct jfr_field *field, int depth);

static inline void jfr_skip_varints(struct jfr_cursor *cursor, size_t count)
{
    /* Counts the bytes that end a number, without a branch on each number's length. */
    const uint8_t *at = cursor->at;
    for (unsigned length = 0; count && at < cursor->end;) {
        bool ends = (*at++ < 0x80) | (length == 8);
        count -= ends;
        length = (length + 1) & (ends - 1U);
    }
    cursor->at = at;
    if (count)
        jfr_fail(cursor, "a number runs past the end of its event");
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
