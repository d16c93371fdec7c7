/* Digits are written by hand because every streamed event has a time or two, and printf would take
 * longer than all the rest of its decoding. */
#include "collectors/readers/jfr/time_text.h"

#include <stdlib.h>
#include <time.h>

#define LAST_YEAR 999999999

struct moment {
    int64_t seconds;
    int64_t nanos; /* of the same sign */
};

static char *put_digits(char *at, char before, uint64_t number, int least)
{
    char digits[20];
    int count = 0;
    for (; number || count < least; number /= 10)
        digits[count++] = (char)('0' + number % 10);
    if (before)
        *at++ = before;
    while (count)
        *at++ = digits[--count];
    return at;
}

/* Without trailing zeros, which go `step` at a time. */
static char *put_fraction(char *at, int64_t nanos, int step)
{
    if (!nanos)
        return at;
    at = put_digits(at, '.', nanos, 9);
    while (memcmp(at - step, "000", step) == 0)
        at -= step;
    return at;
}

static struct short_text duration_text(struct moment span)
{
    struct short_text out = {"PT"};
    char *at = out.text + 2, sign = span.seconds < 0 || span.nanos < 0 ? '-' : '\0';
    uint64_t seconds = sign ? -(uint64_t)span.seconds : (uint64_t)span.seconds;
    if (seconds >= 3600) {
        at = put_digits(at, sign, seconds / 3600, 1);
        *at++ = 'H';
    }
    if (seconds / 60 % 60) {
        at = put_digits(at, sign, seconds / 60 % 60, 1);
        *at++ = 'M';
    }
    if (seconds % 60 || span.nanos || !seconds) {
        at = put_fraction(put_digits(at, sign, seconds % 60, 1), llabs(span.nanos), 1);
        *at++ = 'S';
    }
    *at = '\0';
    return out;
}

static struct short_text date_text(struct moment time, int32_t utc_offset_seconds)
{
    bool borrows = time.nanos < 0;
    int64_t nanos = time.nanos + borrows * NS_PER_SECOND;
    time_t local;
    struct tm date;
    if (__builtin_add_overflow(time.seconds, utc_offset_seconds - borrows, &local) ||
        !gmtime_r(&local, &date) || llabs(date.tm_year + 1900LL) > LAST_YEAR)
        return time.seconds < 0 ? (struct short_text){"-999999999-01-01T00:00+18:00"}
                                : (struct short_text){"+999999999-12-31T23:59:59.999999999-18:00"};
    struct short_text out;
    int year = date.tm_year + 1900, offset = abs(utc_offset_seconds);
    char *at = put_digits(out.text, (char)(year < 0 ? '-' : year > 9999 ? '+' : 0), abs(year), 4);
    at = put_digits(at, '-', date.tm_mon + 1, 2);
    at = put_digits(at, '-', date.tm_mday, 2);
    at = put_digits(at, 'T', date.tm_hour, 2);
    at = put_digits(at, ':', date.tm_min, 2);
    if (date.tm_sec || nanos)
        at = put_fraction(put_digits(at, ':', date.tm_sec, 2), nanos, 3);
    if (offset) {
        at = put_digits(at, utc_offset_seconds < 0 ? '-' : '+', offset / 3600, 2);
        at = put_digits(at, ':', offset / 60 % 60, 2);
    } else {
        *at++ = 'Z';
    }
    if (offset % 60)
        at = put_digits(at, ':', offset % 60, 2);
    *at = '\0';
    return out;
}

static struct moment in_unit(int64_t amount, int64_t unit_ns)
{
    int64_t per_second = NS_PER_SECOND / unit_ns;
    return (struct moment){amount / per_second, amount % per_second * unit_ns};
}

static struct moment moment_of(struct jfr_value value)
{
    int64_t ns;
    if (jfr_nanoseconds(value, &ns))
        return (struct moment){ns / NS_PER_SECOND, ns % NS_PER_SECOND};
    int64_t amount = jfr_integer(value);
    if (value.field->unit_ns && amount != INT64_MIN && amount != INT64_MAX)
        return in_unit(amount, value.field->unit_ns);
    /* "Not available" and "forever". */
    return amount < 0 ? (struct moment){INT64_MIN, 0}
                      : (struct moment){INT64_MAX, NS_PER_SECOND - 1};
}

struct short_text jfr_time_text(struct jfr_value value)
{
    struct moment moment = moment_of(value);
    return value.field->time == JFR_TIMESPAN
               ? duration_text(moment)
               : date_text(moment, value.chunk->metadata.utc_offset_seconds);
}

struct short_text jfr_date_text(int64_t epoch_ns, int32_t utc_offset_seconds)
{
    return date_text(in_unit(epoch_ns, 1), utc_offset_seconds);
}
