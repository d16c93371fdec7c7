/* Reads the format of JDK 8 and before, where a pause is one bracketed entry:
 *
 *     STAMPS: [GC (CAUSE) [DETAIL…]… BEFORE->AFTER(CAPACITY), SECONDS secs]
 *
 * Options and other threads break entries over lines and write into the middle of them, so this
 * follows brackets and pays no heed to where lines end. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/readers/gclog/phases.h"
#include "collectors/readers/gclog/stamps.h"

#define LONG_G1_PAUSE_NS (5LL * GC_NOTABLE_NS)
#define WORDS_BYTES 256
#define FIGURES_BYTES 64 /* how far back the start of "BEFORE->AFTER" or of a duration can be */

static const char pause_remark[] = "Pause Remark";

static const struct {
    const char *name, *gc;
    bool old; /* inside a young collection, it shows that the whole heap was collected */
} generations[] = {
    {"PSYoungGen", "parallel", false}, {"ParNew", NULL, false}, {"DefNew", NULL, false},
    {"Tenured", "serial", true},       {"CMS", "cms", true},
};

static struct gclog_collection *collection_of(struct parser *parser)
{
    return &parser->slots[parser->entry.slot].collection;
}

/* A log cut inside its first stamp turns 86400.5 into 400.5, and the next stamp has more digits. */
static void check_first_uptime(struct parser *parser, struct gc_time next)
{
    int64_t next_power_ns = 10 * NS_PER_SECOND;
    while (next_power_ns <= parser->now.uptime_ns && next_power_ns < INT64_MAX / 10)
        next_power_ns *= 10;
    if (next.uptime_ns < next_power_ns)
        return;
    parser->facts.first_uptime_doubtful = true;
    parser->meter.chained = false;
}

/* Then the clock went back because files were joined in the wrong order. */
static bool share_a_boot(struct gc_time a, struct gc_time b)
{
    if (a.epoch_ns < 0 || a.uptime_ns < 0 || b.epoch_ns < 0 || b.uptime_ns < 0)
        return false;
    return llabs((a.epoch_ns - b.epoch_ns) - (a.uptime_ns - b.uptime_ns)) < 5 * NS_PER_SECOND;
}

/* When another thread wrote between an entry's stamps and its bracket, that thread's stamps are the
 * best there are. */
static int64_t read_stamps(struct parser *parser, const char *bracket)
{
    int64_t id, elapsed_ns = 0;
    struct gc_time time = stamps_read(parser->line, bracket, &id);
    if (parser->now_opens_file)
        check_first_uptime(parser, time);
    parser->now_opens_file = parser->line_number == 1 && is_digit(parser->line[0]) &&
                             time.uptime_ns != GC_UNKNOWN &&
                             parser->line + strspn(parser->line, "0123456789.,") + 2 == bracket;
    gc_time_between(parser->now, time, &elapsed_ns);
    /* Threads can log a little out of order, but only a new JVM sets the clock far back. */
    parser->steps_forward += elapsed_ns > 0;
    parser->steps_back += elapsed_ns < 0;
    if (elapsed_ns < -10 * NS_PER_SECOND) {
        parser->facts.restarts += !share_a_boot(parser->now, time);
        parser->meter.chained = false;
    }
    struct gc_time expected = gc_time_plus(parser->now, elapsed_ns);
    parser->now.uptime_ns = time.uptime_ns == GC_UNKNOWN ? expected.uptime_ns : time.uptime_ns;
    parser->now.epoch_ns = time.epoch_ns == GC_UNKNOWN ? expected.epoch_ns : time.epoch_ns;
    parser->facts.format = "legacy";
    return id;
}

/* What left the young generation, but not the heap, was promoted. */
static void derive_promotion(struct gclog_collection *collection, struct heap_change young)
{
    int64_t promoted;
    if (collection->kind != GC_YOUNG || collection->failures || young.after_bytes == GC_UNKNOWN ||
        collection->heap_after_bytes == GC_UNKNOWN ||
        __builtin_sub_overflow(young.before_bytes - young.after_bytes,
                               collection->heap_before_bytes - collection->heap_after_bytes,
                               &promoted))
        return;
    collection->spaces.young_before_bytes = young.before_bytes;
    collection->spaces.young_after_bytes = young.after_bytes;
    collection->spaces.promoted_bytes = promoted > 0 ? promoted : 0;
}

