#include <string.h>

#include "base/memory.h"
#include "collectors/readers/diagnosis/state.h"

#define WINDOW_STEPS 4 /* a window starts this often within one length */
/* Later dates are damage, and would overflow sums of times. */
#define LATEST_NS 4000000000000000000LL

static const struct {
    const char *cause;
    enum tally_name tally;
} known_causes[] = {
    {"System.gc()", TALLY_EXPLICIT},
    {"System", TALLY_EXPLICIT},
    {"java.lang.System.gc()", TALLY_EXPLICIT},
    {"explicit", TALLY_EXPLICIT},
    {"Heap Inspection Initiated GC", TALLY_TOOL},
    {"Heap Dump Initiated GC", TALLY_TOOL},
    {"Diagnostic Command", TALLY_TOOL},
    {"JvmtiEnv ForceGarbageCollection", TALLY_TOOL},
    {"WhiteBox Initiated Full GC", TALLY_TOOL},
    {"rasdump", TALLY_TOOL},
    {"GCLocker Initiated GC", TALLY_LOCKER},
    {"Metadata GC Threshold", TALLY_METASPACE},
    {"Metadata GC Clear Soft References", TALLY_METASPACE_FULL},
    {"Last ditch collection", TALLY_METASPACE_FULL},
    {"CodeCache GC Aggressive", TALLY_CODE_CACHE},
    {"G1 Humongous Allocation", TALLY_HUMONGOUS},
};

struct diagnosis *diagnosis_create(void)
{
    struct diagnosis *diagnosis = memory_new(1, sizeof *diagnosis);
    diagnosis->boot_epoch_ns = diagnosis->first_ns = diagnosis->last_ns = GC_UNKNOWN;
    diagnosis->metaspace_bytes = diagnosis->last_after_bytes = GC_UNKNOWN;
    diagnosis->last_after_at_ns = diagnosis->last_live_at_ns = GC_UNKNOWN;
    return diagnosis;
}

static void keep_most(int64_t *most, int64_t value)
{
    if (value > *most)
        *most = value;
}

static void keep_earliest(int64_t *earliest, int64_t ns)
{
    if ((uint64_t)ns < (uint64_t)*earliest) /* what is unknown is the latest */
        *earliest = ns;
}

static inline int64_t see_time(struct diagnosis *diagnosis, struct gc_time time)
{
    if (!diagnosis->has_clock) {
        diagnosis->clock_is_date = time.epoch_ns >= 0;
        diagnosis->has_clock = time.epoch_ns >= 0 || time.uptime_ns >= 0;
        if (time.uptime_ns >= 0 && time.epoch_ns >= time.uptime_ns)
            diagnosis->boot_epoch_ns = time.epoch_ns - time.uptime_ns;
    }
    int64_t ns = diagnosis->clock_is_date ? time.epoch_ns : time.uptime_ns;
    if (ns < 0 || ns > LATEST_NS)
        return GC_UNKNOWN;
    keep_earliest(&diagnosis->first_ns, ns);
    keep_most(&diagnosis->last_ns, ns);
    return ns;
}

void diagnosis_keep_only(struct diagnosis *diagnosis, struct gc_stretch stretch)
{
    diagnosis->stretch = stretch;
}

bool diagnosis_covers(struct diagnosis *diagnosis, struct gc_time time)
{
    if (!diagnosis->stretch.to_ns)
        return true;
    int64_t ns = see_time(diagnosis, time);
    return ns >= diagnosis->stretch.from_ns && ns <= diagnosis->stretch.to_ns;
}

static void copy_text(char *to, size_t size, const char *text)
{
    size_t length = text ? strnlen(text, size - 1) : 0;
    memcpy(to, text ? text : "", length);
    to[length] = '\0';
}

/* A name is printed, and must not steer a terminal. */
static void copy_name(char *name, size_t size, const char *text)
{
    copy_text(name, size, text);
    for (; *name; name++) {
        if ((unsigned char)*name < ' ' || *name == 0x7f)
            *name = '?';
    }
}

