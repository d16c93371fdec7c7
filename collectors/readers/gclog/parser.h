/* Private to this folder: the state that the parsers of one log share.
 *
 *   unified.c   lines with a GC(n) id, which it hands to phases.c and details.c
 *   legacy.c    the bracketed entries of JDK 8
 *   graal.c     the entries of older native images
 *   openj9.c    OpenJ9's XML
 *   notices.c   lines that belong to no collection: the JVM's settings, triggers and stalls, and
 *               those that it hands to safepoints.c
 *
 * A JVM runs at most one collection of each sort at a time, so there is one slot for each sort, and
 * a new collection closes the one before it. That is what bounds memory. */
#pragma once

#include "collectors/readers/gclog/ids.h"
#include "collectors/readers/gclog/lines.h"
#include "collectors/readers/gclog/reader.h"
#include "collectors/readers/gclog/scan.h"

/* How many collections later a line may come, and still be given to its own. */
#define CLOSED_LIMIT 16

enum slot_name {
    SLOT_INNER, /* a full collection, or any that runs inside another's pause */
    SLOT_OUTER, /* any other collection that is a single pause */
    SLOT_MINOR, /* generational ZGC's, which may run beside a major cycle */
    SLOT_CYCLE,
    SLOT_COUNT,
};

struct slot {
    enum slot_name name;
    int64_t context; /* OpenJ9's id of the cycle */
    bool open, used;
    bool ends_silently; /* no line need mark its end, so the next collection does */
    struct gclog_collection collection;
};

/* Allocation is what the heap grew by between one collection and the next. */
struct meter {
    bool chained; /* the last observation can start a stretch */
    bool blind;   /* CMS is sweeping, and does not say what it frees */
    struct gc_time time;
    int64_t used_bytes;
    double reclaimed_bytes; /* by ZGC, since then */
    bool reclaimed_known;
};

/* An entry of JDK 8's format whose closing bracket has yet to come. */
struct legacy_entry {
    bool open;
    bool may_enclose; /* CMS's remark can run a young collection inside itself */
    enum slot_name slot;
    const char *pause_name;
    struct gc_time start;
    struct heap_change heap, young;
    bool awaits_young; /* the next figures inside it are the young generation's */
    int64_t depth;     /* of the brackets open inside it */
    int64_t enclosed_ns;
    struct gclog_quote line;
};

struct change {
    int64_t before, after;
};

#define NO_CHANGE ((struct change){GC_UNKNOWN, GC_UNKNOWN})

struct details {
    bool present, in_regions; /* else in bytes */
    int64_t id, metaspace_bytes;
    struct change young, old, humongous;
};

/* What OpenJ9 has said since it stopped the program. */
struct j9_pause {
    bool collects, ends_marking, is_after;
    enum gc_kind kind;
    unsigned failures;
    int64_t context, reach_ns, promoted_bytes;
    struct heap_change heap;
    char cause[PAUSES_CAUSE_BYTES];
    struct gclog_quote line;
};

struct parser {
    struct gclog_listener listener;
    struct gclog_facts facts;
    const char *line;
    size_t line_length;
    int64_t line_number, last_not_understood;
    struct gc_time now; /* of the last line whose time was read */
    struct slot slots[SLOT_COUNT];
    struct meter meter;
    bool jvm_start_seen;
    int64_t pieces;
    struct gc_time last_stop;
    int64_t steps_forward, steps_back; /* in time, which show a log that is newest first */
    int64_t untimed_pause_ns;          /* of the last pause, until its CPU times are read */
    char operation[48];                /* of the next safepoint */

    /* Unified logging */
    bool awaits_late_lines; /* so closed collections are handed over late */
    struct slot closed[CLOSED_LIMIT];
    size_t oldest_closed, closed_count;
    struct ids begun, finished;
    struct id_gaps gaps;
    bool run_has_start, start_came_late, starts_logged;
    struct details details;
    int64_t failed_id, humongous_regions, young_marked_bytes;
    enum gc_failure failure;
    int64_t last_phase_id;
    int64_t last_id, highest_id; /* the highest since the last seam, and ever */
    bool last_id_current;     /* false while it may be that of a long cycle from an earlier file */
    int64_t full_id, full_ns; /* of the last pause, if it was a full collection */
    int64_t scavenge_ns; /* of the young collection inside the remark that CMS has yet to log */
    int64_t young_used_bytes; /* from generational ZGC's last table */
    bool triggers_seen;
    char trigger[PAUSES_CAUSE_BYTES]; /* the cause of Shenandoah's next collection */
    struct gclog_quote trigger_line;

    /* JDK 8 */
    struct legacy_entry entry, enclosing;
    bool now_opens_file; /* its uptime is the first thing on line 1 */
    bool in_g1_details;  /* the lines after a G1 pause, which end with its heap */

    bool awaits_graal_time, is_openj9;
    struct j9_pause j9;
};

#define SHENANDOAH_OWN_CAUSE "Concurrent GC"
#define WHY_UNKNOWN "tare does not know this message"
#define WHY_UNKNOWN_FORM "it looks like a collection, in a form that tare does not know"
#define STOPPED_PREFIX "Total time for which application threads were stopped: "
#define WHY_DAMAGED "its figures are cut off or damaged"

