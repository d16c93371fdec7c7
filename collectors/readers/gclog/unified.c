/* Reads the lines of unified logging (-Xlog, JDK 9 and later) that carry a collection's id. Most
 * are details that no record needs, so their decorators are not even read. */
#include "base/memory.h"
#include "collectors/readers/gclog/decorators.h"
#include "collectors/readers/gclog/phases.h"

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
    int64_t bytes = GCLOG_UNKNOWN;
    while (*at) {
        if (!scan_size(&at, &bytes))
            at += is_digit(*at) ? strspn(at, "0123456789") : 1;
    }
    return bytes;
}

/* Generational ZGC is metered by its young generation alone, where all allocation happens. The
 * whole heap's figures would count a promoted page's garbage twice, once in each generation. */
static void read_young_row(struct parser *parser, const char *mark, const char *at)
{
    if (scan_text(&at, "Used:")) {
        parser->young_used_bytes = last_size_in_row(at); /* its table follows the heap's */
    } else if (scan_text(&at, "Reclaimed:")) {
        meter_add_reclaimed(parser, last_size_in_row(at));
    } else if (scan_text(&at, "Promoted:")) {
        meter_add_reclaimed(parser, last_size_in_row(at));
        meter_observe_cycle(parser, decorators_time(parser->line, mark), parser->young_used_bytes);
        parser->young_used_bytes = GCLOG_UNKNOWN;
    }
}

static void read_detail(struct parser *parser, const char *at)
{
    if (scan_text(&at, "Reclaimed:"))
        meter_add_reclaimed(parser, last_size_in_row(at));
    else if (starts_with(at, "DefNew:"))
        parser_infer_gc(parser, "serial");
    else if (starts_with(at, "PSYoungGen:"))
        parser_infer_gc(parser, "parallel");
    else if (starts_with(at, "ParNew:"))
        parser_infer_gc(parser, "cms");
    else if (starts_with(at, "Cancelling "))
        notices_read_cancellation(parser, at);
}

static bool is_strange(const char *at, enum tags tags)
{
    if (starts_with(at, "Pause "))
        return !starts_with_any(at, parts_of_pauses, COUNT_OF(parts_of_pauses));
    return tags == TAGS_GC && !starts_with(at, "Cancelling ") &&
           !starts_with_any(at, known_asides, COUNT_OF(known_asides));
}

bool unified_read(struct parser *parser)
{
    int64_t id;
    const char *at, *mark = find_id(parser->line, &id, &at);
    if (!mark)
        return false;
    parser->facts.format = "unified";
    char generation = '\0';
    if ((at[0] == 'y' || at[0] == 'Y' || at[0] == 'O') && at[1] == ':') {
        generation = at[0];
        at += 2;
    }
    scan_spaces(&at);

    enum tags tags = decorators_tags(parser->line, mark);
    const struct phase_type *type = tags == TAGS_DETAIL ? NULL : phases_scan_name(&at);
    if (type) {
        parser->now = decorators_time(parser->line, mark);
        phases_read(parser, type, id, generation, at);
    } else if (tags != TAGS_DETAIL && is_strange(at, tags) &&
               !decorators_verbose(parser->line, mark)) {
        parser_not_understood(parser, WHY_UNKNOWN);
    } else if (!generation) {
        read_detail(parser, at);
    } else if (generation != 'O') {
        read_young_row(parser, mark, at);
    }
    return true;
}