static inline void count(struct tally *tally, int64_t at_ns, int64_t duration_ns, const char *name,
                         const struct gc_line *line)
{
    if (!tally->count++)
        tally->first_at_ns = tally->last_at_ns = tally->worst_ns = GC_UNKNOWN;
    tally->total_ns += (double)duration_ns;
    keep_earliest(&tally->first_at_ns, at_ns);
    keep_most(&tally->last_at_ns, at_ns);
    if (duration_ns <= tally->worst_ns)
        return;
    tally->worst_ns = duration_ns;
    tally->worst_at_ns = at_ns;
    tally->line_number = line->number;
    copy_name(tally->name, sizeof tally->name, name);
    copy_name(tally->file, sizeof tally->file, line->file);
    copy_text(tally->line, sizeof tally->line, line->text);
}

/* A window is numbered by the step at which it ends. The slots remember enough of them for a pause
 * that is reported minutes late. */
static inline void flush_step(struct windows *windows, int64_t length_ns)
{
    for (int64_t i = 1; i <= WINDOW_STEPS && windows->pending_ns; i++) {
        int64_t number = windows->step + i, ns = windows->pending_ns;
        size_t slot = (size_t)number % WINDOW_SLOTS;
        if (windows->slots[slot].number == number)
            ns += windows->slots[slot].paused_ns;
        windows->slots[slot].number = number;
        windows->slots[slot].paused_ns = ns = ns < length_ns ? ns : length_ns;
        if (ns > windows->worst_ns) {
            windows->worst_ns = ns;
            windows->worst_at_ns = number * (length_ns / WINDOW_STEPS) - length_ns;
        }
    }
    windows->pending_ns = 0;
}

static inline __attribute__((always_inline)) void
add_to_windows(struct windows *windows, int64_t length_ns, int64_t at_ns, int64_t duration_ns)
{
    int64_t step_ns = length_ns / WINDOW_STEPS;
    if (duration_ns > length_ns)
        duration_ns = length_ns;
    if (duration_ns > windows->worst_ns) {
        windows->worst_ns = duration_ns;
        windows->worst_at_ns = at_ns;
    }
    for (int64_t step = at_ns / step_ns, end_ns = at_ns + duration_ns; at_ns < end_ns; step++) {
        if (step != windows->step)
            flush_step(windows, length_ns);
        int64_t to_ns = (step + 1) * step_ns < end_ns ? (step + 1) * step_ns : end_ns;
        windows->step = step;
        windows->pending_ns += to_ns - at_ns;
        at_ns = to_ns;
    }
}

void diagnosis_close_windows(struct diagnosis *diagnosis)
{
    flush_step(&diagnosis->second, NS_PER_SECOND);
    flush_step(&diagnosis->minute, 60 * NS_PER_SECOND);
}

static size_t number_cause(struct diagnosis *diagnosis, const char *name)
{
    if (diagnosis->cause_count && strcmp(diagnosis->causes[diagnosis->last_cause].name, name) == 0)
        return diagnosis->last_cause;
    size_t number = 0;
    while (number < diagnosis->cause_count && strcmp(diagnosis->causes[number].name, name) != 0)
        number++;
    if (number == diagnosis->cause_count) {
        /* Past the limit, the last entry is used again and again. */
        number -= number == CAUSE_LIMIT;
        diagnosis->cause_count = number + 1;
        struct cause *cause = &diagnosis->causes[number];
        copy_text(cause->name, sizeof cause->name, name);
        cause->tally = TALLY_NONE;
        for (size_t i = 0; i < COUNT_OF(known_causes); i++) {
            if (strcmp(known_causes[i].cause, name) == 0)
                cause->tally = known_causes[i].tally;
        }
    }
    return diagnosis->last_cause = number;
}

/* Returns their total. */
static int64_t add_pauses(struct diagnosis *diagnosis, const struct gc_collection *collection,
                          size_t column)
{
    int64_t total_ns = 0;
    for (size_t i = 0; i < collection->pause_count; i++) {
        const struct gc_pause *pause = &collection->pauses[i];
        int64_t at_ns = see_time(diagnosis, pause->start), ns = pause->duration_ns;
        if (__builtin_add_overflow(total_ns, ns, &total_ns))
            total_ns = INT64_MAX;
        count(&diagnosis->tallies[TALLY_PAUSE], at_ns, ns, pause->name, &collection->line);
        if (at_ns == GC_UNKNOWN)
            continue;
        add_to_windows(&diagnosis->second, NS_PER_SECOND, at_ns, ns);
        add_to_windows(&diagnosis->minute, 60 * NS_PER_SECOND, at_ns, ns);
        struct bucket *bucket = timeline_reach(&diagnosis->timeline, at_ns);
        bucket_add(bucket, SERIES_WORST_PAUSE + column, (double)ns);
        bucket_add(bucket, SERIES_PAUSED + column, (double)ns);
    }
    return total_ns;
}

