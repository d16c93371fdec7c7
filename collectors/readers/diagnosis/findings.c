/* The rules. A finding's text holds only what was measured. Its advice is something to try, since
 * no log shows whether a flag will help. */
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "collectors/readers/diagnosis/state.h"

#define LONG_PAUSE_NS (500 * NS_PER_MS)
#define LONG_REACH_NS (200 * NS_PER_MS)
#define GIGABYTE (1024.0 * 1024 * 1024)

/* Findings are ordered by rank, and within one by the time that they cost. */
enum rank {
    RANK_SETUP,
    RANK_SYMPTOM,
    RANK_ROOT,
    RANK_FATAL,
};

struct draft {
    const char *kind;
    enum rank rank;
    const struct tally *evidence; /* may be NULL */
    char *text;                   /* is taken */
    const char *advice;
};

struct findings {
    const struct basis *basis;
    const struct tally *tallies;
    size_t count;
    struct finding {
        enum rank rank;
        double cost_ns;
        json_t *object;
    } items[32];
};

static struct short_text duration(double ns)
{
    return units_seconds(ns / NS_PER_SECOND);
}

static json_t *evidence_json(const struct diagnosis *diagnosis, const struct tally *tally)
{
    if (!tally || !tally->count)
        return json_null();
    json_t *first = json_object(), *last = json_object();
    json_t *worst = json_pack("{so so so so}", "seconds", gc_seconds_json(tally->worst_ns), "file",
                              document_text(tally->file[0] ? tally->file : NULL), "line_number",
                              gc_number_json(tally->line_number ? tally->line_number : GC_UNKNOWN),
                              "line", gc_text_json(tally->line));
    figures_put_time(diagnosis, tally->first_at_ns, first);
    figures_put_time(diagnosis, tally->last_at_ns, last);
    figures_put_time(diagnosis, tally->worst_at_ns, worst);
    return json_pack("{sI sf so so so}", "count", (json_int_t)tally->count, "seconds",
                     tally->total_ns / NS_PER_SECOND, "first", first, "last", last, "worst", worst);
}

static struct finding *add(struct findings *findings, struct draft draft)
{
    struct finding *finding = &findings->items[findings->count++];
    *finding = (struct finding){
        draft.rank, draft.evidence ? draft.evidence->total_ns : 0,
        json_pack("{ss so ss so}", "kind", draft.kind, "text", document_take_text(draft.text),
                  "advice", draft.advice, "evidence",
                  evidence_json(findings->basis->diagnosis, draft.evidence))};
    return finding;
}

/* "WHAT: 3 times, pausing 1.2 s in all, at worst 600 ms." */
static void add_counted(struct findings *findings, const char *kind, enum tally_name name,
                        const char *what, const char *advice)
{
    const struct tally *tally = &findings->tallies[name];
    char *text =
        tally->total_ns <= 0 ? text_format("%s %lld time%s.", what, (long long)tally->count,
                                           tally->count == 1 ? "" : "s")
        : tally->count == 1
            ? text_format("%s once, with a pause of %s.", what, duration(tally->total_ns).text)
            : text_format("%s %lld times, with pauses of %s in all and %s at worst.", what,
                          (long long)tally->count, duration(tally->total_ns).text,
                          duration((double)tally->worst_ns).text);
    add(findings, (struct draft){kind, RANK_SYMPTOM, tally, text, advice});
}

static bool gc_is(const struct basis *basis, const char *gc)
{
    return strcmp(basis->gc, gc) == 0;
}

static double share_of_time(const struct basis *basis, const struct tally *tally)
{
    return tally->total_ns / NS_PER_SECOND / basis->seconds;
}

