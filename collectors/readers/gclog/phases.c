#include "collectors/readers/gclog/phases.h"

#include "base/memory.h"

enum trait {
    PAUSE = 1 << 0,         /* the program is stopped */
    ALONE = 1 << 1,         /* the phase is a whole collection */
    BEGINS = 1 << 2,        /* a cycle's first phase */
    ENDS = 1 << 3,          /* its end is the cycle's last line */
    NEARLY_ENDS = 1 << 4,   /* the cycle's work is done, though lines may follow */
    CAUSED = 1 << 5,        /* one of its remarks is the cause */
    SWEEPS = 1 << 6,        /* it frees memory without saying how much */
    ENDS_SILENTLY = 1 << 7, /* its cycle can stop with no line to say so */
    TRIGGERED = 1 << 8,     /* a Trigger line before it gives the cause */
    SPANS_CYCLE = 1 << 9,   /* its heap figures are from the cycle's start and end */
    SHENANDOAH = ENDS_SILENTLY | TRIGGERED,
    Z_CYCLE = BEGINS | ENDS | CAUSED | SPANS_CYCLE,
};

struct phase_type {
    struct span name;
    enum gclog_kind kind;
    unsigned traits;
    const char *gc; /* if only one logs it */
};

static const struct phase_type types[] = {
    {SPAN("Pause Young"), GCLOG_YOUNG, PAUSE | ALONE | CAUSED, NULL},
    {SPAN("Pause Full"), GCLOG_FULL, PAUSE | ALONE | CAUSED | TRIGGERED, NULL},
    {SPAN("Pause Remark"), GCLOG_CONCURRENT, PAUSE, NULL},

    {SPAN("Pause Mixed"), GCLOG_MIXED, PAUSE | ALONE | CAUSED, "g1"},
    {SPAN("Pause Cleanup"), GCLOG_CONCURRENT, PAUSE, "g1"},
    {SPAN("Concurrent Cycle"), GCLOG_CONCURRENT, BEGINS | ENDS, "g1"},
    {SPAN("Concurrent Mark Cycle"), GCLOG_CONCURRENT, BEGINS | ENDS, "g1"},
    {SPAN("Concurrent Undo Cycle"), GCLOG_CONCURRENT, BEGINS | ENDS, "g1"},

    {SPAN("Pause Initial Mark"), GCLOG_CONCURRENT, PAUSE | BEGINS | ENDS_SILENTLY, "cms"},
    {SPAN("Concurrent Sweep"), GCLOG_CONCURRENT, SWEEPS | ENDS_SILENTLY, "cms"},
    {SPAN("Concurrent Reset"), GCLOG_CONCURRENT, ENDS | ENDS_SILENTLY, "cms"},

    {SPAN("Pause Mark Start"), GCLOG_CONCURRENT, PAUSE, "z"},
    {SPAN("Pause Mark End"), GCLOG_CONCURRENT, PAUSE, "z"},
    {SPAN("Pause Relocate Start"), GCLOG_CONCURRENT, PAUSE, "z"},
    {SPAN("Garbage Collection"), GCLOG_CONCURRENT, Z_CYCLE, "z"},
    {SPAN("Minor Collection"), GCLOG_MINOR, Z_CYCLE, "z"},
    {SPAN("Major Collection"), GCLOG_MAJOR, Z_CYCLE, "z"},

    {SPAN("Concurrent reset"), GCLOG_CONCURRENT, SHENANDOAH | BEGINS, "shenandoah"},
    {SPAN("Concurrent marking"), GCLOG_CONCURRENT, SHENANDOAH, "shenandoah"},
    {SPAN("Concurrent cleanup"), GCLOG_CONCURRENT, SHENANDOAH, "shenandoah"},
    {SPAN("Concurrent Final Roots"), GCLOG_CONCURRENT, SHENANDOAH | NEARLY_ENDS, "shenandoah"},
    {SPAN("Coalescing and filling"), GCLOG_CONCURRENT, SHENANDOAH, "shenandoah"},
    {SPAN("Pause Init Mark"), GCLOG_CONCURRENT, SHENANDOAH | PAUSE | BEGINS, "shenandoah"},
    {SPAN("Pause Final Mark"), GCLOG_CONCURRENT, SHENANDOAH | PAUSE, "shenandoah"},
    {SPAN("Pause Init Update Refs"), GCLOG_CONCURRENT, SHENANDOAH | PAUSE, "shenandoah"},
    {SPAN("Pause Final Update Refs"), GCLOG_CONCURRENT, SHENANDOAH | PAUSE | NEARLY_ENDS,
     "shenandoah"},
    {SPAN("Pause Final Roots"), GCLOG_CONCURRENT, SHENANDOAH | PAUSE | NEARLY_ENDS, "shenandoah"},
    {SPAN("Pause Final Evac"), GCLOG_CONCURRENT, SHENANDOAH | PAUSE | NEARLY_ENDS, "shenandoah"},
    {SPAN("Pause Degenerated GC"), GCLOG_DEGENERATED, PAUSE | ALONE | TRIGGERED, "shenandoah"},
};