static void add_troubles(struct diagnosis *diagnosis, const struct gc_collection *collection,
                         enum tally_name asked, int64_t at_ns, int64_t paused_ns)
{
    /* In a recording, G1's cycle repeats the cause of the pause that began it. */
    bool repeats_cause = collection->kind == GC_CONCURRENT && !collection->frees_concurrently;
    bool for_heap = asked == TALLY_NONE || asked == TALLY_HUMONGOUS || asked == TALLY_LOCKER;
    unsigned failures = collection->failures;
    if (asked == TALLY_NONE && !failures && collection->kind != GC_FULL &&
        collection->kind != GC_DEGENERATED)
        return;
    const enum tally_name names[] = {
        repeats_cause ? TALLY_NONE : asked,
        collection->kind == GC_FULL && for_heap ? TALLY_FORCED_FULL : TALLY_NONE,
        collection->kind == GC_DEGENERATED && for_heap ? TALLY_DEGENERATED : TALLY_NONE,
        failures & GC_EVACUATION_FAILED ? TALLY_EVACUATION_FAILURE : TALLY_NONE,
        failures & GC_PROMOTION_FAILED ? TALLY_PROMOTION_FAILURE : TALLY_NONE,
        failures & GC_CONCURRENT_MODE_FAILED && for_heap ? TALLY_CONCURRENT_MODE_FAILURE
                                                         : TALLY_NONE,
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i] != TALLY_NONE)
            count(&diagnosis->tallies[names[i]], at_ns, paused_ns, collection->cause,
                  &collection->line);
    }
}

static inline void plot(struct bucket *bucket, enum series series, int64_t value)
{
    if (bucket && value >= 0)
        bucket_add(bucket, series, (double)value);
}

static void add_spaces(struct diagnosis *diagnosis, const struct gc_spaces *spaces,
                       struct bucket *bucket)
{
    if (spaces->promoted_bytes >= 0) {
        diagnosis->promotion_known = true;
        diagnosis->promoted_bytes += (double)spaces->promoted_bytes;
        plot(bucket, SERIES_PROMOTED, spaces->promoted_bytes);
        if (spaces->young_before_bytes > 0 && spaces->young_after_bytes >= 0) {
            double survived = (double)spaces->young_after_bytes + (double)spaces->promoted_bytes;
            diagnosis->young_bytes += (double)spaces->young_before_bytes;
            diagnosis->survived_bytes += survived;
            if (bucket)
                bucket_add(bucket, SERIES_SURVIVED, survived);
            plot(bucket, SERIES_YOUNG, spaces->young_before_bytes);
            plot(bucket, SERIES_YOUNG_COLLECTIONS, 1);
        }
    }
    if (spaces->humongous_bytes >= 0) {
        diagnosis->humongous_known = true;
        keep_most(&diagnosis->humongous_peak_bytes, spaces->humongous_bytes);
        diagnosis->new_humongous_bytes +=
            spaces->new_humongous_bytes > 0 ? (double)spaces->new_humongous_bytes : 0;
        plot(bucket, SERIES_HUMONGOUS, spaces->humongous_bytes);
        plot(bucket, SERIES_NEW_HUMONGOUS, spaces->new_humongous_bytes);
        if (spaces->new_humongous_bytes >= 0)
            plot(bucket, SERIES_KEPT_HUMONGOUS,
                 spaces->humongous_bytes - spaces->new_humongous_bytes);
    }
    keep_most(&diagnosis->metaspace_bytes, spaces->metaspace_bytes);
    plot(bucket, SERIES_METASPACE, spaces->metaspace_bytes);
}

/* What any collection leaves is an upper bound of the live set, and a close one only if the old
 * generation's garbage went with it. */
