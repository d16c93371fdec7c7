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
    enum gc_kind kind;
    unsigned traits;
    const char *gc; /* if only one logs it */
};

static const struct phase_type types[] = {
    {SPAN("Pause Young"), GC_YOUNG, PAUSE | ALONE | CAUSED, NULL},
    {SPAN("Pause Full"), GC_FULL, PAUSE | ALONE | CAUSED | TRIGGERED, NULL},
    {SPAN("Pause Remark"), GC_CONCURRENT, PAUSE, NULL},

    {SPAN("Pause Mixed"), GC_MIXED, PAUSE | ALONE | CAUSED, "g1"},
    {SPAN("Pause Cleanup"), GC_CONCURRENT, PAUSE, "g1"},
    {SPAN("Concurrent Cycle"), GC_CONCURRENT, BEGINS | ENDS, "g1"},
    {SPAN("Concurrent Mark Cycle"), GC_CONCURRENT, BEGINS | ENDS, "g1"},
    {SPAN("Concurrent Undo Cycle"), GC_CONCURRENT, BEGINS | ENDS, "g1"},

    {SPAN("Pause Initial Mark"), GC_CONCURRENT, PAUSE | BEGINS | ENDS_SILENTLY, "cms"},
    {SPAN("Concurrent Sweep"), GC_CONCURRENT, SWEEPS | ENDS_SILENTLY, "cms"},
    {SPAN("Concurrent Reset"), GC_CONCURRENT, ENDS | ENDS_SILENTLY, "cms"},

    {SPAN("Pause Mark Start"), GC_CONCURRENT, PAUSE, "z"},
    {SPAN("Pause Mark End"), GC_CONCURRENT, PAUSE, "z"},
    {SPAN("Pause Relocate Start"), GC_CONCURRENT, PAUSE, "z"},
    {SPAN("Garbage Collection"), GC_CONCURRENT, Z_CYCLE, "z"},
    {SPAN("Minor Collection"), GC_MINOR, Z_CYCLE, "z"},
    {SPAN("Major Collection"), GC_MAJOR, Z_CYCLE, "z"},

    {SPAN("Pause Incremental GC"), GC_YOUNG, PAUSE | ALONE | CAUSED, "native-image"},
    {SPAN("Pause Full GC"), GC_FULL, PAUSE | ALONE | CAUSED, "native-image"},
    {SPAN("Incremental GC"), GC_YOUNG, PAUSE | ALONE | CAUSED, "native-image"},
    {SPAN("Full GC"), GC_FULL, PAUSE | ALONE | CAUSED, "native-image"},

    {SPAN("Concurrent reset"), GC_CONCURRENT, SHENANDOAH | BEGINS, "shenandoah"},
    {SPAN("Concurrent marking"), GC_CONCURRENT, SHENANDOAH, "shenandoah"},
    {SPAN("Concurrent cleanup"), GC_CONCURRENT, SHENANDOAH, "shenandoah"},
    {SPAN("Concurrent Final Roots"), GC_CONCURRENT, SHENANDOAH | NEARLY_ENDS, "shenandoah"},
    {SPAN("Coalescing and filling"), GC_CONCURRENT, SHENANDOAH, "shenandoah"},
    {SPAN("Pause Init Mark"), GC_CONCURRENT, SHENANDOAH | PAUSE | BEGINS, "shenandoah"},
    {SPAN("Pause Final Mark"), GC_CONCURRENT, SHENANDOAH | PAUSE, "shenandoah"},
    {SPAN("Pause Init Update Refs"), GC_CONCURRENT, SHENANDOAH | PAUSE, "shenandoah"},
    {SPAN("Pause Final Update Refs"), GC_CONCURRENT, SHENANDOAH | PAUSE | NEARLY_ENDS,
     "shenandoah"},
    {SPAN("Pause Final Roots"), GC_CONCURRENT, SHENANDOAH | PAUSE | NEARLY_ENDS, "shenandoah"},
    {SPAN("Pause Final Evac"), GC_CONCURRENT, SHENANDOAH | PAUSE | NEARLY_ENDS, "shenandoah"},
    {SPAN("Pause Degenerated GC"), GC_DEGENERATED, PAUSE | ALONE | TRIGGERED, "shenandoah"},
};

/* On JDK 9 and 10, G1 gives this name, with a cause, to a young collection. */
static const struct phase_type g1_initial_mark = {SPAN("Pause Initial Mark"), GC_YOUNG,
                                                  PAUSE | ALONE | CAUSED, "g1"};

static const struct span remarks_that_are_no_cause[] = {
    SPAN("Normal"),         SPAN("Prepare Mixed"), SPAN("Concurrent Start"),
    SPAN("Concurrent End"), SPAN("Global"),
};

struct phase {
    const struct phase_type *type;
    enum gc_kind kind;
    struct span cause;
    struct heap_change heap;
    int64_t duration_ns;
    unsigned failures;
    const char *rest;
    bool generational, finished, damaged;
};