/* "5120.0K(5120.0K)->0.0B(3072.0K) Survivors: 0.0B->1024.0K " */
static struct heap_change scan_g1_young(const char **at)
{
    struct heap_change eden, survivors;
    if (!scan_heap_change(at, &eden) || !scan_text(at, " Survivors: ") ||
        !scan_heap_change(at, &survivors))
        return NO_HEAP_CHANGE;
    return (struct heap_change){eden.before_bytes + survivors.before_bytes,
                                eden.after_bytes + survivors.after_bytes, GC_UNKNOWN};
}

static void end_g1_details(struct parser *parser, struct heap_change heap)
{
    if (!parser->in_g1_details)
        return;
    parser->in_g1_details = false;
    struct gclog_collection *collection = &parser->slots[SLOT_OUTER].collection;
    parser_add_heap(collection, &heap);
    derive_promotion(collection, parser->entry.young);
    meter_observe(parser, collection->end, &heap);
    parser_close(parser, SLOT_OUTER);
}

static void abandon_entry(struct parser *parser)
{
    parser_entry_unfinished(parser);
    if (parser->entry.slot != SLOT_CYCLE)
        parser_close(parser, parser->entry.slot);
    parser->entry = parser->enclosing;
    parser->enclosing.open = false;
}

static int64_t open_entry(struct parser *parser, const char *bracket, enum slot_name slot,
                          const char *pause_name)
{
    struct legacy_entry *entry = &parser->entry;
    end_g1_details(parser, NO_HEAP_CHANGE);
    if (entry->open && entry->may_enclose && slot != SLOT_CYCLE) {
        entry->may_enclose = false;
        parser->enclosing = *entry;
        slot = SLOT_INNER;
    } else {
        while (entry->open)
            abandon_entry(parser);
    }
    int64_t id = read_stamps(parser, bracket);
    entry->open = true;
    entry->may_enclose = false;
    entry->slot = slot;
    entry->pause_name = pause_name;
    entry->start = parser->now;
    entry->heap = entry->young = NO_HEAP_CHANGE;
    entry->awaits_young = false;
    entry->depth = entry->enclosed_ns = 0;
    parser_quote(parser, &entry->line);
    return id;
}

static void mark_as_cms_pause(struct parser *parser, const char *pause_name)
{
    if (parser->enclosing.open)
        return;
    collection_of(parser)->kind = GC_CONCURRENT;
    parser->entry.pause_name = pause_name;
    parser->entry.may_enclose = pause_name == pause_remark;
    parser->facts.jvm.gc = "cms";
    meter_set_blind(parser, false);
}

static void read_remark(struct parser *parser, struct span remark)
{
    struct gclog_collection *collection = collection_of(parser);
    if (span_is(remark, "mixed") || span_is(remark, "partial")) {
        collection->kind = GC_MIXED;
    } else if (starts_with(remark.text, "to-space ")) {
        collection->failures |= GC_EVACUATION_FAILED;
    } else if (remark.text[0] < 'a' || remark.text[0] > 'z' || span_is(remark, "unknown GCCause")) {
        /* Causes start with a capital, and remarks such as (young) do not. */
        parser_set_cause(parser, collection, remark, NULL);
        if (span_is(remark, "CMS Initial Mark"))
            mark_as_cms_pause(parser, "Pause Initial Mark");
        else if (span_is(remark, "CMS Final Remark"))
            mark_as_cms_pause(parser, pause_remark);
    }
}

