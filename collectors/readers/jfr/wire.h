/* JFR's numbers and strings, read with every bound checked.
 *
 * A read that fails notes the fault, moves the cursor to its end and gives 0. So a decoder needs no
 * check after each read, only one in each loop, and whoever started it reports the first fault. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "collectors/readers/jfr/buffer.h"

struct jfr_fault {
    const char *cause; /* a literal; NULL while all is well */
    const uint8_t *at;
};

struct jfr_cursor {
    const uint8_t *at, *end;
    struct jfr_fault *fault;
};

enum jfr_string_form {
    JFR_STRING_NULL,
    JFR_STRING_EMPTY,
    JFR_STRING_POOLED,
    JFR_STRING_UTF8,
    JFR_STRING_UTF16,
    JFR_STRING_LATIN1,
};

static inline void jfr_fail(struct jfr_cursor *cursor, const char *cause)
{
    if (!cursor->fault->cause)
        *cursor->fault = (struct jfr_fault){cause, cursor->at};
    cursor->at = cursor->end;
}

static inline bool jfr_ok(const struct jfr_cursor *cursor)
{
    return !cursor->fault->cause;
}

static inline size_t jfr_left(const struct jfr_cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

/* Seven bits a byte, low bits first, except that a ninth byte gives all eight. */
static inline uint64_t jfr_read_varint(struct jfr_cursor *cursor)
{
    const uint8_t *at = cursor->at;
    uint64_t value = 0;
    for (unsigned shift = 0; at < cursor->end; shift += 7) {
        uint64_t byte = *at++;
        if (byte < 0x80 || shift == 56) {
            cursor->at = at;
            return value | byte << shift;
        }
        value |= (byte & 0x7f) << shift;
    }
    jfr_fail(cursor, "a number runs past the end of its event");
    return 0;
}

/* Big-endian, of up to 8 bytes. */
static inline uint64_t jfr_read_fixed(struct jfr_cursor *cursor, size_t bytes)
{
    uint64_t value = 0;
    if (jfr_left(cursor) < bytes)
        jfr_fail(cursor, "a value runs past the end of its event");
    else
        while (bytes--)
            value = value << 8 | *cursor->at++;
    return value;
}

/* A count of things that each take at least a byte, which makes it safe to loop or allocate by. */
static inline size_t jfr_read_count(struct jfr_cursor *cursor)
{
    const uint8_t *start = cursor->at;
    uint64_t count = jfr_read_varint(cursor);
    if (count <= jfr_left(cursor))
        return count;
    cursor->at = start;
    jfr_fail(cursor, "a length is larger than the rest of its event");
    return 0;
}

void jfr_skip_string(struct jfr_cursor *cursor);

/* Adds a string to `out` as valid UTF-8, with U+FFFD for what is not text. It reads no further than
 * `most_characters`. A null or pooled string adds nothing. */
void jfr_read_string(struct jfr_cursor *cursor, size_t most_characters, struct jfr_buffer *out);
void jfr_add_character(struct jfr_buffer *out, uint32_t character);
/* The same repair for text from elsewhere. */
void jfr_add_utf8(struct jfr_buffer *out, const char *text);