const struct phase_type *phases_scan_name(const char **at)
{
    const char *text = *at;
    if (!*text || !strchr("PCGMIF", *text)) /* the initials of the types */
        return NULL;
    const char *end = text + strcspn(text, "0123456789([,\";\t");
    while (end[-1] == ' ')
        end--;
    struct span name = {text, (size_t)(end - text)};
#pragma GCC unroll 64 /* which turns the table into a switch on the length */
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
        phase->kind = GC_MIXED;
    else if (starts_with(remark.text, "Evacuation Failure"))
        /* A pinned region is left in place on purpose. */
        phase->failures = span_is(remark, "Evacuation Failure: Pinned") ? 0 : GC_EVACUATION_FAILED;
    else if (span_is(remark, "Young") || span_is(remark, "Old"))
        phase->generational = true;
    else if (!phase->cause.length && (phase->type->traits & CAUSED) && could_be_cause(remark))
        phase->cause = remark;
}

static void read_phase(struct phase *phase, const char *at)
{
    struct span remark;
    for (;;) {
        while (*at == ' ' || *at == ',')
            at++;
        if (scan_parentheses(&at, &remark))
            read_remark(remark, phase);
        else if (phase->heap.after_bytes != GC_UNKNOWN || !scan_heap_change(&at, &phase->heap))
            break;
    }
    bool has_heap = phase->heap.after_bytes != GC_UNKNOWN;
    phase->finished =
        scan_duration(&at, &phase->duration_ns) ||
        ((phase->type->traits & SPANS_CYCLE) && (has_heap || scan_text(&at, "Aborted")));
    phase->damaged = !phase->finished && (has_heap || is_digit(*at) || *at == '(');
    phase->rest = at;
}

