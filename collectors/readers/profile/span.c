#include "collectors/readers/profile/span.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/units.h"

/* In the year 2255; a little more would not fit in nanoseconds. */
#define MOST_SECONDS 9e9

static const char *parse_clock(const char *text, struct tm *date)
{
    static const char *const formats[] = {"%Y-%m-%dT%T", "%Y-%m-%d %T", "%Y-%m-%dT%R",
                                          "%Y-%m-%d %R"};
    const char *rest = NULL;
    for (size_t i = 0; !rest && i < COUNT_OF(formats); i++) {
        *date = (struct tm){.tm_isdst = -1};
        rest = strptime(text, formats[i], date);
    }
    return rest;
}

/* Z, +02, +0200 or +02:00, as the whole text. musl's strptime has no %z. */
static bool parse_zone(const char *text, int *offset_seconds)
{
    char sign[2], digits[3] = "";
    int used = 0;
    text += strspn(text, " ");
    *offset_seconds = 0;
    if (strcmp(text, "Z") == 0)
        return true;
    if (sscanf(text, "%1[+-]%2[0-9]%n", sign, digits, &used) != 2 || !digits[1])
        return false;
    const char *minutes = text + used + (text[used] == ':');
    if (text[used] && (strspn(minutes, "0123456789") != 2 || minutes[2] || minutes[0] > '5'))
        return false;
    *offset_seconds = (*sign == '-' ? -60 : 60) * (atoi(digits) * 60 + atoi(minutes));
    return true;
}

static bool parse_date(const char *text, int64_t *ns)
{
    struct tm date;
    int offset_seconds = 0;
    char *rest = (char *)parse_clock(text, &date);
    if (!rest)
        return false;
    double fraction = *rest == '.' ? strtod(rest, &rest) : 0;
    bool has_zone = *rest;
    if (has_zone && !parse_zone(rest, &offset_seconds))
        return false;
    time_t seconds = has_zone ? timegm(&date) - offset_seconds : mktime(&date);
    if (fabs((double)seconds) > MOST_SECONDS || fraction >= 1)
        return false;
    *ns = seconds * NS_PER_SECOND + llround(fraction * NS_PER_SECOND);
    return true;
}

static bool parse_end(const char *option, const char *text, struct span_end *end, struct error *err)
{
    double seconds = 0;
    if (!text)
        return true;
    end->origin = parse_date(text, &end->ns) ? SPAN_SINCE_1970 : SPAN_SINCE_START;
    if (end->origin == SPAN_SINCE_1970)
        return true;
    if (strcmp(text, "0") != 0 &&
        !(units_parse(UNIT_SECONDS, text, &seconds, err) && seconds < MOST_SECONDS))
        return error_input(err,
                           "--%s %s: give a time since the recording began, such as 90s, or a "
                           "date and time, such as 2026-05-01T12:30:00Z",
                           option, text);
    end->ns = llround(seconds * NS_PER_SECOND);
    return true;
}

bool profile_span_parse(const char *from, const char *to, struct profile_span *out,
                        struct error *err)
{
    *out = (struct profile_span){0};
    return parse_end("from", from, &out->from, err) && parse_end("to", to, &out->to, err) &&
           (!from || out->from.origin != out->to.origin || out->from.ns < out->to.ns ||
            error_input(err, "--from %s is not before --to %s; swap them", from, to));
}

bool profile_span_is_all(const struct profile_span *span)
{
    return !span->from.origin && !span->to.origin;
}

/* In a long double, which neither overflows nor rounds a date's nanoseconds. */
static double ns_until(const struct profile_span *span, struct span_end end, int64_t epoch_ns)
{
    return (double)((long double)end.ns - epoch_ns +
                    (end.origin == SPAN_SINCE_START ? span->start_epoch_ns : 0));
}

bool profile_span_holds(const struct profile_span *span, int64_t epoch_ns)
{
    return (!span->from.origin || ns_until(span, span->from, epoch_ns) <= 0) &&
           (!span->to.origin || ns_until(span, span->to, epoch_ns) > 0);
}

double profile_span_share(const struct profile_span *span, int64_t epoch_ns, double length_ns)
{
    if (!(length_ns > 0))
        return profile_span_holds(span, epoch_ns);
    double first = span->from.origin ? fmax(0, ns_until(span, span->from, epoch_ns)) : 0;
    double last = span->to.origin ? fmin(length_ns, ns_until(span, span->to, epoch_ns)) : length_ns;
    return fmax(0, last - first) / length_ns;
}
