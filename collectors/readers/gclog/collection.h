/* One collection, however many lines the log spent on it. Plain data: copy it to keep it. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/pauses.h"
#include "collectors/readers/diagnosis/diagnosis.h"

/* A cycle has three to eight pauses, and a few more when its marking restarts. */
#define GCLOG_PAUSE_LIMIT 64
#define GCLOG_QUOTE_BYTES 320

/* A line of the log, to show as proof. It is cut to fit, and may hold any byte but NUL. */
struct gclog_quote {
    const char *file; /* the listener's */
    int64_t number;   /* from 1 */
    char text[GCLOG_QUOTE_BYTES];
};

struct gclog_collection {
    int64_t id;
    int64_t piece; /* counts the seams before it in its file */
    enum gc_kind kind;
    char cause[PAUSES_CAUSE_BYTES]; /* as HotSpot spells it; "" if the log names none */
    struct gclog_quote line;        /* the one that gives the cause, or else the first */
    struct gc_time start, end;
    int64_t heap_before_bytes, heap_after_bytes, heap_capacity_bytes;
    struct gc_spaces spaces;
    unsigned failures;
    bool frees_concurrently;
    bool began, ended;               /* whether the log holds its beginning and its end */
    bool at_file_start, at_file_end; /* another file of a rotated set may hold more of it */
    bool awaits_trigger; /* its cause is the GC's own, unless the file before says otherwise */
    size_t pause_count;
    struct gc_pause pauses[GCLOG_PAUSE_LIMIT];
};

/* A new object, with null for what is unknown. docs/gc-logs.md has its keys. */
json_t *gclog_collection_json(const struct gclog_collection *collection);

static inline int64_t clock_plus(int64_t clock_ns, int64_t ns)
{
    if (clock_ns == GC_UNKNOWN)
        return GC_UNKNOWN;
    return clock_ns + ns > 0 ? clock_ns + ns : 0;
}

/* What is unknown stays unknown. */
static inline struct gc_time gc_time_plus(struct gc_time time, int64_t ns)
{
    return (struct gc_time){clock_plus(time.uptime_ns, ns), clock_plus(time.epoch_ns, ns)};
}

/* b - a, by a clock that both have. False if they share none. */
static inline bool gc_time_between(struct gc_time a, struct gc_time b, int64_t *ns)
{
    /* Uptime comes first because the wall clock can be set. */
    if (a.uptime_ns != GC_UNKNOWN && b.uptime_ns != GC_UNKNOWN)
        *ns = b.uptime_ns - a.uptime_ns;
    else if (a.epoch_ns != GC_UNKNOWN && b.epoch_ns != GC_UNKNOWN)
        *ns = b.epoch_ns - a.epoch_ns;
    else
        return false;
    return true;
}