static enum slot_name slot_of(const struct phase *phase)
{
    if (phase->type->traits & ALONE)
        return phase->kind == GC_YOUNG || phase->kind == GC_MIXED ? SLOT_OUTER : SLOT_INNER;
    return phase->kind == GC_MINOR ? SLOT_MINOR : SLOT_CYCLE;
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

/* Every collection has one such line, so an id that has two belongs to another run. */
static void check_for_restart(struct parser *parser, const struct phase *phase, int64_t id)
{
    unsigned traits = phase->type->traits;
    if (id == GC_UNKNOWN || !phase->finished ||
        !((traits & ALONE) || ((traits & BEGINS) && (traits & (PAUSE | ENDS)))) ||
        ids_add(&parser->finished, id, 0))
        return;
    parser_restart(parser);
    ids_add(&parser->finished, id, 0);
    ids_add(&parser->begun, id, parser->line_number);
    parser->highest_id = id;
}

/* Ids step back a little where a young collection ends after the full one inside it. */
static void check_for_seam(struct parser *parser, const struct phase *phase, int64_t id,
                           const struct slot *slot)
{
    bool alone = phase->type->traits & ALONE;
    int64_t step = id - parser->last_id;
    if (id == GC_UNKNOWN || parser->last_id == GC_UNKNOWN)
        return;
    if (step > 0 ? step > 1 + GCLOG_HARMLESS_SKIP && parser->last_id_current
                 : step < -1 - GCLOG_HARMLESS_SKIP &&
                       (alone || (slot->used && slot->collection.id > id)))
        parser_pass_seam(parser, parser->starts_logged || !alone);
}

static void note_id(struct parser *parser, const struct gclog_collection *collection)
{
    if (collection->id == GC_UNKNOWN)
        return;
    bool is_current = !collection->at_file_start || collection->kind < GC_CONCURRENT;
    if (is_current || parser->pieces)
        ids_add(&parser->begun, collection->id, parser->line_number);
    if (collection->id > parser->highest_id)
        parser->highest_id = collection->id;
    if (collection->id > parser->last_id) {
        parser->last_id = collection->id;
        parser->last_id_current = is_current;
    }
}

static void begin(struct parser *parser, const struct phase *phase, int64_t id, enum slot_name slot)
{
    unsigned traits = phase->type->traits;
    struct slot *cycle = &parser->slots[SLOT_CYCLE];
    check_for_seam(parser, phase, id, &parser->slots[slot]);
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
    if (phase->duration_ns != GC_UNKNOWN)
        collection->start = gc_time_plus(parser->now, -phase->duration_ns);
    if (traits & TRIGGERED)
        take_trigger(parser, collection, phase, first);
    parser->starts_logged |= is_first_line && (traits & ALONE);
    note_id(parser, collection);
}

static bool continues(const struct slot *slot, const struct phase *phase, int64_t id)
{
    if (!slot->open || slot->collection.id != id)
        return false;
    /* JDK 8's Shenandoah has no ids. */
    return id != GC_UNKNOWN || !(phase->type->traits & BEGINS) || !slot->collection.pause_count;
}

/* Otherwise its line only came late. */
static bool ends_after_full(const struct parser *parser)
{
    int64_t ns = 0;
    gc_time_between(parser->slots[SLOT_INNER].collection.end, parser->now, &ns);
    return ns >= 0;
}

/* When promotion fails, Serial and CMS run a full collection inside the young one's pause and log
 * both. Taking the inner pause out of the outer counts that time once, as JFR does. */
static void finish_alone(struct parser *parser, struct gclog_collection *collection,
                         const struct phase *phase)
{
    collection->began = true;
    collection->start = gc_time_plus(parser->now, -phase->duration_ns);
    if (phase->kind == GC_YOUNG && parser->full_id == collection->id + 1 &&
        ends_after_full(parser) && parser->full_ns <= phase->duration_ns)
        collection->pauses[0].duration_ns -= parser->full_ns;
    else
        meter_observe(parser, parser->now, &phase->heap);
    /* It also takes over from a cycle of CMS, which then logs no more. */
    struct slot *cycle = &parser->slots[SLOT_CYCLE];
    if (phase->kind == GC_FULL && cycle->ends_silently) {
        if (cycle->open && !cycle->collection.ended && !cycle->collection.frees_concurrently)
            collection->failures |= GC_CONCURRENT_MODE_FAILED;
        cycle->collection.ended = true;
    }
    parser->full_id = phase->kind == GC_FULL ? collection->id : GC_UNKNOWN;
    parser->full_ns = phase->duration_ns;
}

static void finish(struct parser *parser, struct slot *slot, const struct phase *phase)
{
    struct gclog_collection *collection = &slot->collection;
    unsigned traits = phase->type->traits;
    bool has_heap = phase->heap.after_bytes != GC_UNKNOWN;
    parser_add_heap(collection, &phase->heap);
    if (traits & PAUSE) {
        struct gc_time start = gc_time_plus(parser->now, -phase->duration_ns);
        int64_t own_ns = phase->duration_ns;
        if (slot->name == SLOT_CYCLE && parser->scavenge_ns <= own_ns)
            own_ns -= parser->scavenge_ns;
        parser_add_pause(parser, collection,
                         (struct gc_pause){phase->type->name.text, start, own_ns});
        parser->scavenge_ns = span_is(phase->cause, "CMS Final Remark") ? own_ns : 0;
        parser->untimed_pause_ns = own_ns;
    }
    collection->failures |= phase->failures;
    if (traits & (ALONE | ENDS))
        details_apply(parser, collection);
    if (traits & ALONE) {
        finish_alone(parser, collection, phase);
    } else if (has_heap && (traits & SPANS_CYCLE)) {
        if (phase->kind == GC_CONCURRENT)
            meter_observe_cycle(parser, parser->now, phase->heap.after_bytes);
        parser->facts.pauses_unlogged |= !collection->pause_count && !collection->at_file_start;
    } else if (has_heap) {
        /* Growth during one of Shenandoah's concurrent phases is allocation too. */
        struct heap_change heap = phase->heap;
        if (!(traits & PAUSE) && heap.after_bytes > heap.before_bytes)
            heap.before_bytes = heap.after_bytes;
        meter_observe(parser, parser->now, &heap);
    }
    collection->ended |= (traits & (ALONE | ENDS | NEARLY_ENDS)) != 0;
    if (traits & (ALONE | ENDS) && slot->open)
        parser_close(parser, slot->name);
}

const char *phases_read(struct parser *parser, const struct phase_type *type, int64_t id,
                        char generation, const char *rest)
{
    struct phase phase = {
        .type = type, .kind = type->kind, .heap = NO_HEAP_CHANGE, .duration_ns = GC_UNKNOWN};
    read_phase(&phase, rest);
    if (generation)
        phase.kind = generation == 'y' ? GC_MINOR : GC_MAJOR;
    if (phase.damaged)
        parser_not_understood(parser, WHY_DAMAGED);
    if (type->gc)
        parser_infer_gc(parser, type->gc);
    parser->facts.jvm.generational |=
        phase.generational || phase.kind == GC_MINOR || phase.kind == GC_MAJOR;
    if (type->traits & (SWEEPS | BEGINS))
        meter_set_blind(parser, (type->traits & SWEEPS) && !phase.finished);

    check_for_restart(parser, &phase, id);
    enum slot_name name = slot_of(&phase);
    struct slot *slot = &parser->slots[name], *closed = NULL;
    if (!continues(slot, &phase, id) &&
        (id == GC_UNKNOWN || !(closed = parser_find_closed(parser, name, id))))
        begin(parser, &phase, id, name);
    slot = closed ? closed : slot;
    struct gclog_collection *collection = &slot->collection;
    slot->ends_silently |= (type->traits & ENDS_SILENTLY) != 0;
    collection->frees_concurrently |=
        !(type->traits & ALONE) && (type->traits & (TRIGGERED | SPANS_CYCLE));
    int64_t since_ns = 0;
    gc_time_between(collection->end, parser->now, &since_ns);
    if (since_ns >= 0)
        collection->end = parser->now;
    parser_set_cause(parser, collection, phase.cause, NULL);
    if (phase.finished)
        finish(parser, slot, &phase);
    return phase.rest;
}