static const char *open_collection(struct parser *parser, const char *bracket, const char *at,
                                   enum gc_kind kind)
{
    int64_t id =
        open_entry(parser, bracket, SLOT_OUTER, kind == GC_FULL ? "Pause Full" : "Pause Young");
    parser_open(parser, parser->entry.slot, id, kind)->began = true;
    struct span remark;
    for (scan_spaces(&at); scan_parentheses(&at, &remark); scan_spaces(&at))
        read_remark(parser, remark);
    if (starts_with(at, "--"))
        collection_of(parser)->failures |=
            starts_with(bracket, "[GC pause") ? GC_EVACUATION_FAILED : GC_PROMOTION_FAILED;
    return at;
}

/* G1's cycle is one collection, from the scan of root regions to the cleanup pause. */
static struct gclog_collection *g1_cycle(struct parser *parser, int64_t id, bool first_line)
{
    struct slot *slot = &parser->slots[SLOT_CYCLE];
    if (slot->open && !first_line)
        return &slot->collection;
    bool first_of_file = !slot->used;
    struct gclog_collection *cycle = parser_open(parser, SLOT_CYCLE, id, GC_CONCURRENT);
    cycle->at_file_start = first_of_file && !first_line;
    cycle->began = !cycle->at_file_start;
    parser_infer_gc(parser, "g1");
    return cycle;
}

static void read_g1_concurrent(struct parser *parser, const char *bracket, const char *phase)
{
    struct slot *slot = &parser->slots[SLOT_CYCLE];
    int64_t id = read_stamps(parser, bracket);
    /* A cycle must not be closed under one of its own pauses. */
    if (parser->entry.open && parser->entry.slot == SLOT_CYCLE)
        return;
    if (starts_with(phase, "root-region-scan-start")) {
        g1_cycle(parser, id, true);
    } else if (starts_with(phase, "mark-start")) {
        g1_cycle(parser, id, false)->began = true;
    } else if (starts_with(phase, "mark-abort") && slot->open) {
        slot->collection.ended = true;
        slot->collection.end = parser->now;
        parser_close(parser, SLOT_CYCLE);
    }
}

/* Whether "[GC" or "[Full GC" starts an entry, as it does not in "[GC Worker …]" or "[GC-1]". Flags
 * can put any word after it, which then takes a stamp before it or figures after it to believe. */
static bool starts_collection(const struct parser *parser, const char *bracket, const char *at)
{
    static const char *const details[] = {"concurrent-", "ref-proc", "Worker", "log "};
    int64_t number;
    scan_spaces(&at);
    if (is_digit(*at))
        return scan_date(&at, &number) || scan_size(&at, &number) ||
               (scan_decimal(&at, 1, &number) && *at == ':');
    if (!*at || *at == '(' || *at == '[' || starts_with(at, "--") ||
        starts_with(at, "Before GC:") || starts_with(at, "TLAB"))
        return true;
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        if (starts_with(at, details[i]))
            return false;
    }
    size_t length = strnlen(at, WORDS_BYTES);
    const char *close = memchr(at, ']', length);
    if (close && !memmem(at, (size_t)(close - at), "K->", 3))
        return false; /* as in a program's "[GC Daemon]" */
    struct gc_time time = stamps_read(parser->line, bracket, &number);
    return bracket[1] == 'F' || close || time.uptime_ns != GC_UNKNOWN ||
           time.epoch_ns != GC_UNKNOWN;
}

/* Returns what follows the start of a pause's entry, or NULL if the bracket starts none. */
static const char *read_entry_start(struct parser *parser, const char *bracket)
{
    const char *at = bracket + 1;
    if (scan_text(&at, "Full GC"))
        return starts_collection(parser, bracket, at)
                   ? open_collection(parser, bracket, at, GC_FULL)
                   : NULL;
    if (!scan_text(&at, "GC"))
        return NULL;
    if (scan_text(&at, " pause")) {
        parser_infer_gc(parser, "g1");
        return open_collection(parser, bracket, at, GC_YOUNG);
    }
    bool remark = scan_text(&at, " remark");
    if (remark || scan_text(&at, " cleanup")) {
        int64_t id =
            open_entry(parser, bracket, SLOT_CYCLE, remark ? pause_remark : "Pause Cleanup");
        g1_cycle(parser, id, false);
        return at;
    }
    return starts_collection(parser, bracket, at) ? open_collection(parser, bracket, at, GC_YOUNG)
                                                  : NULL;
}

