#include "collectors/readers/gclog/parser.h"

void parser_init(struct parser *parser, struct gclog_listener listener)
{
    parser->listener = listener;
    parser->now = parser->last_stop = GC_NO_TIME;
    parser->last_id = parser->highest_id = parser->full_id = parser->failed_id = GC_UNKNOWN;
    parser->young_used_bytes = parser->humongous_regions = GC_UNKNOWN;
    parser->facts.jvm = GCLOG_UNKNOWN_JVM;
}

void parser_quote(const struct parser *parser, struct gclog_quote *quote)
{
    quote->file = parser->listener.file;
    quote->number = parser->line_number;
    span_copy((struct span){parser->line, parser->line_length}, quote->text, sizeof quote->text);
}

void parser_blame(struct parser *parser, const struct gclog_quote *line, const char *why)
{
    if (line->number == parser->last_not_understood)
        return;
    parser->last_not_understood = line->number;
    if (parser->facts.lines_not_understood++ == 0) {
        parser->facts.first_not_understood = *line;
        parser->facts.why_not_understood = why;
    }
}

void parser_not_understood(struct parser *parser, const char *why)
{
    struct gclog_quote line;
    parser_quote(parser, &line);
    parser_blame(parser, &line, why);
}

void parser_entry_unfinished(struct parser *parser)
{
    parser_blame(parser, &parser->entry.line, "the entry that it starts has no end");
}

static void look_at(struct parser *parser, const struct log_line *line)
{
    parser->line = line->text;
    parser->line_length = line->length;
    parser->line_number = line->number;
}

void parser_refuse(struct parser *parser, const struct log_line *line, const char *why)
{
    look_at(parser, line);
    parser->facts.gc_lines++;
    parser_not_understood(parser, why);
}

bool parser_looks_like_collection(const char *line)
{
    bool has_change = false;
    for (const char *at = line; !has_change && (at = strchr(at, '-')); at++) {
        const char *after = at + 1;
        has_change = (scan_text(&after, ">") || scan_text(&after, "&gt;")) && is_digit(*after) &&
                     at - line >= 2 &&
                     (at[-1] == ')' || (is_digit(at[-2]) && strchr("KMG", at[-1])));
    }
    return has_change && (strstr(line, " secs]") ||
                          ((strstr(line, "GC") || strstr(line, "Pause ")) && strstr(line, "ms")));
}

bool parser_read(struct parser *parser, const struct log_line *line)
{
    look_at(parser, line);
    bool known = (parser->awaits_graal_time && graal_read_time(parser)) ||
                 (parser->is_openj9 && openj9_read(parser)) || unified_read(parser) ||
                 legacy_read(parser) || notices_read(parser) || openj9_read(parser);
    if (!known && parser_looks_like_collection(line->text)) {
        parser_not_understood(parser, WHY_UNKNOWN_FORM);
        known = true;
    }
    parser->facts.gc_lines += known;
    return known;
}

void parser_tell(struct parser *parser, struct gc_sign *sign)
{
    sign->line = (struct gc_line){parser->listener.file, parser->line, parser->line_number};
    if (parser->listener.sign)
        parser->listener.sign(parser->listener.context, sign);
}

void parser_infer_gc(struct parser *parser, const char *gc)
{
    if (!parser->facts.jvm.gc)
        parser->facts.jvm.gc = gc;
}

static void hand_over(struct parser *parser, const struct gclog_collection *collection)
{
    if (parser->listener.collection)
        parser->listener.collection(parser->listener.context, collection);
}

static void release_oldest(struct parser *parser)
{
    hand_over(parser, &parser->closed[parser->oldest_closed].collection);
    parser->oldest_closed = (parser->oldest_closed + 1) % CLOSED_LIMIT;
    parser->closed_count--;
}

static void release_closed(struct parser *parser)
{
    while (parser->closed_count)
        release_oldest(parser);
}

struct slot *parser_find_closed(struct parser *parser, enum slot_name name, int64_t id)
{
    for (size_t i = parser->closed_count; id <= parser->highest_id && i-- > 0;) {
        struct slot *slot = &parser->closed[(parser->oldest_closed + i) % CLOSED_LIMIT];
        if (slot->collection.id == id && slot->name == name)
            return slot;
    }
    return NULL;
}

void parser_close(struct parser *parser, enum slot_name name)
{
    struct slot *slot = &parser->slots[name];
    if (!slot->open)
        return;
    slot->open = false;
    if (!parser->awaits_late_lines || parser->highest_id == GC_UNKNOWN) {
        hand_over(parser, &slot->collection);
        return;
    }
    if (parser->closed_count == CLOSED_LIMIT)
        release_oldest(parser);
    memcpy(&parser->closed[(parser->oldest_closed + parser->closed_count++) % CLOSED_LIMIT], slot,
           offsetof(struct slot, collection.pauses) +
               slot->collection.pause_count * sizeof(struct gc_pause));
}

struct gclog_collection *parser_open(struct parser *parser, enum slot_name name, int64_t id,
                                     enum gc_kind kind)
{
    struct slot *slot = &parser->slots[name];
    struct gclog_collection *collection = &slot->collection;
    collection->ended |= slot->ends_silently;
    parser_close(parser, name);
    slot->name = name;
    slot->open = slot->used = true;
    slot->ends_silently = false;

