/* Reads what unified logging says of a collection between its first line and its last: the parts of
 * the heap, failures, long phases and CPU times. Under plain -Xlog:gc a failure comes before any
 * line that opens its collection, so details wait in the parser until that one ends. */
#include "base/units.h"
#include "collectors/readers/gclog/decorators.h"
#include "collectors/readers/gclog/parser.h"

#define PHASE_NAME_BYTES 64
#define HUMONGOUS_LINE_BYTES 400

static struct details *details_of(struct parser *parser, int64_t id)
{
    struct details *details = &parser->details;
    if (details->id != id || !details->present)
        *details = (struct details){true, false, id, GC_UNKNOWN, NO_CHANGE, NO_CHANGE, NO_CHANGE};
    return details;
}

static void read_generation(const char *at, struct change *change)
{
    struct heap_change heap;
    if (scan_heap_change(&at, &heap))
        *change = (struct change){heap.before_bytes, heap.after_bytes};
}

/* "24->3", which is added to what is there. */
static void read_regions(struct details *details, const char *at, struct change *change)
{
    int64_t before, after;
    if (!scan_integer(&at, &before) || !scan_text(&at, "->") || !scan_integer(&at, &after) ||
        (before | after | (change->before < 0 ? 0 : change->before | change->after)) > INT32_MAX)
        return;
    details->in_regions = true;
    if (change->before == GC_UNKNOWN)
        *change = (struct change){0};
    change->before += before;
    change->after += after;
}

/* "User=0.01s Sys=0.00s Real=0.01s", or the "user=0.01 sys=0.00, real=0.01 secs" of JDK 8. */
void details_read_times(struct parser *parser, const char *at, struct gc_time end)
{
    int64_t pause_ns = parser->untimed_pause_ns;
    parser->untimed_pause_ns = 0;
    if (pause_ns < GC_NOTABLE_NS)
        return;
    struct gc_sign sign = {GC_PAUSE_CPU, end};
    int64_t *const fields[] = {&sign.user_ns, &sign.system_ns, &sign.duration_ns};
    for (size_t i = 0; i < 3; i++) {
        at = memchr(at, '=', strnlen(at, 16));
        if (!at || !scan_text(&at, "=") || !scan_decimal(&at, NS_PER_SECOND, fields[i]))
            return;
    }
    if (sign.duration_ns >= GC_NOTABLE_NS)
        parser_tell(parser, &sign);
}

static const char *find(const char *text, size_t length, const char *wanted)
{
    return memmem(text, length, wanted, strlen(wanted));
}

void details_read_humongous(struct parser *parser, const char *at)
{
    int64_t bytes;
    size_t length = strnlen(at, HUMONGOUS_LINE_BYTES);
    const char *size = find(at, length, "object size ");
    if (!size && find(at, length, "concurrent humongous allocation"))
        size = find(at, length, "allocation request: ");
    if (size && (scan_text(&size, "object size ") || scan_text(&size, "allocation request: ")) &&
        scan_integer(&size, &bytes) && bytes)
        parser_tell(parser,
                    &(struct gc_sign){GC_HUMONGOUS_OBJECT, GC_NO_TIME, .amount = (double)bytes});
}

static void tell_phase(struct parser *parser, struct span name, int64_t ns, struct gc_time time)
{
    char text[PHASE_NAME_BYTES];
    while (name.length && strchr(" :", name.text[name.length - 1]))
        name.length--;
    span_copy(name, text, sizeof text);
    if (ns >= GC_NOTABLE_NS && name.length)
        parser_tell(parser, &(struct gc_sign){GC_PHASE, time, .duration_ns = ns, .name = text});
}

/* "NAME: 123.4ms" or "NAME 123.456ms" */
void details_read_phase(struct parser *parser, const char *mark, const char *name)
{
    const char *at = parser->line + parser->line_length - 2;
    if (at <= name || !starts_with(at, "ms") ||
        !(parser->slots[SLOT_OUTER].open || parser->slots[SLOT_INNER].open))
        return;
    while (at > name && at[-1] != ' ')
        at--;
    struct span words = {name, (size_t)(at - name)};
    int64_t ns;
    if (is_digit(at[1]) && scan_duration(&at, &ns) && ns >= GC_NOTABLE_NS &&
        !starts_with(name, "Concurrent"))
        tell_phase(parser, words, ns, decorators_time(parser->line, mark));
}

/* "NAME: 123.4 ms", after a pause of G1 on JDK 8. */
void details_read_legacy_phase(struct parser *parser, const char *name)
{
    const char *colon = memchr(name, ':', strnlen(name, PHASE_NAME_BYTES)), *at = colon;
    int64_t ns;
    if (colon && scan_text(&at, ": ") && scan_duration(&at, &ns))
        tell_phase(parser, (struct span){name, (size_t)(colon - name)}, ns,
                   parser->slots[SLOT_OUTER].collection.start);
}

