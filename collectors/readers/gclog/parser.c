#include "collectors/readers/gclog/parser.h"

void parser_init(struct parser *parser, struct gclog_listener listener)
{
    parser->listener = listener;
    parser->now = GCLOG_NO_TIME;
    parser->last_id = parser->last_young_id = parser->full_id = GCLOG_UNKNOWN;
    parser->young_used_bytes = GCLOG_UNKNOWN;
    parser->facts.jvm = GCLOG_UNKNOWN_JVM;
}

void parser_quote(const struct parser *parser, struct gclog_quote *quote)
{
    quote->number = parser->line_number;
    span_copy((struct span){parser->line, parser->line_length}, quote->text, sizeof quote->text);
}

static void not_understood_at(struct parser *parser, const struct gclog_quote *line,
                              const char *why)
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
    not_understood_at(parser, &line, why);
}

void parser_entry_unfinished(struct parser *parser)
{
    not_understood_at(parser, &parser->entry.line, "the entry that it starts has no end");
}

void parser_infer_gc(struct parser *parser, const char *gc)
{
    if (!parser->facts.jvm.gc)
        parser->facts.jvm.gc = gc;
}

void parser_close(struct parser *parser, enum slot_name name)
{
    struct slot *slot = &parser->slots[name];
    if (!slot->open)
        return;
    slot->open = false;
    if (parser->listener.collection)
        parser->listener.collection(parser->listener.context, &slot->collection);
}

struct gclog_collection *parser_open(struct parser *parser, enum slot_name name, int64_t id,
                                     enum gclog_kind kind)
{
    struct slot *slot = &parser->slots[name];
    struct gclog_collection *collection = &slot->collection;
    collection->ended |= slot->ends_silently;
    parser_close(parser, name);
    slot->open = slot->used = true;
    slot->ends_silently = false;

    /* Field by field, because clearing the pauses would take longer than reading the line. */
    collection->id = id;
    collection->kind = kind;
    collection->cause[0] = '\0';
    parser_quote(parser, &collection->line);
    collection->start = collection->end = parser->now;
    collection->heap_before_bytes = collection->heap_after_bytes = GCLOG_UNKNOWN;
    collection->heap_capacity_bytes = GCLOG_UNKNOWN;
    collection->began = collection->ended = false;
    collection->at_file_start = collection->at_file_end = false;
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

void parser_add_pause(struct parser *parser, struct gclog_collection *collection,
                      struct gclog_pause pause)
{
    if (collection->pause_count == GCLOG_PAUSE_LIMIT)
        parser_not_understood(parser, "its collection has more pauses than the limit");
    else
        collection->pauses[collection->pause_count++] = pause;
}

void parser_add_heap(struct gclog_collection *collection, struct heap_change heap)
{
    if (heap.after_bytes == GCLOG_UNKNOWN)
        return;
    if (collection->heap_before_bytes == GCLOG_UNKNOWN)
        collection->heap_before_bytes = heap.before_bytes;
    collection->heap_after_bytes = heap.after_bytes;
    collection->heap_capacity_bytes = heap.capacity_bytes;
}

static void close_all(struct parser *parser)
{
    if (parser->entry.open)
        parser_entry_unfinished(parser);
    parser->entry.open = parser->enclosing.open = parser->in_g1_details = false;
    for (enum slot_name slot = 0; slot < SLOT_COUNT; slot++)
        parser_close(parser, slot);
}

void parser_start_jvm(struct parser *parser)
{
    parser->facts.restarts += parser->last_id != GCLOG_UNKNOWN;
    close_all(parser);
    parser->jvm_start_seen = true;
    parser->last_id_current = false;
    parser->last_id = parser->last_young_id = parser->full_id = GCLOG_UNKNOWN;
    parser->trigger[0] = '\0';
    parser->meter = (struct meter){0};
}

static void note_leftover(struct parser *parser)
{
    struct gclog_leftover *leftover = &parser->facts.leftover;
    leftover->time = parser->now;
    if (parser->trigger[0]) {
        bool numbered = parser->last_id != GCLOG_UNKNOWN || parser->jvm_start_seen;
        leftover->present = true;
        leftover->id = numbered ? parser->last_id + 1 : GCLOG_UNKNOWN;
        memcpy(leftover->cause, parser->trigger, sizeof leftover->cause);
        leftover->line = parser->trigger_line;
    } else if (parser->full_id > 0) {
        leftover->present = true;
        leftover->id = parser->full_id - 1;
        leftover->enclosed_ns = parser->full_ns;
    }
}

void parser_finish(struct parser *parser)
{
    note_leftover(parser);
    for (enum slot_name slot = 0; slot < SLOT_COUNT; slot++)
        parser->slots[slot].collection.at_file_end = true;
    close_all(parser);
}
