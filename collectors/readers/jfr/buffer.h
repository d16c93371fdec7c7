/* Bytes that grow at the end. Zero is the empty buffer; free `bytes` when done. */
#pragma once

#include <string.h>

#include "base/memory.h"

struct jfr_buffer {
    char *bytes;
    size_t length, capacity;
};

/* Where the next `count` bytes go. The caller adds what it wrote to `length`. */
static inline char *jfr_buffer_room(struct jfr_buffer *buffer, size_t count)
{
    if (!buffer->bytes || count > buffer->capacity - buffer->length) {
        buffer->capacity = buffer->length + (count > buffer->length ? count : buffer->length);
        buffer->bytes = memory_resize(buffer->bytes, buffer->capacity, 1);
    }
    return buffer->bytes + buffer->length;
}

static inline void jfr_buffer_add(struct jfr_buffer *buffer, const void *bytes, size_t count)
{
    memcpy(jfr_buffer_room(buffer, count), bytes, count);
    buffer->length += count;
}

/* Asks the CPU to fetch bytes that will soon be read. */
static inline void jfr_prefetch(const void *bytes, size_t count)
{
    for (size_t done = 0; done < count; done += 64)
        __builtin_prefetch((const char *)bytes + done);
}

/* Ends the bytes with a NUL, which `length` does not count. */
static inline char *jfr_buffer_text(struct jfr_buffer *buffer)
{
    *jfr_buffer_room(buffer, 1) = '\0';
    return buffer->bytes;
}