static void read_generation(struct parser *parser, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(generations); i++) {
        if (!starts_with(name, generations[i].name))
            continue;
        if (generations[i].gc)
            parser_infer_gc(parser, generations[i].gc);
        parser->entry.awaits_young = !generations[i].old;
        if (generations[i].old && collection_of(parser)->kind == GC_YOUNG) {
            collection_of(parser)->kind = GC_FULL;
            parser->entry.pause_name = "Pause Full";
        }
        return;
    }
    if (starts_with(name, "1 CMS-initial-mark")) {
        mark_as_cms_pause(parser, "Pause Initial Mark");
    } else if (starts_with(name, "YG occupancy")) {
        mark_as_cms_pause(parser, pause_remark);
    } else if (starts_with(name, "Rescan")) {
        parser->entry.may_enclose = false;
    } else if (scan_text(&name, "Metaspace: ")) {
        scan_size(&name, &collection_of(parser)->spaces.metaspace_bytes);
    }
}

/* Builds of JDK 8 with Shenandoah log its phases as "[NAME FIGURES, DURATION ms]". */
static bool read_shenandoah(struct parser *parser, const char *bracket)
{
    const char *at = bracket + 1;
    if (!starts_with(at, "Pause ") && !starts_with(at, "Concurrent "))
        return false;
    const struct phase_type *type = phases_scan_name(&at);
    if (type) {
        read_stamps(parser, bracket);
        phases_read(parser, type, GC_UNKNOWN, '\0', at);
    }
    return type != NULL;
}

/* Reads a bracket that starts no pause, and says whether it is certainly the JVM's. */
static bool read_other_bracket(struct parser *parser, const char *bracket)
{
    const char *at = bracket + 1;
    struct heap_change heap;
    if (scan_text(&at, "GC concurrent-")) {
        read_g1_concurrent(parser, bracket, at);
    } else if (scan_text(&at, "CMS-concurrent-")) {
        read_stamps(parser, bracket);
        parser->untimed_pause_ns = 0; /* the next times are this phase's */
        parser_infer_gc(parser, "cms");
        meter_set_blind(parser, starts_with(at, "sweep-start"));
    } else if (scan_text(&at, "G1Ergonomics (Concurrent Cycles) request")) {
        details_read_humongous(parser, at);
    } else if (parser->entry.open) {
        read_generation(parser, at);
    } else if (parser->in_g1_details && scan_text(&at, "Eden: ")) {
        parser->entry.young = scan_g1_young(&at);
        const char *found = scan_text(&at, " ") && starts_with(at, "Heap: ")
                                ? at
                                : memmem(at, strnlen(at, 256), "Heap: ", 6);
        if (found && scan_text(&found, "Heap: ") && scan_heap_change(&found, &heap))
            end_g1_details(parser, heap);
        else
            parser_not_understood(parser, WHY_DAMAGED);
    } else if (starts_with(at, "Times: user")) {
        end_g1_details(parser, NO_HEAP_CHANGE);
        details_read_times(parser, at, collection_of(parser)->end);
    } else if (parser->in_g1_details) {
        if (parser->untimed_pause_ns >= LONG_G1_PAUSE_NS)
            details_read_legacy_phase(parser, at);
    } else {
        return read_shenandoah(parser, bracket);
    }
    return true;
}

static const char *earliest_figure(const char *line, const char *end)
{
    return end - line < FIGURES_BYTES ? line : end - FIGURES_BYTES;
}

/* Where the size that ends at `end` starts; `end` itself if there is none. */
static const char *size_before(const char *line, const char *end)
{
    if (end == line || !is_letter(end[-1]))
        return end;
    const char *at = end - 1, *earliest = earliest_figure(line, end);
    while (at > earliest && is_digit(at[-1]))
        at--;
    return at;
}

