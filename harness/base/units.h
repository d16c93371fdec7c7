/* People write "10s", "2%" and "512m"; these convert once, at the edges. */
#pragma once

#include "base/error.h"

#define NS_PER_SECOND 1000000000LL
#define NS_PER_MS 1000000LL

enum unit_kind {
    UNIT_SECONDS,          /* 500ms, 2m, 1m30s; the unit is required */
    UNIT_SHARE,            /* 2% gives 0.02; the sign is required, except on 0 */
    UNIT_BYTES,            /* 64, 512m, 1.5GB; powers of 1024, as in the JVM's own flags */
    UNIT_BYTES_PER_SECOND, /* 200MB/s, 1g; a bare number is in MB/s */
    UNIT_COUNT,            /* a whole number */
};

/* Accepts any letter case and a space before the unit. Never gives a negative or infinite value. */
bool units_parse(enum unit_kind kind, const char *text, double *value, struct error *err);

/* Returned by value, so that it can stand in a printf call: units_seconds(x).text. */
struct short_text {
    char text[48];
};

/* Three significant digits, in the unit that suits the value. */
struct short_text units_seconds(double seconds);
struct short_text units_bytes(double bytes);
struct short_text units_count(double count);
