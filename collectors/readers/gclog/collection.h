/* One collection, however many lines the log spent on it. Plain data: copy it to keep it. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/pauses.h"

/* Stands for any number that the log does not give. */
#define GCLOG_UNKNOWN (-1)
/* A cycle has three to eight pauses, and a few more when its marking restarts. */
#define GCLOG_PAUSE_LIMIT 64
#define GCLOG_QUOTE_BYTES 320

struct gclog_time {
    int64_t uptime_ns, epoch_ns;
};

#define GCLOG_NO_TIME ((struct gclog_time){GCLOG_UNKNOWN, GCLOG_UNKNOWN})

enum gclog_kind {
    GCLOG_YOUNG,
    GCLOG_MIXED,
    GCLOG_FULL,
    GCLOG_DEGENERATED, /* Shenandoah finishing a cycle with the program stopped */
    GCLOG_CONCURRENT,
    GCLOG_MINOR, /* generational ZGC's two kinds of cycle */
    GCLOG_MAJOR,
};

struct gclog_pause {
    const char *name; /* static, such as "Pause Remark" */
    struct gclog_time start;
    int64_t duration_ns;
};

/* A line of the log, to show as proof. It is cut to fit, and may hold any byte but NUL. */
struct gclog_quote {
    int64_t number; /* from 1 */
    char text[GCLOG_QUOTE_BYTES];
};

struct gclog_collection {
    int64_t id;
    enum gclog_kind kind;
    char cause[PAUSES_CAUSE_BYTES]; /* as HotSpot spells it; "" if the log names none */
    struct gclog_quote line;        /* the one that gives the cause, or else the first */
    struct gclog_time start, end;
    int64_t heap_before_bytes, heap_after_bytes, heap_capacity_bytes;
    bool began, ended;               /* whether the log holds its beginning and its end */
    bool at_file_start, at_file_end; /* another file of a rotated set may hold more of it */
    bool awaits_trigger; /* its cause is the GC's own, unless the file before says otherwise */
    size_t pause_count;
    struct gclog_pause pauses[GCLOG_PAUSE_LIMIT];
};

/* A new object, with null for what is unknown. docs/gc-logs.md has its keys. */
json_t *gclog_collection_json(const struct gclog_collection *collection);

/* New values, for the parts of other reports. Text outside printable ASCII becomes '?'. */
json_t *gclog_text_json(const char *text); /* null if empty */
json_t *gclog_number_json(int64_t number); /* null if unknown */
json_t *gclog_seconds_json(int64_t ns);    /* null if unknown */
json_t *gclog_date_json(int64_t epoch_ns); /* ISO 8601 in UTC; null if unknown */

/* What is unknown stays unknown. */
struct gclog_time gclog_time_plus(struct gclog_time time, int64_t ns);
/* b - a, by a clock that both have. False if they share none. */
bool gclog_time_between(struct gclog_time a, struct gclog_time b, int64_t *ns);