/* At the parenthesis of "BEFORE->AFTER(CAPACITY)", or of the "USED(CAPACITY)" of CMS's pauses. */
static void read_heap(struct parser *parser, const char *parenthesis, struct heap_change *read)
{
    const char *line = parser->line, *at = size_before(line, parenthesis);
    struct heap_change heap;
    if (at - line > 2 && starts_with(at - 2, "->")) {
        at = size_before(line, at - 2);
        scan_heap_change(&at, read);
    } else if (at > line && at[-1] == ' ' && scan_size(&at, &heap.before_bytes) &&
               scan_text(&at, "(") && scan_size(&at, &heap.capacity_bytes)) {
        heap.after_bytes = heap.before_bytes;
        *read = heap;
    }
}

static void read_parenthesis(struct parser *parser, const char *at)
{
    struct legacy_entry *entry = &parser->entry;
    if (starts_with(at, "(promotion failed)")) {
        collection_of(parser)->failures |= GC_PROMOTION_FAILED;
    } else if (starts_with(at, "(concurrent mode failure)")) {
        collection_of(parser)->failures |= GC_CONCURRENT_MODE_FAILED;
    } else if (starts_with(at, "(to-space ")) {
        collection_of(parser)->failures |= GC_EVACUATION_FAILED;
    } else if (!entry->depth) {
        read_heap(parser, at, &entry->heap);
    } else if (entry->awaits_young) {
        read_heap(parser, at, &entry->young);
        entry->awaits_young = entry->young.after_bytes == GC_UNKNOWN;
    }
}

/* At the bracket of ", SECONDS secs]". */
static bool read_seconds(const char *line, const char *bracket, int64_t *duration_ns)
{
    if (bracket - line < 5 || !starts_with(bracket - 5, " secs"))
        return false;
    const char *end = bracket - 5, *earliest = earliest_figure(line, end);
    const char *at = scan_last_of(earliest, ' ', (size_t)(end - earliest));
    return at && scan_text(&at, " ") && scan_decimal(&at, NS_PER_SECOND, duration_ns) && at == end;
}

static void close_entry(struct parser *parser, int64_t duration_ns)
{
    struct legacy_entry *entry = &parser->entry;
    struct gclog_collection *collection = collection_of(parser);
    int64_t own_ns = duration_ns - (entry->enclosed_ns <= duration_ns ? entry->enclosed_ns : 0);
    parser_add_pause(parser, collection,
                     (struct gc_pause){entry->pause_name, entry->start, own_ns});
    parser_add_heap(collection, &entry->heap);
    derive_promotion(collection, entry->young);
    collection->end = gc_time_plus(entry->start, duration_ns);
    parser->untimed_pause_ns = duration_ns;

    bool has_heap = entry->heap.after_bytes != GC_UNKNOWN;
    bool remark = entry->pause_name == pause_remark;
    if (has_heap)
        meter_observe(parser, collection->end, &entry->heap);
    /* CMS sweeps after its remark, and only the detailed log says for how long. */
    if (remark && entry->slot != SLOT_CYCLE)
        parser->meter.chained = false;
    /* A full collection aborts G1's cycle, whose own last line may go to the next file. */
    if (collection->kind == GC_FULL)
        parser->slots[SLOT_CYCLE].collection.ended = true;
    collection->ended = !(remark && entry->slot == SLOT_CYCLE);
    parser->in_g1_details = entry->slot == SLOT_OUTER && !has_heap;
    if (collection->ended && !parser->in_g1_details)
        parser_close(parser, entry->slot);

    entry->open = false;
    if (parser->enclosing.open) {
        *entry = parser->enclosing;
        entry->enclosed_ns = duration_ns;
        parser->enclosing.open = false;
    }
}

/* Addresses come as "[0x…, 0x…)", a syslog prefix has "[PID]", and CMS's statistics have
 * "[4 iterations, 2 waits, 900 cards)]". None of them nests. */
static const char *skip_nameless_bracket(const char *bracket)
{
    const char *stop = bracket + 1 + strcspn(bracket + 1, "[])");
    if (starts_with(stop, ")]"))
        stop++;
    return *stop == ']' ? stop + 1 : stop;
}