/* On JDK 9 and 10, G1 gives this name, with a cause, to a young collection. */
static const struct phase_type g1_initial_mark = {SPAN("Pause Initial Mark"), GCLOG_YOUNG,
                                                  PAUSE | ALONE | CAUSED, "g1"};

static const struct span remarks_that_are_no_cause[] = {
    SPAN("Normal"),         SPAN("Prepare Mixed"), SPAN("Concurrent Start"),
    SPAN("Concurrent End"), SPAN("Global"),
};

struct phase {
    const struct phase_type *type;
    enum gclog_kind kind;
    struct span cause;
    struct heap_change heap;
    int64_t duration_ns;
    bool generational, finished, damaged;
};

const struct phase_type *phases_scan_name(const char **at)
{
    const char *text = *at;
    if (!is_letter(*text))
        return NULL;
    const char *end = text + strcspn(text, "0123456789([,\";\t");
    while (end[-1] == ' ')
        end--;
    struct span name = {text, (size_t)(end - text)};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (!span_equals(types[i].name, name))
            continue;
        *at = end;
        return span_equals(name, g1_initial_mark.name) && starts_with(end, " (") ? &g1_initial_mark
                                                                                 : &types[i];
    }
    return NULL;
}

static bool could_be_cause(struct span remark)
{
    for (size_t i = 0; i < COUNT_OF(remarks_that_are_no_cause); i++) {
        if (span_equals(remarks_that_are_no_cause[i], remark))
            return false;
    }
    return !is_digit(remark.text[0]);
}

static void read_remark(struct span remark, struct phase *phase)
{
    if (span_is(remark, "Mixed"))
        phase->kind = GCLOG_MIXED;
    else if (span_is(remark, "Young") || span_is(remark, "Old"))
        phase->generational = true;
    else if (!phase->cause.length && (phase->type->traits & CAUSED) && could_be_cause(remark))
        phase->cause = remark;
}

static struct phase read_phase(const struct phase_type *type, const char *at)
{
    struct phase phase = {
        .type = type, .kind = type->kind, .heap = NO_HEAP_CHANGE, .duration_ns = GCLOG_UNKNOWN};
    struct span remark;
    for (;;) {
        while (*at == ' ' || *at == ',')
            at++;
        if (scan_parentheses(&at, &remark))
            read_remark(remark, &phase);
        else if (phase.heap.after_bytes != GCLOG_UNKNOWN || !scan_heap_change(&at, &phase.heap))
            break;
    }
    bool has_heap = phase.heap.after_bytes != GCLOG_UNKNOWN;
    phase.finished = scan_duration(&at, &phase.duration_ns) ||
                     ((type->traits & SPANS_CYCLE) && (has_heap || scan_text(&at, "Aborted")));
    phase.damaged = !phase.finished && (has_heap || is_digit(*at) || *at == '(');
    return phase;
}

static enum slot_name slot_of(const struct phase *phase)
{
    if (phase->type->traits & ALONE)
        return phase->kind == GCLOG_YOUNG || phase->kind == GCLOG_MIXED ? SLOT_OUTER : SLOT_INNER;
    return phase->kind == GCLOG_MINOR ? SLOT_MINOR : SLOT_CYCLE;
}