/* To the other GCs a full collection is routine. */
static bool full_collections_hurt(const struct findings *findings)
{
    const struct basis *basis = findings->basis;
    const struct tally *fulls = &findings->tallies[TALLY_FORCED_FULL];
    if (gc_is(basis, "g1") || gc_is(basis, "cms") || gc_is(basis, "shenandoah"))
        return fulls->count > 0;
    return fulls->count >= 3 && 2 * fulls->total_ns >= LONG_PAUSE_NS &&
           share_of_time(basis, fulls) >= 0.02;
}

static bool stalls_hurt(const struct findings *findings)
{
    return findings->tallies[TALLY_STALL].total_ns >= 10 * NS_PER_MS;
}

static bool is_under_pressure(const struct basis *basis)
{
    return basis->paused_share >= 0.1 && basis->diagnosis->tallies[TALLY_PAUSE].total_ns >= 5e8;
}

static bool runs_out_of_room(const struct findings *findings)
{
    const struct tally *tallies = findings->tallies;
    return full_collections_hurt(findings) || stalls_hurt(findings) ||
           tallies[TALLY_EVACUATION_FAILURE].count || tallies[TALLY_PROMOTION_FAILURE].count ||
           tallies[TALLY_DEGENERATED].count;
}

static void find_leak(struct findings *findings)
{
    const struct basis *basis = findings->basis;
    const struct live_set *live = &basis->live;
    if (!live->keeps_rising)
        return;
    double ns = (double)(live->to_ns - live->from_ns);
    struct finding *finding = add(
        findings,
        (struct draft){
            "leak", RANK_ROOT, NULL,
            text_format("What collections leave in use rose from %s to %s in %s (%s/s), in a heap "
                        "of %s, although the old generation was collected.",
                        units_bytes(live->from_bytes).text, units_bytes(live->to_bytes).text,
                        duration(ns).text,
                        units_bytes((live->to_bytes - live->from_bytes) / ns * NS_PER_SECOND).text,
                        units_bytes(basis->heap_bytes).text),
            "A leak looks like this, and so does a cache that is still filling. Compare two runs "
            "of jcmd PID GC.class_histogram, or record with settings=profile to see what "
            "allocated the old objects. A larger heap only delays a leak."});
    json_t *first = json_object(), *last = json_object();
    figures_put_time(basis->diagnosis, live->from_ns, first);
    figures_put_time(basis->diagnosis, live->to_ns, last);
    json_object_set_new(finding->object, "evidence",
                        json_pack("{so so}", "first", first, "last", last));
    finding->cost_ns = INFINITY;
}

static void find_crowding(struct findings *findings)
{
    const struct basis *basis = findings->basis;
    const struct tally *fulls = &findings->tallies[TALLY_FORCED_FULL];
    double exact_bytes = (double)basis->diagnosis->most_live_bytes;
    double bytes = fmax(exact_bytes, basis->live.old_was_collected ? basis->live.bytes : 0);
    double share = bytes / basis->heap_bytes;
    bool suffers = runs_out_of_room(findings) || is_under_pressure(basis);
    if (basis->heap_is_limit ? (suffers && share >= 0.6) || exact_bytes >= 0.9 * basis->heap_bytes
                             : suffers && share >= 0.7)
        add(findings,
            (struct draft){
                "heap-too-small", RANK_ROOT, fulls,
                text_format("%s stayed in use after the old generation was collected, which is "
                            "%.0f%% of %s %s.",
                            units_bytes(bytes).text, 100 * fmin(share, 1),
                            basis->heap_is_limit ? "the heap's limit of"
                                                 : "the largest heap that the log shows,",
                            units_bytes(basis->heap_bytes).text),
                "Keep less alive, or try a heap (-Xmx) of two to three times that. Compare the "
                "pauses: a larger heap has fewer, but each can be longer."});
}