/* Each reads parser->line, and says whether that was a GC line of its sort. */
bool unified_read(struct parser *parser);
bool legacy_read(struct parser *parser);
bool openj9_read(struct parser *parser);
bool notices_read(struct parser *parser);
bool graal_read_time(struct parser *parser);
/* The same from a bracket of that line, or from the rest of a message. */
bool graal_read(struct parser *parser, const char *bracket);
bool safepoints_read_row(struct parser *parser, const char *bracket);
bool safepoints_read_total(struct parser *parser, const char *rest);
bool safepoints_read_named(struct parser *parser, const char *rest);
bool safepoints_read_operation(struct parser *parser, const char *rest);
/* "Cancelling GC: CAUSE", which comes with an id or without. */
bool notices_read_cancellation(struct parser *parser, const char *message);

/* Reports a pause of OpenJ9 that has not ended. */
void openj9_abandon(struct parser *parser);

void details_read(struct parser *parser, int64_t id, const char *message);
/* `mark` is where the decorators end. */
void details_read_phase(struct parser *parser, const char *mark, const char *message);
void details_read_legacy_phase(struct parser *parser, const char *message);
void details_read_times(struct parser *parser, const char *message, struct gc_time end);
void details_read_humongous(struct parser *parser, const char *message);
/* Gives a collection that has ended what was read for its id. */
void details_apply(struct parser *parser, struct gclog_collection *collection);

/* The parser must be zeroed. */
void parser_init(struct parser *parser, struct gclog_listener listener);
/* Says whether it was a GC line. */
bool parser_read(struct parser *parser, const struct log_line *line);
/* Counts a line as not understood, without reading it. */
void parser_refuse(struct parser *parser, const struct log_line *line, const char *why);
/* Whether it has a change of size and a duration, whoever wrote it. */
bool parser_looks_like_collection(const char *line);
/* The facts take over the losses of `lines`, unless it is NULL. */
void parser_finish(struct parser *parser, const struct lines *lines);

/* A seam is where the log jumps to another stretch, as between files that were joined. What is open
 * there is closed, and may be continued elsewhere. */
void parser_pass_seam(struct parser *parser, bool may_start_midway);
/* At the first line that a JVM logs. */
void parser_start_jvm(struct parser *parser);
/* Once it is certain that the lines are another run's. */
void parser_restart(struct parser *parser);

static inline void parser_see_time(struct parser *parser, struct gc_time *last, struct gc_time time)
{
    int64_t ns = 0;
    gc_time_between(*last, time, &ns);
    parser->steps_forward += ns > 0;
    parser->steps_back += ns < 0;
    *last = time;
}

static inline void parser_set_now(struct parser *parser, struct gc_time time)
{
    parser_see_time(parser, &parser->now, time);
}

/* Gives the listener a sign, from the current line. */
void parser_tell(struct parser *parser, struct gc_sign *sign);
void parser_quote(const struct parser *parser, struct gclog_quote *quote);
/* `why` is static. */
void parser_not_understood(struct parser *parser, const char *why);
void parser_blame(struct parser *parser, const struct gclog_quote *line, const char *why);
/* Blames the first line of JDK 8's open entry. */
void parser_entry_unfinished(struct parser *parser);
/* For logs whose first lines, which name the GC, are missing. */
void parser_infer_gc(struct parser *parser, const char *gc);

/* Closes the slot's collection and starts another, at the current line and time. */
struct gclog_collection *parser_open(struct parser *parser, enum slot_name slot, int64_t id,
                                     enum gc_kind kind);
/* Hands the slot's collection to the listener, if it has one. */
void parser_close(struct parser *parser, enum slot_name slot);
/* A collection that was closed, but not yet handed over; or NULL. */
struct slot *parser_find_closed(struct parser *parser, enum slot_name slot, int64_t id);
/* The first cause given stays. `line` is NULL for the current line. */
void parser_set_cause(struct parser *parser, struct gclog_collection *collection, struct span cause,
                      const struct gclog_quote *line);

static inline void parser_add_pause(struct parser *parser, struct gclog_collection *collection,
                                    struct gc_pause pause)
{
    if (collection->pause_count == GCLOG_PAUSE_LIMIT)
        parser_not_understood(parser, "its collection has more pauses than the limit");
    else
        collection->pauses[collection->pause_count++] = pause;
}

/* Gives the collection its first "before" and its last "after". */
void parser_add_heap(struct gclog_collection *collection, const struct heap_change *heap);

/* Tells the meter of a change that took no time, as far as the program is concerned. */
void meter_observe(struct parser *parser, struct gc_time time, const struct heap_change *heap);
/* The same at the end of a ZGC cycle, during which the program went on allocating. */
void meter_observe_cycle(struct parser *parser, struct gc_time time, int64_t used_bytes);
/* What such a cycle took out of use. */
void meter_add_reclaimed(struct parser *parser, int64_t bytes);
void meter_set_blind(struct parser *parser, bool blind);
