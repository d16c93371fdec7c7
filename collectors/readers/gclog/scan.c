#include "collectors/readers/gclog/scan.h"

#include "base/units.h"

#define PARENTHESES_LIMIT 256 /* bytes; it keeps a line full of "(" from taking quadratic time */

void span_copy(struct span span, char *buffer, size_t size)
{
    size_t length = span.length < size ? span.length : size - 1;
    memcpy(buffer, span.text, length);
    buffer[length] = '\0';
}

/* "(256M)" gives a capacity; ZGC's "(10%)" gives none. */
static inline bool scan_capacity(const char **at, int64_t *bytes)
{
    const char *next = *at;
    int64_t percent;
    *bytes = GC_UNKNOWN;
    if (!scan_text(&next, "(") ||
        !(scan_size(&next, bytes) || (scan_integer(&next, &percent) && scan_text(&next, "%"))) ||
        !scan_text(&next, ")"))
        return false;
    *at = next;
    return true;
}

bool scan_heap_change(const char **at, struct heap_change *heap)
{
    const char *next = *at;
    int64_t before, after, capacity;
    if (!scan_size(&next, &before))
        return false;
    if (*next == '(')
        scan_capacity(&next, &capacity);
    if (!scan_text(&next, "->") || !scan_size(&next, &after) ||
        !(scan_capacity(&next, &capacity) || *next == ' ' || *next == ','))
        return false;
    *at = next;
    heap->before_bytes = before;
    heap->after_bytes = after;
    heap->capacity_bytes = capacity;
    return true;
}

/* Exactly `width` digits, then `separator` unless that is NUL. */
static inline bool scan_field(const char **at, int width, char separator, int *value)
{
    *value = 0;
#pragma GCC unroll 4
    for (int i = 0; i < width; i++, ++*at) {
        if (digit_value(**at) >= 10)
            return false;
        *value = *value * 10 + (int)digit_value(**at);
    }
    return !separator || *(*at)++ == separator;
}

/* timegm would do, but it takes a lock and longer than the rest of a line. */
static int64_t days_since_1970(int year, int month, int day)
{
    static const int days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    int leap_days = (year - (month <= 2) - 1968) / 4; /* right until 2100 */
    return (year - 1970) * 365 + leap_days + days_before[month - 1] + day - 1;
}

bool scan_date(const char **at, int64_t *epoch_ns)
{
    const char *next = *at;
    int year, month, day, hour, minute, zone_hours = 0, zone_minutes = 0;
    int64_t second_ns;
    if (!scan_field(&next, 4, '-', &year) || !scan_field(&next, 2, '-', &month) ||
        !scan_field(&next, 2, 'T', &day) || !scan_field(&next, 2, ':', &hour) ||
        !scan_field(&next, 2, ':', &minute) || !scan_decimal(&next, NS_PER_SECOND, &second_ns))
        return false;
    char sign = *next++;
    if (sign != 'Z' && ((sign != '+' && sign != '-') || !scan_field(&next, 2, 0, &zone_hours) ||
                        !scan_field(&next, 2, 0, &zone_minutes)))
        return false;
    if (year < 1970 || year > 2090 || month < 1 || month > 12 || second_ns > 61 * NS_PER_SECOND)
        return false;
    int zone = (zone_hours * 60 + zone_minutes) * (sign == '-' ? -1 : 1);
    int64_t minutes = (days_since_1970(year, month, day) * 24 + hour) * 60 + minute - zone;
    if (minutes < 0)
        return false;
    *epoch_ns = minutes * 60 * NS_PER_SECOND + second_ns;
    *at = next;
    return true;
}

bool scan_parentheses(const char **at, struct span *inside)
{
    const char *open = *at;
    if (*open != '(')
        return false;
    int depth = 1;
    for (const char *next = open + 1; (next = strpbrk(next, "()")); next++) {
        if (next - open >= PARENTHESES_LIMIT)
            break;
        depth += *next == '(' ? 1 : -1;
        if (depth == 0) {
            *inside = (struct span){open + 1, (size_t)(next - open - 1)};
            *at = next + 1;
            return true;
        }
    }
    return false;
}
