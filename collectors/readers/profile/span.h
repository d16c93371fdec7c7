/* The stretch of a recording that is asked for. Zero is all of it. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum span_origin {
    SPAN_OPEN,
    SPAN_SINCE_1970,
    SPAN_SINCE_START
};

struct span_end {
    enum span_origin origin;
    int64_t ns;
};

struct profile_span {
    struct span_end from, to; /* `to` is the first moment after it */
    int64_t start_epoch_ns;   /* of the recording; its reader sets this */
};

/* Each is NULL, a time since the start such as 90s, or a date and time as in ISO 8601. */
bool profile_span_parse(const char *from, const char *to, struct profile_span *out,
                        struct error *err);
bool profile_span_is_all(const struct profile_span *span);
bool profile_span_holds(const struct profile_span *span, int64_t epoch_ns);
/* How much of something that began then lies inside, from 0 to 1. */
double profile_span_share(const struct profile_span *span, int64_t epoch_ns, double length_ns);