static void add_heap(struct diagnosis *diagnosis, const struct gc_collection *collection,
                     int64_t end_ns, struct bucket *bucket)
{
    enum gc_kind kind = collection->kind;
    int64_t after_bytes = collection->heap_after_bytes;
    if (after_bytes < 0)
        return;
    keep_most(&diagnosis->largest_capacity_bytes, collection->heap_capacity_bytes);
    plot(bucket, SERIES_CAPACITY, collection->heap_capacity_bytes);
    plot(bucket, SERIES_BEFORE, collection->heap_before_bytes);
    if (kind == GC_CONCURRENT && !collection->frees_concurrently)
        return;
    plot(bucket, SERIES_AFTER_LEAST, after_bytes);
    plot(bucket, SERIES_AFTER_MOST, after_bytes);
    if (end_ns >= diagnosis->last_after_at_ns) {
        diagnosis->last_after_at_ns = end_ns;
        diagnosis->last_after_bytes = after_bytes;
    }
    if (kind == GC_YOUNG && collection->heap_before_bytes > after_bytes)
        diagnosis->young_freed_bytes += (double)(collection->heap_before_bytes - after_bytes);
    if (kind == GC_YOUNG || kind == GC_MINOR)
        return;
    bool is_marked = collection->spaces->marked_bytes >= 0;
    int64_t live_bytes = is_marked ? collection->spaces->marked_bytes : after_bytes;
    plot(bucket, SERIES_LIVE, live_bytes);
    if (is_marked || kind == GC_FULL)
        keep_most(&diagnosis->most_live_bytes, live_bytes);
    if (end_ns >= diagnosis->last_live_at_ns) {
        diagnosis->last_live_at_ns = end_ns;
        diagnosis->last_live_is_exact = is_marked || kind == GC_FULL;
    }
}

void diagnosis_add_collection(struct diagnosis *diagnosis, const struct gc_collection *collection)
{
    size_t cause = number_cause(diagnosis, collection->cause);
    size_t column = cause < TIMELINE_CAUSES ? cause : TIMELINE_CAUSES - 1;
    int64_t start_ns = see_time(diagnosis, collection->start);
    int64_t end_ns = see_time(diagnosis, collection->end);
    diagnosis->collections++;
    diagnosis->kinds[collection->kind]++;
    add_troubles(diagnosis, collection, diagnosis->causes[cause].tally, start_ns,
                 add_pauses(diagnosis, collection, column));
    struct bucket *bucket =
        end_ns == GC_UNKNOWN ? NULL : timeline_reach(&diagnosis->timeline, end_ns);
    if (bucket)
        bucket_add(bucket, SERIES_COLLECTIONS + column, 1);
    if (collection->kind == GC_CONCURRENT)
        plot(bucket, SERIES_CYCLES, 1);
    if (collection->kind >= GC_CONCURRENT && start_ns != GC_UNKNOWN)
        plot(bucket, SERIES_CYCLE_TIME, end_ns - start_ns);
    add_heap(diagnosis, collection, end_ns, bucket);
    add_spaces(diagnosis, collection->spaces, bucket);
}

static void add_pause_cpu(struct diagnosis *diagnosis, const struct gc_sign *sign, int64_t at_ns)
{
    /* Even one GC thread is busy all through a pause. */
    int64_t idle_ns = sign->duration_ns - sign->user_ns - sign->system_ns;
    if (idle_ns > sign->duration_ns / 2)
        count(&diagnosis->tallies[TALLY_STARVED], at_ns, idle_ns, NULL, &sign->line);
    else if (sign->system_ns > sign->user_ns)
        count(&diagnosis->tallies[TALLY_SYSTEM], at_ns, sign->system_ns, NULL, &sign->line);
}

static void add_phase(struct diagnosis *diagnosis, const struct gc_sign *sign, int64_t at_ns)
{
    struct phase *shortest = diagnosis->phases;
    for (size_t i = 1; i < PHASE_LIMIT; i++) {
        if (diagnosis->phases[i].duration_ns < shortest->duration_ns)
            shortest = &diagnosis->phases[i];
    }
    if (sign->duration_ns <= shortest->duration_ns)
        return;
    shortest->duration_ns = sign->duration_ns;
    shortest->at_ns = at_ns;
    copy_name(shortest->name, sizeof shortest->name, sign->name);
}