static void find_generation_size(struct findings *findings)
{
    const struct basis *basis = findings->basis;
    const struct diagnosis *diagnosis = basis->diagnosis;
    double young = (double)diagnosis->kinds[GC_YOUNG];
    double freed_bytes = young > 0 ? diagnosis->young_freed_bytes / young : NAN;
    if (basis->heap_is_limit && basis->paused_share >= 0.05 && young >= 100 &&
        young / basis->seconds >= 10 && freed_bytes < 0.05 * basis->heap_bytes &&
        basis->live.bytes < 0.5 * basis->heap_bytes)
        add(findings,
            (struct draft){
                "generation-size", RANK_ROOT, NULL,
                text_format("Young collections come %.0f times a second and free %s each, while "
                            "over half of the heap's %s stays empty.",
                            young / basis->seconds, units_bytes(freed_bytes).text,
                            units_bytes(basis->heap_bytes).text),
                "Try a larger young generation: raise or remove -Xmn and -XX:MaxNewSize, raise "
                "-Xms, or relax -XX:MaxGCPauseMillis."});
}

static void find_promotion(struct findings *findings)
{
    const struct basis *basis = findings->basis;
    double bytes = basis->diagnosis->promoted_bytes, share = bytes / basis->allocated_bytes;
    if (share >= 0.2 && bytes >= 2 * basis->heap_bytes &&
        (basis->paused_share >= 0.02 || runs_out_of_room(findings)))
        add(findings,
            (struct draft){
                "promotion", RANK_SYMPTOM, NULL,
                text_format("%s was promoted, %.0f%% of what was allocated. That is %.0f times the "
                            "heap, so most of it died in the old generation.",
                            units_bytes(bytes).text, 100 * fmin(share, 1),
                            bytes / basis->heap_bytes),
                "Look for a cache or a queue whose entries turn over. If they live for only a few "
                "collections, try a larger young generation."});
}

static void find_humongous(struct findings *findings)
{
    const struct diagnosis *diagnosis = findings->basis->diagnosis;
    const struct tally *tally = &findings->tallies[TALLY_HUMONGOUS];
    int64_t stopping = diagnosis->collections - diagnosis->kinds[GC_CONCURRENT];
    if (tally->count >= 5 && tally->count * 10 >= stopping)
        add_counted(findings, "humongous", TALLY_HUMONGOUS,
                    "An object of half a region or more set off a collection",
                    "Split or reuse those arrays. A larger -XX:G1HeapRegionSize removes the cause, "
                    "but in a crowded heap it can make the pauses much worse, so try it with tare "
                    "replay first.");
}

static void find_pressure(struct findings *findings)
{
    const struct basis *basis = findings->basis;
    const struct tally *pauses = &findings->tallies[TALLY_PAUSE];
    double minute_ns = (double)basis->diagnosis->minute.worst_ns;
    bool overall = is_under_pressure(basis) && pauses->count >= 10;
    if (!overall && !(basis->seconds >= 60 && minute_ns >= 15.0 * NS_PER_SECOND))
        return;
    struct finding *finding = add(
        findings,
        (struct draft){
            "gc-pressure", RANK_SYMPTOM, pauses,
            text_format("The program was paused for %.3g%% of the time, and for %s of "
                        "its worst %s.",
                        100 * basis->paused_share,
                        duration(basis->seconds >= 60 ? minute_ns
                                                      : (double)basis->diagnosis->second.worst_ns)
                            .text,
                        basis->seconds >= 60 ? "minute" : "second"),
            "Allocate less, or try a larger heap. A recording shows which methods "
            "allocate."});
    if (!overall)
        finding->cost_ns = minute_ns;
}