static void read_young(struct parser *parser, int64_t id, const char *at, const char *gc)
{
    parser_infer_gc(parser, gc);
    read_generation(at, &details_of(parser, id)->young);
}

static void note_failure(struct parser *parser, int64_t id, enum gc_failure failure)
{
    parser->failed_id = id;
    parser->failure = failure;
}

static void read_generation_of(struct parser *parser, int64_t id, const char *at)
{
    if (scan_text(&at, "DefNew: "))
        read_young(parser, id, at, "serial");
    else if (scan_text(&at, "PSYoungGen: "))
        read_young(parser, id, at, "parallel");
    else if (scan_text(&at, "ParNew: "))
        read_young(parser, id, at, "cms");
    else if (scan_text(&at, "Tenured: ") || scan_text(&at, "ParOldGen: ") ||
             scan_text(&at, "PSOldGen: ") || scan_text(&at, "CMS: "))
        read_generation(at, &details_of(parser, id)->old);
}

void details_read(struct parser *parser, int64_t id, const char *at)
{
    struct details *details;
    if (scan_text(&at, "Eden regions: ") || scan_text(&at, "Survivor regions: ")) {
        details = details_of(parser, id);
        read_regions(details, at, &details->young);
    } else if (scan_text(&at, "Old regions: ")) {
        details = details_of(parser, id);
        read_regions(details, at, &details->old);
    } else if (scan_text(&at, "Humongous regions: ")) {
        details = details_of(parser, id);
        read_regions(details, at, &details->humongous);
    } else if (scan_text(&at, "Metaspace: ")) {
        scan_size(&at, &details_of(parser, id)->metaspace_bytes);
    } else if (starts_with(at, "User=")) {
        details_read_times(parser, at, parser->now);
    } else if (starts_with(at, "To-space exhausted")) {
        note_failure(parser, id, GC_EVACUATION_FAILED);
    } else if (starts_with(at, "Promotion failed")) {
        note_failure(parser, id, GC_PROMOTION_FAILED);
    } else if (starts_with(at, "Humongous region ") || starts_with(at, "Live humongous") ||
               starts_with(at, "Dead humongous")) {
        details_read_humongous(parser, at);
    } else if (starts_with(at, "Cancelling ")) {
        notices_read_cancellation(parser, at);
    } else if (scan_text(&at, "Maximum heap size: ")) { /* a native image's */
        scan_size(&at, &parser->facts.jvm.heap_max_bytes);
    } else {
        read_generation_of(parser, id, at);
    }
}

/* A rotated file lacks the line that gives it. A region is a power of two, and most are full. */
static int64_t region_bytes(const struct parser *parser, int64_t used_bytes)
{
    const struct details *details = &parser->details;
    int64_t bytes = parser->facts.jvm.region_bytes;
    if (bytes > 0 && bytes <= 1 << 30)
        return bytes;
    int64_t regions = details->young.before + details->old.before + details->humongous.before;
    for (bytes = 1 << 20; bytes < 1 << 30 && regions > 0 && bytes < used_bytes / regions * 3 / 4;)
        bytes *= 2;
    return bytes;
}

static bool counts_regions(struct change change)
{
    return (uint64_t)(change.before | change.after) <= UINT32_MAX;
}

void details_apply(struct parser *parser, struct gclog_collection *collection)
{
    struct details *details = &parser->details;
    if (parser->failed_id == collection->id)
        collection->failures |= parser->failure;
    if (!details->present || details->id != collection->id)
        return;
    details->present = false;
    struct gc_spaces *spaces = &collection->spaces;
    spaces->metaspace_bytes = details->metaspace_bytes;
    if (details->in_regions && !(counts_regions(details->young) && counts_regions(details->old) &&
                                 counts_regions(details->humongous)))
        return;
    int64_t unit = details->in_regions ? region_bytes(parser, collection->heap_before_bytes) : 1;
    if (details->humongous.before != GC_UNKNOWN) {
        int64_t growth = details->humongous.before - parser->humongous_regions;
        spaces->humongous_bytes = details->humongous.before * unit;
        if (parser->humongous_regions != GC_UNKNOWN)
            spaces->new_humongous_bytes = growth > 0 ? growth * unit : 0;
        parser->humongous_regions = details->humongous.after;
    }
    /* Any other kind frees old objects too, and a failure leaves garbage among them. */
    if (collection->kind != GC_YOUNG || collection->failures ||
        details->young.before == GC_UNKNOWN || details->old.before == GC_UNKNOWN ||
        details->old.after < details->old.before || parser->full_id == collection->id + 1)
        return;
    spaces->young_before_bytes = details->young.before * unit;
    spaces->young_after_bytes = details->young.after * unit;
    spaces->promoted_bytes = (details->old.after - details->old.before) * unit;
}