/* A class histogram, which can be printed inside an entry, spells arrays "[B" and "[Lpkg.Name;". */
static bool is_array_class(const char *bracket)
{
    if (bracket[1] == 'L')
        return bracket[1 + strcspn(bracket + 1, "[] ;")] == ';';
    return bracket[2] == '\0' || bracket[2] == ' ';
}

static const char *read_opening(struct parser *parser, const char *bracket, bool *certain)
{
    char first = bracket[1];
    if (((first == 'I' || first == 'F' || is_digit(first)) && !parser->entry.open &&
         graal_read(parser, bracket)) ||
        (first == ' ' && safepoints_read_row(parser, bracket))) {
        *certain = true;
        return parser->line + parser->line_length;
    }
    const char *rest = read_entry_start(parser, bracket);
    if (rest) {
        *certain = true;
        return rest;
    }
    if (!is_letter(bracket[1]) && !starts_with(bracket, "[1 CMS"))
        return parser->entry.open ? skip_nameless_bracket(bracket) : bracket + 1;
    *certain |= read_other_bracket(parser, bracket);
    parser->entry.depth += parser->entry.open && !is_array_class(bracket);
    return bracket + 1;
}

/* Text that a flag or another thread wrote inside an entry can leave a bracket open. Only the
 * entry's own end has the times after it. */
static bool ends_entry(const struct legacy_entry *entry, const char *bracket)
{
    return !entry->depth || starts_with(bracket, "] [Times: ");
}

/* The end of an entry that is not open has a pause that nothing can be made of. */
static bool is_orphaned_end(const char *text)
{
    const char *at = strchr(text, '>');
    while (at && (at - text < 2 || !starts_with(at - 2, "K->")))
        at = strchr(at + 1, '>');
    for (; at; at = strchr(at + 1, ']')) {
        if (at - text >= 5 && starts_with(at - 5, " secs]"))
            return !strstr(text, "[GC concurrent-");
    }
    return false;
}

/* Most of a log of G1 is such lines, which only a long pause makes worth reading. */
static bool is_g1_detail(struct parser *parser)
{
    const char *at = parser->line;
    if (!parser->in_g1_details || parser->untimed_pause_ns >= LONG_G1_PAUSE_NS || *at != ' ' ||
        parser->line[parser->line_length - 1] != ']')
        return false;
    scan_spaces(&at);
    return *at == '[' && !starts_with(at, "[Eden") && !starts_with(at, "[Times") &&
           !starts_with(at, "[Full") && !starts_with(at, "[GC pause") && !strchr(at + 1, '[');
}

bool legacy_read(struct parser *parser)
{
    struct legacy_entry *entry = &parser->entry;
    bool certain = entry->open;
    if (!certain && is_g1_detail(parser))
        return true;
    const char *at = parser->line, *outside = at; /* what follows the last entry that ended */
    while ((at = !entry->open ? strchr(at, '[') : strpbrk(at, entry->depth > 1 ? "[]" : "[]("))) {
        int64_t duration_ns;
        if (*at == '[') {
            at = read_opening(parser, at, &certain);
            outside = *at ? outside : at;
            continue;
        }
        if (*at == '(') {
            read_parenthesis(parser, at);
        } else if (ends_entry(entry, at) && read_seconds(parser->line, at, &duration_ns)) {
            close_entry(parser, duration_ns);
            outside = at;
        } else if (entry->depth) {
            entry->depth--;
        }
        at++;
    }
    if (!entry->open && !parser->in_g1_details && is_orphaned_end(outside)) {
        if (!parser->facts.format)
            parser->facts.format = "legacy";
        parser_not_understood(parser, "it ends an entry whose start is missing");
        return true;
    }
    certain |= parser->in_g1_details && strchr(parser->line, '[');
    /* Another thread can write this into any line. */
    if (certain && parser->line_length > strlen(STOPPED_PREFIX) &&
        starts_with(parser->line + parser->line_length - strlen("seconds"), "seconds") &&
        (at = strstr(parser->line, STOPPED_PREFIX)))
        safepoints_read_total(parser, at + strlen(STOPPED_PREFIX));
    return certain;
}
