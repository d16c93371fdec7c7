/* Reads the lines of unified logging (-Xlog, JDK 9 and later) that carry a collection's id. Most
 * are details that no record needs, so their decorators are not even read. */
#include "base/memory.h"
#include "collectors/readers/gclog/decorators.h"
#include "collectors/readers/gclog/phases.h"

#define SHORTEST_MESSAGE 60
#define MESSAGE_BYTES 200

/* Under the bare gc tag, and with nothing that a record needs. */
static const char *const known_asides[] = {
    "Concurrent ",
    "To-space exhausted",
    "Cancel marking",
    "Cancelled",
    "Bootstrap cycle for old",
    "Preparation for old",
    "Failed to allocate",
    "Degenerated GC upg",
    "Relocation Stall",
    "Terminating old gc",
    "Coalescing and filling",
    "Promotion failed",
    "Allocation Stall",
    "Trigger",
    "Cannot finish degen",
    "Mark stack overflow",
    "Uncommitted",
    "Soft Max Heap Size",
    "Clearing All",
};

/* ZGC on JDK 11 times the parts of its pauses under these names, at debug level. */
static const char *const parts_of_pauses[] = {
    "Pause Roots", "Pause Weak Roots", "Pause Remap TLABS", "Pause Retire TLABS", "Pause Mark Try",
};

static bool starts_with_any(const char *text, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (starts_with(text, prefixes[i]))
            return true;
    }
    return false;
}

static const char *find_id(const char *line, int64_t *id, const char **after)
{
    /* glibc's strstr is several times slower than this. */
    for (const char *open = strchr(line, '('); open; open = strchr(open + 1, '(')) {
        *after = open + 1;
        if (open - line >= 2 && open[-1] == 'C' && open[-2] == 'G' && scan_integer(after, id) &&
            scan_text(after, ") "))
            return open - 2;
    }
    return NULL;
}

/* A row of ZGC's heap table, such as "-  -  0M (0%)  9M (8%)  -  -". */
static int64_t last_size_in_row(const char *at)
{
    int64_t bytes = GC_UNKNOWN;
    while (*at) {
        if (!scan_size(&at, &bytes))
            at += is_digit(*at) ? strspn(at, "0123456789") : 1;
    }
    return bytes;
}

static struct gc_spaces *spaces_of_cycle(struct parser *parser, char generation)
{
    return &parser->slots[generation == 'y' ? SLOT_MINOR : SLOT_CYCLE].collection.spaces;
}

/* Generational ZGC is metered by its young generation alone, where all allocation happens. The
 * whole heap's figures would count a promoted page's garbage twice, once in each generation. */
static void read_young_row(struct parser *parser, const char *mark, char generation, const char *at)
{
    if (scan_text(&at, "Used:")) {
        parser->young_used_bytes = last_size_in_row(at); /* its table follows the heap's */
    } else if (scan_text(&at, "Reclaimed:")) {
        meter_add_reclaimed(parser, last_size_in_row(at));
    } else if (generation == 'Y' && scan_text(&at, "Live:")) {
        parser->young_marked_bytes = last_size_in_row(at);
    } else if (scan_text(&at, "Promoted:")) {
        int64_t bytes = last_size_in_row(at);
        int64_t *promoted = &spaces_of_cycle(parser, generation)->promoted_bytes;
        if (bytes != GC_UNKNOWN && *promoted < INT64_MAX / 2)
            *promoted = bytes + (*promoted > 0 ? *promoted : 0);
        meter_add_reclaimed(parser, bytes);
        meter_observe_cycle(parser, decorators_time(parser->line, mark), parser->young_used_bytes);
        parser->young_used_bytes = GC_UNKNOWN;
    }
}

static void read_detail(struct parser *parser, int64_t id, char generation, const char *at)
{
    if (scan_text(&at, "Live:")) {
        int64_t bytes = last_size_in_row(at);
        if (bytes != GC_UNKNOWN && parser->young_marked_bytes != GC_UNKNOWN)
            spaces_of_cycle(parser, generation)->marked_bytes = bytes + parser->young_marked_bytes;
    } else if (!generation && scan_text(&at, "Reclaimed:")) {
        meter_add_reclaimed(parser, last_size_in_row(at));
    } else {
        details_read(parser, id, at);
    }
}

static bool is_strange(const char *at, enum tags tags)
{
    if (tags == TAGS_NONE && (strstr(at, "GC (") || strstr(at, "Collection (")) &&
        !starts_with(at, "Cancel") && parser_looks_like_collection(at))
        return true;
    if (starts_with(at, "Pause "))
        return !starts_with_any(at, parts_of_pauses, COUNT_OF(parts_of_pauses));
    return tags == TAGS_GC && !starts_with(at, "Cancelling ") &&
           !starts_with_any(at, known_asides, COUNT_OF(known_asides));
}

/* Returns what it left unread. */
static const char *read_message(struct parser *parser, int64_t id, const char *mark, const char *at)
{
    char generation = '\0';
    if ((at[0] == 'y' || at[0] == 'Y' || at[0] == 'O') && at[1] == ':') {
        generation = at[0];
        at += 2;
    }
    scan_spaces(&at);

    enum tags tags = decorators_tags(parser->line, mark);
    const struct phase_type *type = tags == TAGS_DETAIL ? NULL : phases_scan_name(&at);
    if (type) {
        struct gc_time time = decorators_time(parser->line, mark);
        if (time.uptime_ns == GC_UNKNOWN && time.epoch_ns == GC_UNKNOWN) {
            parser->steps_forward += id > parser->last_phase_id;
            parser->steps_back += id < parser->last_phase_id;
            parser->last_phase_id = id;
        }
        parser_set_now(parser, time);
        return phases_read(parser, type, id, generation, at);
    }
    if (tags != TAGS_DETAIL && is_strange(at, tags) && !decorators_verbose(parser->line, mark))
        parser_not_understood(parser, WHY_UNKNOWN);
    else if (generation && generation != 'O')
        read_young_row(parser, mark, generation, at);
    else if (tags != TAGS_PHASES)
        read_detail(parser, id, generation, at);
    if (tags == TAGS_PHASES || tags == TAGS_NONE)
        details_read_phase(parser, mark, at);
    return at;
}

bool unified_read(struct parser *parser)
{
    int64_t id;
    const char *at, *mark = find_id(parser->line, &id, &at);
    if (!mark)
        return false;
    parser->facts.format = "unified";
    at = read_message(parser, id, mark, at);
    /* Pasting can join lines. Each message is read from a copy, so that its work stays its own. */
    const char *line = parser->line, *end = line + parser->line_length;
    size_t length = parser->line_length;
    for (const char *from = at; end - from > SHORTEST_MESSAGE && (mark = find_id(from, &id, &at));
         from = at) {
        char piece[2 * MESSAGE_BYTES + 1];
        const char *start = mark - from > MESSAGE_BYTES ? mark - MESSAGE_BYTES : from;
        parser->line = piece;
        parser->line_length = strnlen(start, sizeof piece - 1);
        span_copy((struct span){start, parser->line_length}, piece, sizeof piece);
        read_message(parser, id, piece + (mark - start), piece + (at - start));
    }
    parser->line = line;
    parser->line_length = length;
    return true;
}
