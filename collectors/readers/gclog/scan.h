/* The small pieces that GC logs are made of. Each scan moves *at past what it read, and leaves it
 * alone on failure. Text ends with NUL. Numbers take a point or a comma, since HotSpot prints them
 * in the locale of its process. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/readers/gclog/collection.h"

struct span {
    const char *text;
    size_t length;
};

/* As memrchr, which macOS lacks. */
static inline const char *scan_last_of(const char *text, char wanted, size_t length)
{
    /* Eight bytes at a time, until they hold it. */
    const uint64_t ones = 0x0101010101010101;
    for (uint64_t word; length >= sizeof word; length -= sizeof word) {
        memcpy(&word, text + length - sizeof word, sizeof word);
        word ^= ones * (unsigned char)wanted;
        uint64_t found = ~(((word & ones * 0x7f) + ones * 0x7f) | word) & ones * 0x80;
        if (found && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
            break;
        if (found)
            return text + length - 1 - __builtin_clzll(found) / 8;
    }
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

/* 10 or more for any other character. */
static inline uint64_t digit_value(char c)
{
    return (uint64_t)(unsigned char)c - '0';
}

static inline bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

/* Unrolled, a literal becomes a few comparisons with constants. */
static inline __attribute__((always_inline)) bool scan_text(const char **at, const char *text)
{
    size_t i = 0;
    if (__builtin_constant_p(strlen(text))) {
        size_t length = strlen(text);
#pragma GCC unroll 32
        for (; i < length; i++) {
            if ((*at)[i] != text[i])
                return false;
        }
    }
    for (; text[i]; i++) {
        if ((*at)[i] != text[i])
            return false;
    }
    *at += i;
    return true;
}

static inline __attribute__((always_inline)) bool starts_with(const char *at, const char *text)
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

/* No scan gives more, so the sum of two results cannot overflow. */
#define LARGEST_VALUE 4000000000000000000LL

static inline const char *after_integer(const char *at, int64_t *value)
{
    const char *start = at;
    uint64_t number = 0;
    for (uint64_t digit; (digit = digit_value(*at)) < 10; at++)
        number = number * 10 + digit;
    if (at == start || at - start > 19 || number > LARGEST_VALUE)
        return NULL;
    *value = (int64_t)number;
    return at;
}

static inline bool scan_integer(const char **at, int64_t *value)
{
    const char *next = after_integer(*at, value);
    if (next)
        *at = next;
    return next != NULL;
}

struct decimal {
    int64_t whole, billionths;
};

static inline const char *after_decimal(const char *at, struct decimal *number)
{
    static const int64_t places[] = {100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
    int64_t billionths = 0;
    at = after_integer(at, &number->whole);
    if (at && (*at == '.' || *at == ',') && is_digit(at[1])) {
        at++;
#pragma GCC unroll 9
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            if (digit_value(*at) >= 10)
                break;
            billionths += (int64_t)digit_value(*at++) * places[i];
        }
        while (is_digit(*at))
            at++;
    }
    number->billionths = billionths;
    return at;
}

static inline bool scale(struct decimal number, int64_t unit, int64_t *value)
{
    int64_t whole;
    if (__builtin_mul_overflow(number.whole, unit, &whole) || whole > LARGEST_VALUE - unit)
        return false;
    /* A unit is at most 2^30, so the product fits. */
    *value = whole + (number.billionths ? number.billionths * unit / 1000000000 : 0);
    return true;
}

/* "1.5" with a unit of 1000 gives 1500. */
static inline bool scan_decimal(const char **at, int64_t unit, int64_t *value)
{
    struct decimal number;
    const char *next = after_decimal(*at, &number);
    if (!next || !scale(number, unit, value))
        return false;
    *at = next;
    return true;
}

/* 512K, 17.2M, 0.0B */
static inline bool scan_size(const char **at, int64_t *bytes)
{
    struct decimal number;
    const char *next = after_decimal(*at, &number);
    if (!next)
        return false;
    int64_t unit = *next == 'M' ? 1 << 20 : *next == 'K' ? 1 << 10 : *next == 'G' ? 1 << 30 : 1;
    if ((unit == 1 && *next != 'B') || !scale(number, unit, bytes))
        return false;
    *at = next + 1;
    return true;
}

/* 1.5ms, 1.5 ms, 0.076s */
static inline bool scan_duration(const char **at, int64_t *ns)
{
    struct decimal number;
    const char *next = after_decimal(*at, &number);
    if (!next)
        return false;
    scan_spaces(&next);
    int64_t unit = scan_text(&next, "ms") ? NS_PER_MS : scan_text(&next, "s") ? NS_PER_SECOND : 0;
    if (!unit || !scale(number, unit, ns))
        return false;
    *at = next;
    return true;
}

/* 24M->11M(256M), 17.2M(256.0M)->3.7M(13.0M), 104M(10%)->88M(9%), or 32.00M->6.50M before a space
 */
bool scan_heap_change(const char **at, struct heap_change *heap);
/* 2016-10-12T09:50:19.025+0200 */
bool scan_date(const char **at, int64_t *epoch_ns);
/* "(System.gc())" gives what is between the outer pair. */
bool scan_parentheses(const char **at, struct span *inside);