static void find_failures(struct findings *findings)
{
    static const struct {
        enum tally_name tally;
        const char *kind, *what, *advice;
    } failures[] = {
        {TALLY_EVACUATION_FAILURE, "evacuation-failure",
         "G1 had no free region to copy live objects into (to-space exhausted)",
         "Try a larger heap. If the live set is small, try a higher -XX:G1ReservePercent, or "
         "remove a fixed size of the young generation."},
        {TALLY_PROMOTION_FAILURE, "promotion-failure",
         "The old generation had no room for what a young collection promoted",
         "Try a larger old generation. Under CMS it may be fragmented rather than full; try an "
         "earlier cycle with -XX:CMSInitiatingOccupancyFraction."},
        {TALLY_CONCURRENT_MODE_FAILURE, "concurrent-mode-failure",
         "The old generation filled before CMS had finished its cycle",
         "Try a larger heap, or an earlier cycle with -XX:CMSInitiatingOccupancyFraction and "
         "-XX:+UseCMSInitiatingOccupancyOnly."},
        {TALLY_DEGENERATED, "degenerated",
         "Shenandoah ran out of memory and finished a cycle with the program stopped",
         "Try a larger heap, more -XX:ConcGCThreads, or allocating less."},
        {TALLY_TOOL, "tool-induced", "A tool forced a collection",
         "Find what runs jmap, jcmd or a heap-walking agent against this JVM. GC.class_histogram "
         "and GC.heap_dump take -all, which does not collect."},
        {TALLY_CODE_CACHE, "code-cache", "The code cache was full or nearly so",
         "Try a larger -XX:ReservedCodeCacheSize."},
    };
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        if (findings->tallies[failures[i].tally].count)
            add_counted(findings, failures[i].kind, failures[i].tally, failures[i].what,
                        failures[i].advice);
    }
    if (full_collections_hurt(findings))
        add_counted(findings, "full-gc", TALLY_FORCED_FULL,
                    "The whole heap was collected with the program stopped",
                    "Try a larger heap, or keep less alive. If -Xms is below -Xmx, some of these "
                    "may only have grown the heap.");
    const struct tally *stalls = &findings->tallies[TALLY_STALL];
    if (stalls_hurt(findings))
        add(findings,
            (struct draft){"allocation-stall", RANK_SYMPTOM, stalls,
                           text_format("Threads waited for memory %lld time%s, for %s in all and "
                                       "%s at worst. The pauses do not include this.",
                                       (long long)stalls->count, stalls->count == 1 ? "" : "s",
                                       duration(stalls->total_ns).text,
                                       duration((double)stalls->worst_ns).text),
                           "Try a larger heap, more -XX:ConcGCThreads, or allocating less."});
    const struct tally *errors = &findings->tallies[TALLY_OUT_OF_MEMORY];
    if (errors->count)
        add(findings, (struct draft){"out-of-memory", RANK_FATAL, errors,
                                     text_format("The JVM reported that it was out of memory%s%s.",
                                                 errors->name[0] ? ": " : "", errors->name),
                                     "If it was the heap, run with -XX:+HeapDumpOnOutOfMemoryError "
                                     "to see what filled it."});
}

static void find_requests(struct findings *findings)
{
    const struct tally *tallies = findings->tallies;
    if (tallies[TALLY_EXPLICIT].count >= 3 || tallies[TALLY_EXPLICIT].total_ns >= 1e8)
        add_counted(findings, "explicit-gc", TALLY_EXPLICIT, "The program called System.gc()",
                    "Find the caller, which a recording's jdk.SystemGC event names from JDK 17; "
                    "RMI and direct buffers are common ones. Under G1 or CMS, try "
                    "-XX:+ExplicitGCInvokesConcurrent.");
    if (tallies[TALLY_LOCKER].count >= 10 &&
        tallies[TALLY_LOCKER].count * 10 >= findings->basis->diagnosis->collections)
        add_counted(findings, "gc-locker", TALLY_LOCKER,
                    "Native code in a JNI critical region held up a collection",
                    "Compression is a common source; try smaller buffers. From JDK 22, G1 does not "
                    "wait for such code.");
    if (tallies[TALLY_METASPACE_FULL].count)
        add_counted(findings, "metaspace", TALLY_METASPACE_FULL,
                    "Metaspace was still full after a collection",
                    "Look for class loaders that are never freed, with jcmd PID "
                    "VM.classloader_stats, or raise -XX:MaxMetaspaceSize.");
    else if (tallies[TALLY_METASPACE].count >= 10 ||
             tallies[TALLY_METASPACE].total_ns >= LONG_PAUSE_NS)
        add_counted(findings, "metaspace", TALLY_METASPACE, "Loading classes set off a collection",
                    "If that was during start-up, try a higher -XX:MetaspaceSize. If it goes on, "
                    "look for what keeps generating classes.");
}