    /* Field by field, because clearing the pauses would take longer than reading the line. */
    collection->id = id;
    collection->piece = parser->pieces;
    collection->kind = kind;
    collection->cause[0] = '\0';
    parser_quote(parser, &collection->line);
    collection->start = collection->end = parser->now;
    collection->heap_before_bytes = collection->heap_after_bytes = GC_UNKNOWN;
    collection->heap_capacity_bytes = GC_UNKNOWN;
    collection->spaces = GC_NO_SPACES;
    collection->failures = 0;
    collection->began = collection->ended = collection->frees_concurrently = false;
    collection->at_file_start = collection->at_file_end = collection->awaits_trigger = false;
    collection->pause_count = 0;
    return collection;
}

void parser_set_cause(struct parser *parser, struct gclog_collection *collection, struct span cause,
                      const struct gclog_quote *line)
{
    if (collection->cause[0] || !cause.length)
        return;
    span_copy(cause, collection->cause, sizeof collection->cause);
    if (line)
        collection->line = *line;
    else if (collection->line.number != parser->line_number)
        parser_quote(parser, &collection->line);
    if (starts_with(collection->cause, "G1 "))
        parser_infer_gc(parser, "g1");
    if (parser->listener.cause)
        parser->listener.cause(parser->listener.context, collection->cause, false,
                               &collection->line);
}

void parser_add_heap(struct gclog_collection *collection, const struct heap_change *heap)
{
    if (heap->after_bytes == GC_UNKNOWN)
        return;
    if (collection->heap_before_bytes == GC_UNKNOWN)
        collection->heap_before_bytes = heap->before_bytes;
    collection->heap_after_bytes = heap->after_bytes;
    collection->heap_capacity_bytes = heap->capacity_bytes;
}

static void close_all(struct parser *parser)
{
    if (parser->entry.open)
        parser_entry_unfinished(parser);
    parser->entry.open = parser->enclosing.open = parser->in_g1_details = false;
    for (enum slot_name slot = 0; slot < SLOT_COUNT; slot++)
        parser_close(parser, slot);
}

void parser_pass_seam(struct parser *parser, bool may_start_midway)
{
    for (enum slot_name name = 0; name < SLOT_COUNT; name++) {
        parser->slots[name].collection.at_file_end |= parser->slots[name].open;
        parser->slots[name].used &= !may_start_midway;
    }
    close_all(parser);
    parser->pieces++;
    parser->jvm_start_seen &= !may_start_midway;
    parser->last_id = parser->full_id = parser->humongous_regions = GC_UNKNOWN;
    parser->last_id_current = false;
    parser->meter = (struct meter){0};
}

void parser_restart(struct parser *parser)
{
    release_closed(parser);
    parser->facts.restarts++;
    parser->highest_id = GC_UNKNOWN;
    parser->run_has_start = parser->start_came_late;
    parser->start_came_late = false;
    ids_drain(&parser->begun, &parser->gaps);
    ids_drain(&parser->finished, &(struct id_gaps){0});
    parser->meter.chained = false;
}

/* Files that were joined in the wrong order have the JVM's first line in the middle. */
void parser_start_jvm(struct parser *parser)
{
    bool has_collections = parser->begun.count > 0;
    if (has_collections)
        parser_pass_seam(parser, false);
    close_all(parser);
    if (has_collections && parser->run_has_start)
        parser_restart(parser);
    else
        parser->start_came_late = has_collections;
    parser->jvm_start_seen = parser->run_has_start = true;
    parser->trigger[0] = '\0';
}

static void note_leftover(struct parser *parser)
{
    struct gclog_leftover *leftover = &parser->facts.leftover;
    leftover->time = parser->now;
    if (parser->trigger[0]) {
        bool numbered = parser->last_id != GC_UNKNOWN || parser->jvm_start_seen;
        leftover->present = true;
        leftover->id = numbered ? parser->last_id + 1 : GC_UNKNOWN;
        memcpy(leftover->cause, parser->trigger, sizeof leftover->cause);
        leftover->line = parser->trigger_line;
    } else if (parser->full_id > 0) {
        leftover->present = true;
        leftover->id = parser->full_id - 1;
        leftover->enclosed_ns = parser->full_ns;
    }
}

void parser_finish(struct parser *parser, const struct lines *lines)
{
    struct gclog_facts *facts = &parser->facts;
    note_leftover(parser);
    openj9_abandon(parser);
    for (enum slot_name slot = 0; slot < SLOT_COUNT; slot++)
        parser->slots[slot].collection.at_file_end = !parser->is_openj9;
    close_all(parser);
    release_closed(parser);
    ids_drain(&parser->begun, &parser->gaps);
    facts->ids_skipped = parser->gaps.ids;
    facts->first_line_after_skip = parser->gaps.first_line_after;
    facts->restarts += parser->start_came_late && facts->ids_skipped;
    if (lines) {
        facts->lines_too_long = lines->too_long_count;
        facts->first_line_too_long = lines->first_too_long;
    }
}