static void add_humongous_object(struct diagnosis *diagnosis, double bytes)
{
    if (!diagnosis->humongous_objects.count++ || bytes < diagnosis->humongous_objects.least_bytes)
        diagnosis->humongous_objects.least_bytes = bytes;
    diagnosis->humongous_objects.most_bytes = fmax(diagnosis->humongous_objects.most_bytes, bytes);
    diagnosis->humongous_objects.total_bytes += bytes;
}

static void plot_at(struct diagnosis *diagnosis, int64_t ns, enum series series, double value)
{
    if (ns != GC_UNKNOWN)
        bucket_add(timeline_reach(&diagnosis->timeline, ns), series, value);
}

static void add_part_in_stretch(struct diagnosis *diagnosis, int64_t start_ns, int64_t end_ns,
                                double bytes)
{
    int64_t from_ns = diagnosis->stretch.from_ns, to_ns = end_ns;
    keep_most(&from_ns, start_ns);
    keep_earliest(&to_ns, diagnosis->stretch.to_ns);
    if (from_ns < to_ns)
        bytes *= (double)(to_ns - from_ns) / (double)(end_ns - start_ns);
    if (from_ns < to_ns || (from_ns == to_ns && start_ns == end_ns))
        timeline_add_allocation(&diagnosis->timeline, from_ns, to_ns, bytes);
}

void diagnosis_add_sign(struct diagnosis *diagnosis, const struct gc_sign *sign)
{
    struct tally *tallies = diagnosis->tallies;
    int64_t end_ns = see_time(diagnosis, sign->end), ns = sign->duration_ns;
    int64_t start_ns = end_ns >= ns ? end_ns - ns : end_ns;
    bool tabled = sign->kind == GC_TABLED_STOP;
    if (diagnosis->stretch.to_ns && end_ns != GC_UNKNOWN) {
        if (sign->kind == GC_ALLOCATION)
            add_part_in_stretch(diagnosis, start_ns, end_ns, sign->amount);
        if (sign->kind == GC_ALLOCATION || !diagnosis_covers(diagnosis, sign->end))
            return;
    }
    switch (sign->kind) {
    case GC_RUNNING:
        break;
    case GC_STOP:
    case GC_TABLED_STOP:
        keep_earliest(&diagnosis->first_ns, start_ns);
        count(&tallies[TALLY_STOP + tabled], start_ns, ns, sign->name, &sign->line);
        if (sign->reach_ns >= 0)
            count(&tallies[TALLY_REACH + tabled], start_ns, sign->reach_ns, sign->name,
                  &sign->line);
        plot_at(diagnosis, start_ns, SERIES_WORST_STOP, (double)ns);
        break;
    case GC_STALL:
        keep_earliest(&diagnosis->first_ns, start_ns);
        count(&tallies[TALLY_STALL], start_ns, ns, NULL, &sign->line);
        plot_at(diagnosis, start_ns, SERIES_WORST_STALL, (double)ns);
        break;
    case GC_PAUSE_CPU:
        add_pause_cpu(diagnosis, sign, start_ns);
        break;
    case GC_PHASE:
        add_phase(diagnosis, sign, end_ns);
        break;
    case GC_ALLOCATION:
        if (end_ns != GC_UNKNOWN)
            timeline_add_allocation(&diagnosis->timeline, start_ns, end_ns, sign->amount);
        break;
    case GC_SAMPLED_ALLOCATION:
        plot_at(diagnosis, end_ns, SERIES_SAMPLED, sign->amount);
        break;
    case GC_HUMONGOUS_OBJECT:
        add_humongous_object(diagnosis, sign->amount);
        break;
    case GC_CLASSES:
        plot_at(diagnosis, end_ns, SERIES_CLASSES, sign->amount);
        break;
    case GC_OUT_OF_MEMORY:
        count(&tallies[TALLY_OUT_OF_MEMORY], end_ns, 0, sign->name, &sign->line);
        break;
    case GC_CODE_CACHE_FULL:
        count(&tallies[TALLY_CODE_CACHE], end_ns, 0, NULL, &sign->line);
        break;
    }
}