static void find_long_pause(struct findings *findings)
{
    const struct tally *pauses = &findings->tallies[TALLY_PAUSE];
    if (pauses->worst_ns < LONG_PAUSE_NS)
        return;
    const struct phase *longest = NULL, *phases = findings->basis->diagnosis->phases;
    for (const struct phase *phase = phases; phase < phases + PHASE_LIMIT; phase++) {
        int64_t since_ns = phase->at_ns - pauses->worst_at_ns;
        if (phase->duration_ns > (longest ? longest->duration_ns : 0) &&
            phase->at_ns != GC_UNKNOWN && phase->duration_ns <= pauses->worst_ns &&
            since_ns >= -pauses->worst_ns / 50 && since_ns <= pauses->worst_ns)
            longest = phase;
    }
    char *part = longest ? text_format(" Its longest phase was \"%s\", with %s.", longest->name,
                                       duration((double)longest->duration_ns).text)
                         : text_copy(" No phase of it was recorded.");
    struct tally worst = *pauses;
    worst.count = 1;
    worst.total_ns = (double)worst.worst_ns;
    worst.first_at_ns = worst.last_at_ns = worst.worst_at_ns;
    struct finding *finding =
        add(findings,
            (struct draft){"long-pause", RANK_SYMPTOM, &worst,
                           text_format("The longest pause, a %s, took %s.%s", pauses->name,
                                       duration((double)pauses->worst_ns).text, part),
                           "Deal with the other findings first. A pause grows with what is alive "
                           "and shrinks with more cores; ZGC and Shenandoah do most of that work "
                           "while the program runs."});
    json_object_set_new(finding->object, "phase", gc_text_json(longest ? longest->name : NULL));
    free(part);
}

static void find_slow_safepoints(struct findings *findings)
{
    const struct tally *reaches = findings->basis->reaches, *stops = findings->basis->stops;
    int64_t pause_ns = findings->tallies[TALLY_PAUSE].worst_ns;
    double unexplained_ns = stops->total_ns - findings->tallies[TALLY_PAUSE].total_ns;
    if (reaches->worst_ns >= LONG_REACH_NS)
        add(findings,
            (struct draft){
                "safepoint", RANK_SYMPTOM, reaches,
                text_format("Bringing the threads to a safepoint took %s at worst, and %s in all. "
                            "The pauses do not include this.",
                            duration((double)reaches->worst_ns).text,
                            duration(reaches->total_ns).text),
                "-XX:+SafepointTimeout -XX:SafepointTimeoutDelay=100 names the late thread. Long "
                "counted loops (-XX:+UseCountedLoopSafepoints), huge array copies, page faults "
                "and a lack of CPU all cause it."});
    else if (stops->worst_ns - LONG_PAUSE_NS >= pause_ns && unexplained_ns >= LONG_PAUSE_NS &&
             !findings->basis->source->lacks_short_stops)
        add(findings,
            (struct draft){"safepoint", RANK_SYMPTOM, stops,
                           text_format("A safepoint%s%s stopped the program for %s, which no "
                                       "logged pause accounts for.",
                                       stops->name[0] ? " for " : "", stops->name,
                                       duration((double)stops->worst_ns).text),
                           "Find what asked for that operation. If it is the GC's own, a blocked "
                           "write to the log can do this; try -Xlog:async."});
}

