#include "base/units.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define KB 1024.0
#define MB (KB * KB)
#define GB (KB * MB)
#define LARGEST_VALUE 1e15
#define SMALLEST_WRITTEN_OUT 1e-20

struct unit {
    const char *spellings; /* each between bars; "||" accepts a bare number */
    double scale;
};

static const struct unit seconds_units[] = {
    {"|ns|nsec|nanos|nanoseconds|", 1e-9},
    {"|us|µs|μs|usec|micros|microseconds|", 1e-6},
    {"|ms|msec|msecs|millis|milliseconds|", 1e-3},
    {"|s|sec|secs|second|seconds|", 1},
    {"|m|min|mins|minute|minutes|", 60},
    {"|h|hour|hours|", 3600},
    {NULL, 0},
};
static const struct unit share_units[] = {{"|%|", 0.01}, {NULL, 0}};
static const struct unit byte_units[] = {
    {"||b|bytes|", 1}, {"|k|kb|kib|", KB}, {"|m|mb|mib|", MB}, {"|g|gb|gib|", GB}, {NULL, 0},
};
static const struct unit rate_units[] = {
    {"|k|kb|kib|k/s|kb/s|kib/s|", KB},
    {"||m|mb|mib|m/s|mb/s|mib/s|", MB},
    {"|g|gb|gib|g/s|gb/s|gib/s|", GB},
    {NULL, 0},
};
static const struct unit count_units[] = {{"||", 1}, {NULL, 0}};

static const struct {
    const struct unit *units;
    const char *noun, *examples;
} kinds[] = {
    [UNIT_SECONDS] = {seconds_units, "a time", "500ms, 30s or 2m"},
    [UNIT_SHARE] = {share_units, "a percentage", "2% or 0.5%"},
    [UNIT_BYTES] = {byte_units, "a size", "64, 16k or 512m"},
    [UNIT_BYTES_PER_SECOND] = {rate_units, "a rate", "200MB/s"},
    [UNIT_COUNT] = {count_units, "a whole number", "4"},
};

static const char *skip_spaces(const char *at)
{
    while (isspace((unsigned char)*at))
        at++;
    return at;
}

/* Reads one number with its unit and returns what follows, or NULL. */
static const char *read_term(const char *at, const struct unit *units, double *value)
{
    char *end;
    double number = strtod(at, &end);
    if (end == at || end != at + strspn(at, "0123456789."))
        return NULL;
    at = skip_spaces(end);
    int length = (int)strcspn(at, "0123456789 \t\r\n|");
    char spelling[16];
    if (snprintf(spelling, sizeof spelling, "|%.*s|", length, at) >= (int)sizeof spelling)
        return NULL;
    for (; units->spellings; units++) {
        if (strcasestr(units->spellings, spelling) || (number == 0 && !length)) {
            *value += number * units->scale;
            return skip_spaces(at + length);
        }
    }
    return NULL;
}

bool units_parse(enum unit_kind kind, const char *text, double *value, struct error *err)
{
    const char *at = skip_spaces(text);
    *value = 0;
    do
        at = read_term(at, kinds[kind].units, value);
    while (at && *at && kind == UNIT_SECONDS);

    if (at && !*at && (kind != UNIT_COUNT || *value == floor(*value)))
        return *value <= LARGEST_VALUE || error_input(err, "\"%s\" is too large", text);
    if (strchr(text, ','))
        return error_input(err,
                           "\"%s\" has a comma, which could mean decimals, thousands or a list; "
                           "write %s like %s",
                           text, kinds[kind].noun, kinds[kind].examples);
    return error_input(err, "\"%s\" is not %s; write it like %s", text, kinds[kind].noun,
                       kinds[kind].examples);
}

static struct short_text scaled(double value, double step, const char *const *suffixes)
{
    if (isnan(value))
        return (struct short_text){"unavailable"};
    for (; suffixes[1] && fabs(value) >= 999.5; suffixes++)
        value /= step;
    double size = fabs(value);
    int decimals = size == 0 || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
    struct short_text out;
    if (size >= SMALLEST_WRITTEN_OUT && size < 1e-4) /* where %g takes an exponent */
        snprintf(out.text, sizeof out.text, "%.*f%s", 1 - (int)floor(log10(size)), value,
                 *suffixes);
    else if (size > 0 && size < 0.1)
        snprintf(out.text, sizeof out.text, "%.2g%s", value, *suffixes);
    else
        snprintf(out.text, sizeof out.text, "%.*f%s", decimals, value, *suffixes);
    return out;
}

struct short_text units_seconds(double seconds)
{
    return scaled(seconds * 1e9, 1000, (const char *const[]){" ns", " µs", " ms", " s", NULL});
}

struct short_text units_bytes(double bytes)
{
    return scaled(bytes, KB, (const char *const[]){" B", " KB", " MB", " GB", " TB", NULL});
}

struct short_text units_count(double count)
{
    return scaled(count, 1000, (const char *const[]){"", "k", "M", "G", NULL});
}