static void take_trigger(struct parser *parser, struct gclog_collection *collection,
                         const struct phase *phase, bool first_of_file)
{
    bool own = !parser->trigger[0] || strcmp(parser->trigger, SHENANDOAH_OWN_CAUSE) == 0;
    if (parser->trigger[0] && !phase->cause.length) {
        parser_set_cause(parser, collection,
                         (struct span){parser->trigger, strlen(parser->trigger)},
                         &parser->trigger_line);
    } else if (!(phase->type->traits & ALONE) && !first_of_file &&
               (parser->triggers_seen || phase->generational)) {
        /* The generational mode logs triggers from another thread, sometimes a cycle early. */
        parser_set_cause(parser, collection, (struct span)SPAN(SHENANDOAH_OWN_CAUSE), NULL);
    }
    collection->awaits_trigger = !collection->cause[0] && phase->generational &&
                                 (phase->type->traits & BEGINS) && !(phase->type->traits & ALONE);
    collection->began |= !own || !first_of_file;
    collection->at_file_start |= own && first_of_file && parser->facts.jvm.generational;
    parser->trigger[0] = '\0';
}

/* Ids only grow within one JVM, but a young collection can end after the full one inside it. */
static void check_for_restart(struct parser *parser, int64_t id)
{
    if (id <= parser->last_young_id)
        parser_start_jvm(parser);
    parser->last_young_id = id;
}

static void check_for_skip(struct parser *parser, const struct gclog_collection *collection)
{
    int64_t skipped = collection->id - parser->last_id - 1;
    if (skipped < 0)
        return;
    if (skipped > GCLOG_HARMLESS_SKIP && parser->last_id_current) {
        struct gclog_facts *facts = &parser->facts;
        if (!facts->ids_skipped)
            facts->first_line_after_skip = parser->line_number;
        if (__builtin_add_overflow(facts->ids_skipped, skipped, &facts->ids_skipped))
            facts->ids_skipped = INT64_MAX;
        parser->meter.chained = false;
    }
    parser->last_id = collection->id;
    parser->last_id_current = !collection->at_file_start || collection->kind < GCLOG_CONCURRENT;
}

static struct gclog_collection *begin(struct parser *parser, const struct phase *phase, int64_t id,
                                      enum slot_name slot)
{
    unsigned traits = phase->type->traits;
    struct slot *cycle = &parser->slots[SLOT_CYCLE];
    if (slot == SLOT_OUTER && id != GCLOG_UNKNOWN)
        check_for_restart(parser, id);
    bool first = !parser->jvm_start_seen && !parser->slots[slot].used;
    if (traits & ALONE)
        first &= !parser->slots[SLOT_OUTER].used;
    if (traits & TRIGGERED && (!(traits & ALONE) || !phase->cause.length)) {
        first &= !cycle->used && !parser->slots[SLOT_INNER].used;
        cycle->collection.ended |= cycle->ends_silently;
        parser_close(parser, SLOT_CYCLE);
    }

    struct gclog_collection *collection = parser_open(parser, slot, id, phase->kind);
    bool is_first_line = (traits & (ALONE | BEGINS)) && !phase->finished;
    collection->began = is_first_line || ((traits & BEGINS) && !(traits & ENDS)) || !first;
    collection->at_file_start = first && (!is_first_line || (traits & TRIGGERED));
    if (phase->duration_ns != GCLOG_UNKNOWN)
        collection->start = gclog_time_plus(parser->now, -phase->duration_ns);
    if (traits & TRIGGERED)
        take_trigger(parser, collection, phase, first);
    check_for_skip(parser, collection);
    return collection;
}

static bool continues(const struct slot *slot, const struct phase *phase, int64_t id)
{
    if (!slot->open || slot->collection.id != id)
        return false;
    /* JDK 8's Shenandoah has no ids. */
    return id != GCLOG_UNKNOWN || !(phase->type->traits & BEGINS) || !slot->collection.pause_count;
}