static void find_starving(struct findings *findings)
{
    const struct tally *starved = &findings->tallies[TALLY_STARVED];
    const struct tally *system = &findings->tallies[TALLY_SYSTEM];
    double paused_ns = findings->tallies[TALLY_PAUSE].total_ns;
    if (starved->total_ns >= LONG_PAUSE_NS &&
        (starved->worst_ns >= LONG_PAUSE_NS || starved->total_ns >= 0.1 * paused_ns))
        add(findings,
            (struct draft){"starved", RANK_SYMPTOM, starved,
                           text_format("In %lld pause%s the GC's threads had a CPU for less than "
                                       "half of the time, which cost at least %s.",
                                       (long long)starved->count, starved->count == 1 ? "" : "s",
                                       duration(starved->total_ns).text),
                           "Check for a container's CPU limit, busy neighbours, swapping, and a "
                           "slow disk under the log."});
    if (system->total_ns >= 2 * LONG_PAUSE_NS && system->total_ns >= 0.1 * paused_ns)
        add(findings,
            (struct draft){"system-time", RANK_SYMPTOM, system,
                           text_format("In %lld pause%s the kernel used more CPU than the GC "
                                       "itself, %s in all.",
                                       (long long)system->count, system->count == 1 ? "" : "s",
                                       duration(system->total_ns).text),
                           "Check for swapping and the compaction of transparent huge pages. If "
                           "the heap was growing, try -Xms equal to -Xmx with "
                           "-XX:+AlwaysPreTouch."});
}

static void find_setup(struct findings *findings)
{
    const struct basis *basis = findings->basis;
    double workers = document_get_number(basis->jvm, "parallel_workers");
    double cpus = document_get_number(basis->jvm, "cpus");
    bool compresses = gc_is(basis, "g1") || gc_is(basis, "parallel") || gc_is(basis, "cms");
    if (workers > 2 * cpus && cpus > 0)
        add(findings, (struct draft){"flags", RANK_SETUP, NULL,
                                     text_format("The GC has %.0f parallel threads for %.0f CPU%s.",
                                                 workers, cpus, cpus == 1 ? "" : "s"),
                                     "Try without -XX:ParallelGCThreads."});
    if (compresses && basis->heap_is_limit && basis->heap_bytes >= 32 * GIGABYTE &&
        basis->heap_bytes < 40 * GIGABYTE && runs_out_of_room(findings))
        add(findings,
            (struct draft){"flags", RANK_SETUP, NULL,
                           text_format("A heap of %s is just too large for compressed references.",
                                       units_bytes(basis->heap_bytes).text),
                           "Try -Xmx31g, which can hold more objects."});
    if (basis->source->gap)
        add(findings,
            (struct draft){"logging-gap", RANK_SETUP, NULL,
                           text_format("Part of the record is missing: %s.", basis->source->gap),
                           "Take the totals as lower bounds, and other findings as "
                           "possibly missed."});
}

static bool is_worse(const struct finding *a, const struct finding *b)
{
    return a->rank != b->rank ? a->rank > b->rank : a->cost_ns > b->cost_ns;
}

json_t *findings_of(const struct basis *basis)
{
    static void (*const rules[])(struct findings *) = {
        find_leak,      find_crowding,   find_generation_size, find_failures,
        find_humongous, find_pressure,   find_promotion,       find_requests,
        find_starving,  find_long_pause, find_slow_safepoints, find_setup,
    };
    struct findings findings = {.basis = basis, .tallies = basis->diagnosis->tallies};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        rules[i](&findings);
    json_t *array = json_array();
    for (size_t i = 0; i < findings.count; i++) {
        size_t place = 0;
        for (size_t earlier = 0; earlier < i; earlier++)
            place += !is_worse(&findings.items[i], &findings.items[earlier]);
        json_array_insert_new(array, place, findings.items[i].object);
    }
    secrets_mask_document(array); /* a quoted line may be the program's own */
    return array;
}
