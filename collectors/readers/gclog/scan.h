/* The small pieces that GC logs are made of. Each scan moves *at past what it read, and leaves it
 * alone on failure. Text ends with NUL. Numbers take a point or a comma, since HotSpot prints them
 * in the locale of its process. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "collectors/readers/gclog/collection.h"

struct span {
    const char *text;
    size_t length;
};

/* As memrchr, which macOS lacks. */
static inline const char *scan_last_of(const char *text, char wanted, size_t length)
{
    while (length--)
        if (text[length] == wanted)
            return text + length;
    return NULL;
}

struct heap_change {
    int64_t before_bytes, after_bytes, capacity_bytes;
};

#define NO_HEAP_CHANGE ((struct heap_change){GC_UNKNOWN, GC_UNKNOWN, GC_UNKNOWN})
#define SPAN(literal)                                                                              \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool scan_text(const char **at, const char *text)
{
    size_t i = 0;
    for (; text[i]; i++) {
        if ((*at)[i] != text[i])
            return false;
    }
    *at += i;
    return true;
}

static inline bool starts_with(const char *at, const char *text)
{
    return scan_text(&at, text);
}

static inline void scan_spaces(const char **at)
{
    while (**at == ' ')
        ++*at;
}

static inline bool span_equals(struct span a, struct span b)
{
    return a.length == b.length && a.text[0] == b.text[0] && memcmp(a.text, b.text, a.length) == 0;
}

static inline bool span_is(struct span span, const char *text)
{
    return span.length == strlen(text) && memcmp(span.text, text, span.length) == 0;
}

/* Cuts the text to fit. */
void span_copy(struct span span, char *buffer, size_t size);

/* No scan gives more than 4e18, so the sum of two results cannot overflow. */
bool scan_integer(const char **at, int64_t *value);
/* "1.5" with a unit of 1000 gives 1500. */
bool scan_decimal(const char **at, int64_t unit, int64_t *value);
/* 512K, 17.2M, 0.0B */
bool scan_size(const char **at, int64_t *bytes);
/* 1.5ms, 1.5 ms, 0.076s */
bool scan_duration(const char **at, int64_t *ns);
/* 24M->11M(256M), 17.2M(256.0M)->3.7M(13.0M), 104M(10%)->88M(9%), or 32.00M->6.50M before a space
 */
bool scan_heap_change(const char **at, struct heap_change *heap);
/* 2016-10-12T09:50:19.025+0200 */
bool scan_date(const char **at, int64_t *epoch_ns);
/* "(System.gc())" gives what is between the outer pair. */
bool scan_parentheses(const char **at, struct span *inside);
