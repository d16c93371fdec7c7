/* Reads one JVM's GC log as its bytes arrive. Bytes may be cut
 * anywhere, so the same reader serves a file, a pipe and a log that is still growing. Nothing that
 * a log holds is an error: what cannot be read is counted in the facts. */
#pragma once

#include "base/input.h"
#include "collectors/readers/gclog/collection.h"

/* The rest of a longer line is passed over. */
#define GCLOG_LINE_BYTES (1 << 20)

/* Up to two ids in a row can be logged late, or never: a cycle can be cancelled before it starts,
 * and a pause can end after the one inside it. A longer run of absent ids is a loss. */
#define GCLOG_HARMLESS_SKIP 2

/* Any function may be NULL. What they are given lasts only for the call. */
struct gclog_listener {
    /* In the order in which collections end. A Shenandoah cycle ends when the next one starts. */
    void (*collection)(void *context, const struct gclog_collection *collection);
    /* As soon as a line gives a collection its cause, or gives the cause for which Shenandoah
     * cancels one. Some causes, such as Stopping VM, only ever appear as cancellations. */
    void (*cause)(void *context, const char *cause, bool cancellation,
                  const struct gclog_quote *line);
    void *context;
    void (*sign)(void *context, const struct gc_sign *sign);
    const char *file; /* its name, for quotes */
};

/* What the log reveals of the JVM's settings: NULL, "" or GC_UNKNOWN where it does not. */
struct gclog_jvm {
    char jdk[64];
    const char *gc;    /* static: serial, parallel, cms, g1, z, shenandoah, epsilon, openj9 or
                          native-image */
    bool generational; /* the generational mode of z or shenandoah */
    char flags[8192];  /* JDK 8's "CommandLine flags", in whole words */
    int64_t heap_initial_bytes, heap_max_bytes, region_bytes;
    int64_t cpus, parallel_workers, concurrent_workers;
};

#define GCLOG_UNKNOWN_JVM                                                                          \
    ((struct gclog_jvm){.heap_initial_bytes = GC_UNKNOWN,                                          \
                        .heap_max_bytes = GC_UNKNOWN,                                              \
                        .region_bytes = GC_UNKNOWN,                                                \
                        .cpus = GC_UNKNOWN,                                                        \
                        .parallel_workers = GC_UNKNOWN,                                            \
                        .concurrent_workers = GC_UNKNOWN})

/* What a file's last lines say of a collection that only the next file of a rotated set shows. */
struct gclog_leftover {
    bool present;
    int64_t id;
    struct gc_time time;
    char cause[PAUSES_CAUSE_BYTES]; /* from Shenandoah's Trigger line */
    struct gclog_quote line;
    int64_t enclosed_ns; /* of a full collection inside that one's pause */
};

struct gclog_facts {
    const char *
        format; /* static: legacy, unified, native-image or openj9; NULL before the first GC line */
    struct gclog_jvm jvm;
    int64_t gc_lines, lines_not_understood, lines_too_long;
    struct gclog_quote first_not_understood;
    const char *why_not_understood; /* static, of that line */
    int64_t first_line_too_long;
    int64_t lines_dropped; /* as -Xlog:async admits when its buffer is full */
    int64_t ids_skipped, first_line_after_skip;
    bool first_uptime_doubtful;     /* the log may start in the middle of that number */
    int64_t restarts;               /* how often another JVM's log follows in the same file */
    bool pauses_unlogged;           /* ZGC without the gc+phases tags */
    int64_t stalls, worst_stall_ns; /* ZGC's threads waiting for memory */
    int64_t stops;                  /* safepoints */
    /* Over the stretches between collections in which the log accounts for all that was freed. */
    double allocated_bytes, allocation_ns;
    struct gclog_leftover leftover;
};

struct gclog_reader;

struct gclog_reader *gclog_reader_create(struct gclog_listener listener);
void gclog_reader_feed(struct gclog_reader *reader, const void *bytes, size_t size);
/* Reads a last line that lacks its end, and hands over the collections that are still open. */
void gclog_reader_finish(struct gclog_reader *reader);
/* The facts so far. They live as long as the reader. */
const struct gclog_facts *gclog_reader_facts(const struct gclog_reader *reader);
/* Accepts NULL. */
void gclog_reader_destroy(struct gclog_reader *reader);

/* Runs a reader over the input's current member. On failure, the listener and the facts have all
 * that came before the damage. */
bool gclog_read(struct input *input, struct gclog_listener listener, struct gclog_facts *facts,
                struct error *err);