/* When promotion fails, Serial and CMS run a full collection inside the young one's pause and log
 * both. Taking the inner pause out of the outer counts that time once, as JFR does. */
static void finish_alone(struct parser *parser, struct gclog_collection *collection,
                         const struct phase *phase)
{
    collection->began = true;
    collection->start = gclog_time_plus(parser->now, -phase->duration_ns);
    if (phase->kind == GCLOG_YOUNG && parser->full_id == collection->id + 1 &&
        parser->full_ns <= phase->duration_ns)
        collection->pauses[0].duration_ns -= parser->full_ns;
    else
        meter_observe(parser, parser->now, phase->heap);
    /* It also takes over from a cycle of CMS, which then logs no more. */
    if (phase->kind == GCLOG_FULL && parser->slots[SLOT_CYCLE].ends_silently)
        parser->slots[SLOT_CYCLE].collection.ended = true;
    parser->full_id = phase->kind == GCLOG_FULL ? collection->id : GCLOG_UNKNOWN;
    parser->full_ns = phase->duration_ns;
}

static void finish(struct parser *parser, enum slot_name slot, const struct phase *phase)
{
    struct gclog_collection *collection = &parser->slots[slot].collection;
    unsigned traits = phase->type->traits;
    bool has_heap = phase->heap.after_bytes != GCLOG_UNKNOWN;
    parser_add_heap(collection, phase->heap);
    if (traits & PAUSE) {
        struct gclog_time start = gclog_time_plus(parser->now, -phase->duration_ns);
        int64_t own_ns = phase->duration_ns;
        if (slot == SLOT_CYCLE && parser->scavenge_ns <= own_ns)
            own_ns -= parser->scavenge_ns;
        parser_add_pause(parser, collection,
                         (struct gclog_pause){phase->type->name.text, start, own_ns});
        parser->scavenge_ns = span_is(phase->cause, "CMS Final Remark") ? own_ns : 0;
    }
    if (traits & ALONE) {
        finish_alone(parser, collection, phase);
    } else if (has_heap && (traits & SPANS_CYCLE)) {
        if (phase->kind == GCLOG_CONCURRENT)
            meter_observe_cycle(parser, parser->now, phase->heap.after_bytes);
        parser->facts.pauses_unlogged |= !collection->pause_count && !collection->at_file_start;
    } else if (has_heap) {
        /* Growth during one of Shenandoah's concurrent phases is allocation too. */
        struct heap_change heap = phase->heap;
        if (!(traits & PAUSE) && heap.after_bytes > heap.before_bytes)
            heap.before_bytes = heap.after_bytes;
        meter_observe(parser, parser->now, heap);
    }
    collection->ended |= (traits & (ALONE | ENDS | NEARLY_ENDS)) != 0;
    if (traits & (ALONE | ENDS))
        parser_close(parser, slot);
}

void phases_read(struct parser *parser, const struct phase_type *type, int64_t id, char generation,
                 const char *rest)
{
    struct phase phase = read_phase(type, rest);
    if (generation)
        phase.kind = generation == 'y' ? GCLOG_MINOR : GCLOG_MAJOR;
    if (phase.damaged)
        parser_not_understood(parser, WHY_DAMAGED);
    if (type->gc)
        parser_infer_gc(parser, type->gc);
    parser->facts.jvm.generational |=
        phase.generational || phase.kind == GCLOG_MINOR || phase.kind == GCLOG_MAJOR;
    if (type->traits & (SWEEPS | BEGINS))
        meter_set_blind(parser, (type->traits & SWEEPS) && !phase.finished);

    enum slot_name name = slot_of(&phase);
    struct slot *slot = &parser->slots[name];
    struct gclog_collection *collection =
        continues(slot, &phase, id) ? &slot->collection : begin(parser, &phase, id, name);
    slot->ends_silently |= (type->traits & ENDS_SILENTLY) != 0;
    collection->end = parser->now;
    parser_set_cause(parser, collection, phase.cause, NULL);
    if (phase.finished)
        finish(parser, name, &phase);
}
