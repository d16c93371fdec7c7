/* Private to this folder: the state that the parsers of one log share.
 *
 *   unified.c   lines with a GC(n) id, which it hands to phases.c
 *   legacy.c    the bracketed entries of JDK 8
 *   notices.c   lines that belong to no collection: the JVM's settings, triggers and stalls
 *
 * A JVM runs at most one collection of each sort at a time, so there is one slot for each sort, and
 * a new collection closes the one before it. That is what bounds memory. */
#pragma once

#include "collectors/readers/gclog/reader.h"
#include "collectors/readers/gclog/scan.h"

enum slot_name {
    SLOT_INNER, /* a full collection, or any that runs inside another's pause */
    SLOT_OUTER, /* any other collection that is a single pause */
    SLOT_MINOR, /* generational ZGC's, which may run beside a major cycle */
    SLOT_CYCLE,
    SLOT_COUNT,
};

struct slot {
    bool open, used;
    bool ends_silently; /* no line need mark its end, so the next collection does */
    struct gclog_collection collection;
};

/* Allocation is what the heap grew by between one collection and the next. */
struct meter {
    bool chained; /* the last observation can start a stretch */
    bool blind;   /* CMS is sweeping, and does not say what it frees */
    struct gclog_time time;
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
    struct gclog_time start;
    struct heap_change heap;
    int64_t depth; /* of the brackets open inside it */
    int64_t enclosed_ns;
    struct gclog_quote line;
};

struct parser {
    struct gclog_listener listener;
    struct gclog_facts facts;
    const char *line;
    size_t line_length;
    int64_t line_number, last_not_understood;
    struct gclog_time now; /* of the last line whose time was read */
    struct slot slots[SLOT_COUNT];
    struct meter meter;
    bool jvm_start_seen;

    /* Unified logging */
    int64_t last_id, last_young_id;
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
};

#define SHENANDOAH_OWN_CAUSE "Concurrent GC"
#define WHY_UNKNOWN "tare does not know this message"
#define WHY_DAMAGED "its figures are cut off or damaged"

/* Each reads parser->line, and says whether that was a GC line of its sort. */
bool unified_read(struct parser *parser);
bool legacy_read(struct parser *parser);
bool notices_read(struct parser *parser);
/* "Cancelling GC: CAUSE", which comes with an id or without. */
bool notices_read_cancellation(struct parser *parser, const char *message);

void parser_init(struct parser *parser, struct gclog_listener listener);
void parser_finish(struct parser *parser);
/* Closes what the JVM before this line left open. */
void parser_start_jvm(struct parser *parser);

void parser_quote(const struct parser *parser, struct gclog_quote *quote);
/* `why` is static. */
void parser_not_understood(struct parser *parser, const char *why);
/* Blames the first line of JDK 8's open entry. */
void parser_entry_unfinished(struct parser *parser);
/* For logs whose first lines, which name the GC, are missing. */
void parser_infer_gc(struct parser *parser, const char *gc);

/* Closes the slot's collection and starts another, at the current line and time. */
struct gclog_collection *parser_open(struct parser *parser, enum slot_name slot, int64_t id,
                                     enum gclog_kind kind);
/* Hands the slot's collection to the listener, if it has one. */
void parser_close(struct parser *parser, enum slot_name slot);
/* The first cause given stays. `line` is NULL for the current line. */
void parser_set_cause(struct parser *parser, struct gclog_collection *collection, struct span cause,
                      const struct gclog_quote *line);
void parser_add_pause(struct parser *parser, struct gclog_collection *collection,
                      struct gclog_pause pause);
/* Gives the collection its first "before" and its last "after". */
void parser_add_heap(struct gclog_collection *collection, struct heap_change heap);

/* Tells the meter of a change that took no time, as far as the program is concerned. */
void meter_observe(struct parser *parser, struct gclog_time time, struct heap_change heap);
/* The same at the end of a ZGC cycle, during which the program went on allocating. */
void meter_observe_cycle(struct parser *parser, struct gclog_time time, int64_t used_bytes);
/* What such a cycle took out of use. */
void meter_add_reclaimed(struct parser *parser, int64_t bytes);
void meter_set_blind(struct parser *parser, bool blind);
