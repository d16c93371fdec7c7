#include "collectors/readers/jfr/collections.h"

#include <stdlib.h>

#include "collectors/readers/jfr/signs.h"

#define MOST_INFERRED_PAUSES 16
/* Each duration is rounded on its own. */
#define ROUNDING_NS 1000

struct jfr_open_collection {
    int64_t id;
    bool reported; /* its jdk.GarbageCollection was seen */
    unsigned idle_chunks;
    char *cause;
    int64_t total_ns, worst_ns; /* as reported */
    struct gc_pause *pauses;
    size_t pause_count;
    struct gc_collection whole; /* but for what points elsewhere */
    struct gc_spaces spaces;
    enum gc_kind finer_kind; /* than its name gives, unless it is GC_YOUNG */
    int64_t old_before_bytes;
};

static void add_pause(struct jfr_open_collection *open, struct gc_pause pause)
{
    open->pauses = memory_grow(open->pauses, open->pause_count, sizeof *open->pauses);
    open->pauses[open->pause_count++] = pause;
}

static void infer_pauses(struct jfr_collections *collections, struct jfr_open_collection *open,
                         int64_t rest_ns, int64_t worst_seen_ns)
{
    int64_t worst_ns = open->worst_ns ? open->worst_ns : rest_ns;
    if (worst_ns - ROUNDING_NS > worst_seen_ns || !open->pause_count) {
        add_pause(open, (struct gc_pause){"Pause", open->whole.start, worst_ns});
        rest_ns -= worst_ns;
    }
    if (rest_ns <= ROUNDING_NS)
        return;
    int64_t count = (rest_ns - 1) / worst_ns + 1;
    count = count < MOST_INFERRED_PAUSES ? count : MOST_INFERRED_PAUSES;
    for (int64_t i = 0; i < count; i++)
        add_pause(open, (struct gc_pause){"Pause", open->whole.start, rest_ns / count});
    collections->inferred++;
}

static void diagnose(const struct jfr_collections *collections, struct jfr_open_collection *open)
{
    struct gc_collection *whole = &open->whole;
    if (open->finer_kind != GC_YOUNG) {
        whole->kind = open->finer_kind;
        whole->frees_concurrently = false;
    }
    /* G1 reports that failure too, where its log has only a full collection. */
    if (!collections->is_cms)
        whole->failures &= ~(unsigned)GC_CONCURRENT_MODE_FAILED;
    if (whole->kind != GC_YOUNG || whole->failures)
        open->spaces.promoted_bytes = GC_UNKNOWN;
    whole->cause = open->cause;
    whole->spaces = &open->spaces;
    whole->pauses = open->pauses;
    whole->pause_count = open->pause_count;
    for (size_t i = 0; i < open->pause_count; i++)
        open->pauses[i].name = whole->kind == GC_FULL          ? "Pause Full"
                               : whole->kind <= GC_MIXED       ? "Pause Young"
                               : whole->kind == GC_DEGENERATED ? "Pause Degenerated GC"
                                                               : "pause of a cycle";
    diagnosis_add_collection(collections->diagnosis, whole);
}

static void forget(struct jfr_open_collection *open)
{
    open->cause = NULL;
    open->pauses = NULL;
    open->pause_count = 0;
    open->whole = (struct gc_collection){.heap_before_bytes = GC_UNKNOWN,
                                         .heap_after_bytes = GC_UNKNOWN,
                                         .heap_capacity_bytes = GC_UNKNOWN};
    open->spaces = GC_NO_SPACES;
    open->finer_kind = GC_YOUNG;
    open->old_before_bytes = GC_UNKNOWN;
}

static void tally(struct jfr_collections *collections, struct jfr_open_collection *open)
{
    if (!diagnosis_covers(collections->diagnosis, open->whole.end)) {
        open->reported = false;
        open->pause_count = 0;
        open->total_ns = 0;
    }
    int64_t rest_ns = open->total_ns, worst_seen_ns = 0;
    for (size_t i = 0; i < open->pause_count; i++) {
        int64_t ns = open->pauses[i].duration_ns;
        rest_ns -= ns < rest_ns ? ns : rest_ns;
        worst_seen_ns = ns > worst_seen_ns ? ns : worst_seen_ns;
    }
    if (rest_ns > (open->pause_count ? ROUNDING_NS : 0))
        infer_pauses(collections, open, rest_ns, worst_seen_ns);
    for (size_t i = 0; i < open->pause_count; i++)
        pauses_add_pause(collections->pauses, open->cause, open->pauses[i].duration_ns);
    if (open->reported) {
        pauses_add_collection(collections->pauses, open->cause);
        diagnose(collections, open);
    }
    free(open->cause);
    free(open->pauses);
    forget(open);
}

