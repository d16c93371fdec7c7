/* Reads what a native image wrote up to GraalVM 23.0. Later ones write lines of unified logging.
 *
 *     [[NANOS GC: before  epoch: 7  cause: CAUSE]                   with -XX:+VerboseGC
 *     [Incremental GC (CAUSE) BEFORE->AFTER, SECONDS secs]          with -XX:+PrintGC
 *      [NANOS GC: after   epoch: 7  cause: CAUSE  policy: …  type: incremental
 *       collection time: N nanoSeconds]]
 *
 * -XX:+PrintGCTimeStamps puts "N msec: " in place of NANOS, and into the second line. */
#include "base/units.h"
#include "collectors/readers/gclog/parser.h"

static struct gclog_collection *open_collection(struct parser *parser, int64_t id)
{
    parser->facts.format = "native-image";
    parser->facts.jvm.gc = "native-image";
    struct gclog_collection *collection = parser_open(parser, SLOT_OUTER, id, GC_YOUNG);
    collection->began = true;
    return collection;
}

static void add_pause(struct parser *parser, struct gclog_collection *collection, int64_t ns)
{
    collection->start = gc_time_plus(parser->now, -ns);
    collection->end = parser->now;
    collection->ended = true;
    const char *name = collection->kind == GC_FULL ? "Pause Full GC" : "Pause Incremental GC";
    if (!collection->pause_count)
        parser_add_pause(parser, collection, (struct gc_pause){name, collection->start, ns});
}

static bool read_brief(struct parser *parser, const char *at, struct gc_time time)
{
    bool full = scan_text(&at, "Full GC ");
    struct span cause;
    struct heap_change heap;
    int64_t ns;
    if (!(full || scan_text(&at, "Incremental GC ")) || !scan_parentheses(&at, &cause) ||
        !scan_text(&at, " ") || !scan_heap_change(&at, &heap) ||
        heap.capacity_bytes != GC_UNKNOWN || !scan_text(&at, ", ") ||
        !scan_decimal(&at, NS_PER_SECOND, &ns) || !starts_with(at, " secs"))
        return false;
    struct slot *slot = &parser->slots[SLOT_OUTER];
    bool announced = slot->open && slot->collection.id != GC_UNKNOWN && !slot->collection.ended;
    if (time.uptime_ns != GC_UNKNOWN || !announced)
        parser_set_now(parser, time);
    else
        parser->now = gc_time_plus(parser->now, ns);
    struct gclog_collection *collection =
        announced ? &slot->collection : open_collection(parser, GC_UNKNOWN);
    collection->kind = full ? GC_FULL : GC_YOUNG;
    parser_set_cause(parser, collection, cause, NULL);
    add_pause(parser, collection, ns);
    parser_add_heap(collection, &heap);
    meter_observe(parser, parser->now, &heap);
    if (!announced)
        parser_close(parser, SLOT_OUTER);
    return true;
}

static bool read_verbose(struct parser *parser, const char *at, struct gc_time time)
{
    int64_t epoch;
    scan_spaces(&at);
    bool before = scan_text(&at, "GC: before");
    if (!before && !scan_text(&at, "GC: after"))
        return false;
    scan_spaces(&at);
    if (!scan_text(&at, "epoch: ") || !scan_integer(&at, &epoch))
        return false;
    parser_set_now(parser, time);
    struct slot *slot = &parser->slots[SLOT_OUTER];
    if (before || !slot->open || slot->collection.id != epoch) {
        if (before || !slot->used || slot->collection.id != GC_UNKNOWN)
            open_collection(parser, epoch);
        else
            return true; /* the log starts at the brief line, which has been counted */
    }
    scan_spaces(&at);
    if (scan_text(&at, "cause: ")) {
        size_t length = strcspn(at, "]");
        const char *gap = memmem(at, length, "  ", 2);
        parser_set_cause(parser, &slot->collection,
                         (struct span){at, gap ? (size_t)(gap - at) : length}, NULL);
    }
    if (strstr(at, "type: complete"))
        slot->collection.kind = GC_FULL;
    parser->awaits_graal_time = !before;
    return true;
}

bool graal_read(struct parser *parser, const char *bracket)
{
    const char *at = bracket + 1;
    struct gc_time time = GC_NO_TIME;
    int64_t number;
    if (scan_integer(&at, &number)) {
        if (*at != ' ')
            return false;
        bool in_ms = scan_text(&at, " msec: ") && number < INT64_MAX / 4 / NS_PER_MS;
        time.uptime_ns = in_ms ? number * NS_PER_MS : number;
    }
    return read_brief(parser, at, time) || read_verbose(parser, at, time);
}

/* -XX:+PrintGCTimes gives a list of timers instead, which starts with "collection: N". */
bool graal_read_time(struct parser *parser)
{
    const char *at = strstr(parser->line, " collection");
    int64_t ns;
    if (!at || !(scan_text(&at, " collection time: ") || scan_text(&at, " collection: ")) ||
        !scan_integer(&at, &ns))
        return false;
    parser->awaits_graal_time = false;
    if (parser->slots[SLOT_OUTER].open)
        add_pause(parser, &parser->slots[SLOT_OUTER].collection, ns);
    parser_close(parser, SLOT_OUTER);
    return true;
}
