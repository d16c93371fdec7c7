/* Reads OpenJ9's -verbose:gc. It is XML, but in a container's output it is cut off and mixed with
 * other text, so this reads single tags. A pause is what lies between <exclusive-start> and
 * <exclusive-end>, and the pauses of one cycle share the contextid of their <gc-start>. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/readers/gclog/parser.h"

#define TAG_BYTES 1024

/* Where the attribute's value starts; "" if the tag lacks it. `name` is as in " type=\"". */
static const char *value_of(struct span tag, const char *name)
{
    const char *found = memmem(tag.text, tag.length, name, strlen(name));
    return found ? found + strlen(name) : "";
}

static int64_t number_of(struct span tag, const char *name, int64_t unit)
{
    const char *at = value_of(tag, name);
    int64_t value;
    return scan_decimal(&at, unit, &value) && *at == '"' ? value : GC_UNKNOWN;
}

/* Its dates are local and name no zone, so they are taken as they stand. */
static void read_time(struct parser *parser, struct span tag)
{
    char date[32];
    snprintf(date, sizeof date, "%.23sZ", value_of(tag, " timestamp=\""));
    const char *at = date;
    struct gc_time time = GC_NO_TIME;
    if (scan_date(&at, &time.epoch_ns))
        parser_set_now(parser, time);
}

static void forget_pause(struct parser *parser)
{
    parser->j9 = (struct j9_pause){.context = GC_UNKNOWN,
                                   .reach_ns = GC_UNKNOWN,
                                   .heap = NO_HEAP_CHANGE,
                                   .promoted_bytes = GC_UNKNOWN};
}

void openj9_abandon(struct parser *parser)
{
    if (parser->j9.collects)
        parser_blame(parser, &parser->j9.line, "the pause that it starts has no end");
    forget_pause(parser);
}

static void read_exclusive_start(struct parser *parser, struct span tag)
{
    openj9_abandon(parser);
    read_time(parser, tag);
}

static void read_response(struct parser *parser, struct span tag)
{
    parser->j9.reach_ns = number_of(tag, " timems=\"", NS_PER_MS);
}

static void set_cause(struct parser *parser, const char *text)
{
    if (!parser->j9.cause[0])
        span_copy((struct span){text, strcspn(text, "\"")}, parser->j9.cause,
                  sizeof parser->j9.cause);
}

static void read_allocation_failure(struct parser *parser, struct span tag)
{
    set_cause(parser, "allocation failure");
}

static void read_taxation(struct parser *parser, struct span tag)
{
    set_cause(parser, "allocation taxation");
}

static void read_request(struct parser *parser, struct span tag)
{
    set_cause(parser, value_of(tag, " reason=\""));
}

static void read_concurrent_end(struct parser *parser, struct span tag)
{
    parser->j9.ends_marking = true;
}

static void read_allocation_end(struct parser *parser, struct span tag)
{
    if (starts_with(value_of(tag, " success=\""), "false"))
        parser_tell(parser, &(struct gc_sign){GC_OUT_OF_MEMORY, parser->now});
}

static void read_increment(struct parser *parser, struct span tag)
{
    struct j9_pause *pause = &parser->j9;
    const char *type = value_of(tag, " type=\"");
    enum gc_kind kind = GC_YOUNG;
    if (starts_with(type, "global"))
        kind = pause->ends_marking || starts_with(type, "global mark") ? GC_CONCURRENT : GC_FULL;
    if (!pause->collects)
        parser_quote(parser, &pause->line);
    if (!pause->collects || kind != GC_YOUNG) {
        pause->kind = kind;
        pause->context = number_of(tag, " contextid=\"", 1);
    }
    pause->collects = true;
    pause->is_after = starts_with(tag.text, "<gc-end");
    struct gc_sign cpu = {GC_PAUSE_CPU, parser->now,
                          .duration_ns = number_of(tag, " durationms=\"", NS_PER_MS),
                          .user_ns = number_of(tag, " usertimems=\"", NS_PER_MS),
                          .system_ns = number_of(tag, " systemtimems=\"", NS_PER_MS)};
    cpu.end = gc_time_plus(cpu.end, cpu.duration_ns);
    if (cpu.duration_ns >= GC_NOTABLE_NS && cpu.user_ns >= 0 && cpu.system_ns >= 0)
        parser_tell(parser, &cpu);
}

static void read_memory(struct parser *parser, struct span tag)
{
    struct heap_change *heap = &parser->j9.heap;
    int64_t free_bytes = number_of(tag, " free=\"", 1), total = number_of(tag, " total=\"", 1);
    if (!parser->j9.collects || free_bytes < 0 || total < free_bytes)
        return;
    if (parser->j9.is_after)
        heap->after_bytes = total - free_bytes;
    else if (heap->before_bytes == GC_UNKNOWN)
        heap->before_bytes = total - free_bytes;
    heap->capacity_bytes = total;
}

static void read_copied(struct parser *parser, struct span tag)
{
    const char *type = value_of(tag, " type=\"");
    if (starts_with(type, "tenure"))
        parser->j9.promoted_bytes = number_of(tag, " bytes=\"", 1);
    else if (starts_with(type, "nursery") && parser->j9.promoted_bytes == GC_UNKNOWN)
        parser->j9.promoted_bytes = 0;
}