static struct jfr_open_collection *open_by_id(struct jfr_collections *collections, int64_t id)
{
    /* The events of one collection mostly come together. */
    if (collections->latest && collections->latest->id == id)
        return collections->latest;
    uint32_t known = collections->ids.count, number = jfr_number(&collections->ids, &id, sizeof id);
    if (number > known) {
        collections->open = memory_grow(collections->open, known, sizeof *collections->open);
        collections->open[known] = (struct jfr_open_collection){.id = id};
        forget(&collections->open[known]);
    }
    return collections->latest = &collections->open[number - 1];
}

/* Valid until the next call. */
static struct jfr_open_collection *find(struct jfr_collections *collections, struct jfr_value event)
{
    struct jfr_open_collection *open = open_by_id(collections, jfr_integer(jfr_get(event, "gcId")));
    open->idle_chunks = 0;
    return open;
}

static bool text_starts(struct jfr_value value, const char *start)
{
    char *text = jfr_name(value);
    bool starts = text && strncmp(text, start, strlen(start)) == 0;
    free(text);
    return starts;
}

static void read_kind(struct jfr_collections *collections, struct gc_collection *whole,
                      struct jfr_value collector)
{
    static const struct {
        const char *name;
        enum gc_kind kind;
        bool frees_concurrently;
    } kinds[] = {
        {"G1Full", GC_FULL},           {"SerialOld", GC_FULL},
        {"ParallelOld", GC_FULL},      {"PSMarkSweep", GC_FULL},
        {"G1Old", GC_CONCURRENT},      {"ConcurrentMarkSweep", GC_CONCURRENT},
        {"Z", GC_CONCURRENT, true},    {"Shenandoah", GC_CONCURRENT, true},
        {"ZGC Minor", GC_MINOR, true}, {"ZGC Major", GC_MAJOR, true},
    };
    char *name = jfr_name(collector);
    for (size_t i = 0; name && i < COUNT_OF(kinds); i++)
        if (strcmp(name, kinds[i].name) == 0) {
            whole->kind = kinds[i].kind;
            whole->frees_concurrently = kinds[i].frees_concurrently;
        }
    collections->is_other_gc = name && strcmp(name, "Shenandoah") != 0;
    collections->is_cms |= name && strcmp(name, "ConcurrentMarkSweep") == 0;
    free(name);
}

static void read_collection(struct jfr_collections *collections, struct jfr_value event)
{
    struct jfr_open_collection *open = find(collections, event);
    if (open->reported) /* an id used twice is two collections */
        tally(collections, open);
    struct jfr_buffer cause = {0};
    jfr_add_text(jfr_get(event, "cause"), PAUSES_CAUSE_BYTES, &cause);
    open->reported = true;
    open->cause = jfr_buffer_text(&cause);
    open->total_ns = jfr_span_ns(event, "sumOfPauses");
    open->worst_ns = jfr_span_ns(event, "longestPause");
    open->whole.start = jfr_start_time(event, 0);
    open->whole.end = jfr_start_time(event, jfr_span_ns(event, "duration"));
    read_kind(collections, &open->whole, jfr_get(event, "name"));
}

static void read_pause(struct jfr_collections *collections, struct jfr_value event)
{
    struct jfr_open_collection *open = find(collections, event);
    add_pause(open,
              (struct gc_pause){"Pause", jfr_start_time(event, 0), jfr_span_ns(event, "duration")});
    /* Only this tells Shenandoah's kinds apart. */
    char *name = collections->is_other_gc ? NULL : jfr_name(jfr_get(event, "name"));
    if (name && strstr(name, "Pause Degenerated"))
        open->finer_kind = GC_DEGENERATED;
    else if (name && strstr(name, "Pause Full"))
        open->finer_kind = GC_FULL;
    free(name);
}

static int64_t bytes_in(struct jfr_value object, const char *field)
{
    struct jfr_value value = jfr_get(object, field);
    int64_t bytes = jfr_integer(value);
    return value.kind == JFR_INTEGER && bytes >= 0 && bytes < 1LL << 60 ? bytes : GC_UNKNOWN;
}

/* The text is one of two constants, so it is decoded once in each chunk. */
static bool is_before(struct jfr_collections *collections, struct jfr_value event)
{
    struct jfr_value when = jfr_get(event, "when");
    if (when.entry && (when.entry == collections->before || when.entry == collections->after))
        return when.entry == collections->before;
    bool before = text_starts(when, "Before");
    *(before ? &collections->before : &collections->after) = when.entry;
    return before;
}

static void read_heap(struct jfr_collections *collections, struct jfr_value event)
{
    struct gc_collection *whole = &find(collections, event)->whole;
    if (!is_before(collections, event)) {
        whole->heap_after_bytes = bytes_in(event, "heapUsed");
        whole->heap_capacity_bytes = bytes_in(jfr_get(event, "heapSpace"), "committedSize");
    } else if (whole->heap_before_bytes == GC_UNKNOWN) {
        whole->heap_before_bytes = bytes_in(event, "heapUsed");
    }
}

static void set_young(struct gc_spaces *spaces, bool before, int64_t eden, int64_t survivors)
{
    if (eden != GC_UNKNOWN && survivors != GC_UNKNOWN)
        *(before ? &spaces->young_before_bytes : &spaces->young_after_bytes) = eden + survivors;
}

static void read_g1_heap(struct jfr_collections *collections, struct jfr_value event)
{
    set_young(&find(collections, event)->spaces, is_before(collections, event),
              bytes_in(event, "edenUsedSize"), bytes_in(event, "survivorUsedSize"));
}

static void read_parallel_heap(struct jfr_collections *collections, struct jfr_value event)
{
    struct jfr_open_collection *open = find(collections, event);
    bool before = is_before(collections, event);
    set_young(&open->spaces, before, bytes_in(jfr_get(event, "edenSpace"), "used"),
              bytes_in(jfr_get(event, "fromSpace"), "used"));
    int64_t old_bytes = bytes_in(jfr_get(event, "oldObjectSpace"), "used");
    if (before)
        open->old_before_bytes = old_bytes;
    else if (open->old_before_bytes != GC_UNKNOWN && old_bytes >= open->old_before_bytes)
        open->spaces.promoted_bytes = old_bytes - open->old_before_bytes;
}

static void read_g1_promotion(struct jfr_collections *collections, struct jfr_value event)
{
    struct jfr_value figures = jfr_get(event, "statistics");
    int64_t used = bytes_in(figures, "used"), direct = bytes_in(figures, "directAllocated");
    if (used != GC_UNKNOWN && direct != GC_UNKNOWN)
        find(collections, figures)->spaces.promoted_bytes = used + direct;
}

static void read_g1_kind(struct jfr_collections *collections, struct jfr_value event)
{
    if (text_starts(jfr_get(event, "type"), "Mixed"))
        find(collections, event)->finer_kind = GC_MIXED;
}

static void read_metaspace(struct jfr_collections *collections, struct jfr_value event)
{
    find(collections, event)->spaces.metaspace_bytes =
        bytes_in(jfr_get(event, "metaspace"), "used");
}

static void read_failed_evacuation(struct jfr_collections *collections, struct jfr_value event)
{
    find(collections, event)->whole.failures |= GC_EVACUATION_FAILED;
}

static void read_failed_promotion(struct jfr_collections *collections, struct jfr_value event)
{
    find(collections, event)->whole.failures |= GC_PROMOTION_FAILED;
}

static void read_failed_cycle(struct jfr_collections *collections, struct jfr_value event)
{
    find(collections, event)->whole.failures |= GC_CONCURRENT_MODE_FAILED;
}

jfr_collection_reader *jfr_collection_reader_for(const char *type_name)
{
    static const struct {
        const char *event;
        jfr_collection_reader *read;
    } readers[] = {
        {"jdk.GarbageCollection", read_collection},
        {"jdk.GCPhasePause", read_pause},
        {"jdk.GCHeapSummary", read_heap},
        {"jdk.G1HeapSummary", read_g1_heap},
        {"jdk.PSHeapSummary", read_parallel_heap},
        {"jdk.G1EvacuationOldStatistics", read_g1_promotion},
        {"jdk.G1GarbageCollection", read_g1_kind},
        {"jdk.MetaspaceSummary", read_metaspace},
        {"jdk.EvacuationFailed", read_failed_evacuation},
        {"jdk.PromotionFailed", read_failed_promotion},
        {"jdk.ConcurrentModeFailure", read_failed_cycle},
    };
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (type_name[4] == readers[i].event[4] && strcmp(type_name, readers[i].event) == 0)
            return readers[i].read;
    return NULL;
}

/* A JVM reports a collection and all its pauses together, so one chunk's wait is enough. */
static void close_idle(struct jfr_collections *collections, unsigned idle_chunks)
{
    struct jfr_open_collection *all = collections->open;
    uint32_t count = collections->ids.count;
    collections->open = collections->latest = NULL;
    jfr_numbering_release(&collections->ids);
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].idle_chunks++ >= idle_chunks)
            tally(collections, &all[i]);
        else
            *open_by_id(collections, all[i].id) = all[i];
    }
    free(all);
}

void jfr_collections_end_chunk(struct jfr_collections *collections)
{
    collections->before = collections->after = 0;
    close_idle(collections, 1);
}

void jfr_collections_end_run(struct jfr_collections *collections)
{
    collections->is_other_gc = false;
    close_idle(collections, 0);
}