static void read_failed_copy(struct parser *parser, struct span tag)
{
    if (starts_with(value_of(tag, " type=\""), "tenure"))
        parser->j9.failures |= GC_PROMOTION_FAILED;
}

static void add_pause(struct parser *parser, int64_t ns)
{
    const struct j9_pause *pause = &parser->j9;
    enum slot_name name = pause->kind == GC_CONCURRENT ? SLOT_CYCLE : SLOT_OUTER;
    struct slot *slot = &parser->slots[name];
    struct gclog_collection *collection = &slot->collection;
    struct gc_time start = gc_time_plus(parser->now, -ns);
    if (!slot->open || pause->context <= 0 || pause->context != slot->context ||
        collection->pause_count == GCLOG_PAUSE_LIMIT) {
        parser_open(parser, name, GC_UNKNOWN, pause->kind);
        slot->context = pause->context;
        collection->line = pause->line;
        collection->start = start;
    }
    collection->began = collection->ended = true;
    collection->end = parser->now;
    collection->failures |= pause->failures;
    collection->spaces.promoted_bytes = pause->promoted_bytes;
    parser_set_cause(parser, collection, (struct span){pause->cause, strlen(pause->cause)},
                     &pause->line);
    const char *pause_name = pause->kind == GC_YOUNG ? "Pause Young" : "Pause Global";
    parser_add_pause(parser, collection, (struct gc_pause){pause_name, start, ns});
    parser_add_heap(collection, &pause->heap);
    meter_observe(parser, parser->now,
                  pause->heap.before_bytes == GC_UNKNOWN ? &NO_HEAP_CHANGE : &pause->heap);
}

static void read_exclusive_end(struct parser *parser, struct span tag)
{
    int64_t ns = number_of(tag, " durationms=\"", NS_PER_MS), reach_ns = parser->j9.reach_ns;
    read_time(parser, tag);
    if (ns == GC_UNKNOWN)
        parser_not_understood(parser, WHY_DAMAGED);
    else if (parser->j9.collects)
        add_pause(parser, ns);
    if (ns != GC_UNKNOWN && reach_ns != GC_UNKNOWN) {
        parser->facts.stops++;
        parser_tell(parser, &(struct gc_sign){GC_STOP, parser->now, .duration_ns = ns + reach_ns,
                                              .reach_ns = reach_ns});
    }
    forget_pause(parser);
}

static void read_attribute(struct parser *parser, struct span tag)
{
    struct gclog_jvm *jvm = &parser->facts.jvm;
    const char *name = value_of(tag, " name=\"");
    int64_t *setting = starts_with(name, "maxHeapSize\"")       ? &jvm->heap_max_bytes
                       : starts_with(name, "initialHeapSize\"") ? &jvm->heap_initial_bytes
                       : starts_with(name, "numCPUs\"")         ? &jvm->cpus
                                                                : NULL;
    long long value = strtoll(value_of(tag, " value=\""), NULL, 0);
    if (setting && value > 0)
        *setting = value;
}

static void refuse(struct parser *parser, struct span tag)
{
    parser_not_understood(parser, "tare reads neither Metronome's logs nor those of IBM's Java 6 "
                                  "and before");
}

static const struct {
    const char *start;
    void (*read)(struct parser *parser, struct span tag);
    bool conclusive; /* no other XML has it */
} tags[] = {
    {"<verbosegc ", NULL, true},
    {"<exclusive-start ", read_exclusive_start, true},
    {"<exclusive-end ", read_exclusive_end, true},
    {"<gc-start ", read_increment, true},
    {"<gc-end ", read_increment, true},
    {"<mem-info ", read_memory, false},
    {"<response-info ", read_response, false},
    {"<af-start ", read_allocation_failure, true},
    {"<af-end ", read_allocation_end, true},
    {"<sys-start ", read_request, true},
    {"<allocation-taxation ", read_taxation, true},
    {"<concurrent-collection-start ", read_concurrent_end, true},
    {"<concurrent-global-final ", read_concurrent_end, true},
    {"<memory-copied ", read_copied, false},
    {"<copy-failed ", read_failed_copy, false},
    {"<attribute ", read_attribute, false},
    {"<quanta ", refuse, false},
    {"<af type=\"", refuse, true},
    {"<sys id=\"", refuse, false},
    {"<con event=\"collection\"", refuse, true},
};

bool openj9_read(struct parser *parser)
{
    bool any = false;
    for (const char *at = parser->line; (at = strchr(at, '<')); at++) {
        for (size_t i = 0; i < COUNT_OF(tags); i++) {
            if (at[1] != tags[i].start[1] || !starts_with(at, tags[i].start) ||
                !(tags[i].conclusive || parser->is_openj9))
                continue;
            if (!parser->is_openj9)
                forget_pause(parser);
            any = parser->is_openj9 = true;
            parser->facts.format = parser->facts.jvm.gc = "openj9";
            size_t length = strnlen(at, TAG_BYTES);
            const char *end = memchr(at, '>', length);
            if (tags[i].read)
                tags[i].read(parser, (struct span){at, end ? (size_t)(end - at) : length});
        }
    }
    return any;
}
