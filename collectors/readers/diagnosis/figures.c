#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "collectors/readers/diagnosis/state.h"

void figures_put_time(const struct diagnosis *diagnosis, int64_t ns, json_t *object)
{
    bool known = ns != GC_UNKNOWN, dated = known && diagnosis->clock_is_date;
    int64_t boot_ns = dated ? diagnosis->boot_epoch_ns : 0;
    json_object_set_new(object, "time", gc_date_json(dated ? ns : GC_UNKNOWN));
    json_object_set_new(object, "uptime_seconds",
                        known && boot_ns != GC_UNKNOWN
                            ? json_real(fmax(0, (double)(ns - boot_ns) / NS_PER_SECOND))
                            : json_null());
    json_object_set_new(
        object, "at_seconds",
        document_number(known ? (double)(ns - diagnosis->first_ns) / NS_PER_SECOND : NAN));
}

/* Takes the value, and drops it if there is a reason why it is unavailable. */
static void put(json_t *report, const char *key, json_t *value, const char *why_unavailable)
{
    if (why_unavailable) {
        json_object_set_new(json_object_get(report, "unavailable"), key,
                            json_string(why_unavailable));
        json_decref(value);
    }
    json_object_set_new(report, key, why_unavailable ? json_null() : value);
}

static const char *why_no_period(const struct basis *basis)
{
    if (!basis->diagnosis->has_clock)
        return "the log has no times; add the uptime decorator, or -XX:+PrintGCTimeStamps";
    if (basis->source->mixes_runs && !basis->diagnosis->clock_is_date)
        return "the log mixes several runs and has no dates; inspect each run alone";
    const struct tally *pauses = &basis->diagnosis->tallies[TALLY_PAUSE];
    double within_ns = pauses->count == 1 ? pauses->total_ns + NS_PER_MS : 0;
    return basis->seconds * NS_PER_SECOND > within_ns ? NULL : "it covers no time between pauses";
}

static json_t *tally_json(const struct diagnosis *diagnosis, const struct tally *tally)
{
    if (!tally->count)
        return json_null();
    json_t *worst = json_pack("{so}", "name", gc_text_json(tally->name));
    figures_put_time(diagnosis, tally->worst_at_ns, worst);
    return json_pack("{sI sf so so}", "count", (json_int_t)tally->count, "seconds",
                     tally->total_ns / NS_PER_SECOND, "worst_seconds",
                     gc_seconds_json(tally->worst_ns), "worst", worst);
}

static json_t *window_json(const struct diagnosis *diagnosis, const struct windows *windows)
{
    json_t *object = json_pack("{so}", "pause_seconds", gc_seconds_json(windows->worst_ns));
    int64_t at_ns =
        windows->worst_at_ns > diagnosis->first_ns ? windows->worst_at_ns : diagnosis->first_ns;
    figures_put_time(diagnosis, windows->worst_ns ? at_ns : GC_UNKNOWN, object);
    return object;
}

static void put_pauses(const struct basis *basis, json_t *report)
{
    const struct diagnosis *diagnosis = basis->diagnosis;
    const char *no_period = why_no_period(basis);
    const char *why = document_get_text(json_object_get(report, "unavailable"), "pauses");
    why = why ? why : no_period;
    put(report, "observed_seconds", document_number(basis->seconds), no_period);
    put(report, "paused_share", document_number(basis->paused_share), why);
    put(report, "worst_second", window_json(diagnosis, &diagnosis->second), why);
    put(report, "worst_minute", window_json(diagnosis, &diagnosis->minute),
        why || basis->seconds >= 60 ? why : "it covers less than a minute");
}

static void put_stops(const struct basis *basis, json_t *report)
{
    const struct diagnosis *diagnosis = basis->diagnosis;
    const char *why = NULL;
    if (basis->source->is_recording && (!basis->stops->count || basis->source->lacks_short_stops))
        why = "the recording lacks the short safepoints; record with settings=profile";
    else if (!basis->stops->count)
        why = "the log has no safepoint lines; add safepoint to -Xlog, or "
              "-XX:+PrintGCApplicationStoppedTime on JDK 8";
    put(report, "stopped_seconds", json_real(basis->stops->total_ns / NS_PER_SECOND), why);
    put(report, "safepoints", tally_json(diagnosis, basis->stops), NULL);
    put(report, "time_to_safepoint", tally_json(diagnosis, basis->reaches), NULL);
    json_t *stalls = tally_json(diagnosis, &diagnosis->tallies[TALLY_STALL]);
    json_object_del(stalls, "worst"); /* a stall has no name, and the finding has its time */
    put(report, "allocation_stalls", stalls, NULL);
}

static void put_counts(const struct basis *basis, json_t *report)
{
    const struct tally *tallies = basis->diagnosis->tallies;
    json_t *kinds = json_object();
    for (size_t kind = 0; kind < COUNT_OF(gc_kind_names); kind++) {
        if (basis->diagnosis->kinds[kind] || kind == GC_FULL)
            json_object_set_new(kinds, gc_kind_names[kind],
                                json_integer(basis->diagnosis->kinds[kind]));
    }
    const char *why = json_is_null(json_object_get(report, "collections"))
                          ? document_get_text(json_object_get(report, "unavailable"), "pauses")
                          : NULL;
    put(report, "kinds", kinds, why);
    put(report, "failures",
        json_pack("{sI sI sI}", "evacuation", (json_int_t)tallies[TALLY_EVACUATION_FAILURE].count,
                  "promotion", (json_int_t)tallies[TALLY_PROMOTION_FAILURE].count,
                  "concurrent_mode", (json_int_t)tallies[TALLY_CONCURRENT_MODE_FAILURE].count),
        why);
    put(report, "explicit_collections", json_integer(tallies[TALLY_EXPLICIT].count), why);
}

static void put_live(const struct basis *basis, json_t *report)
{
    const struct live_set *live = &basis->live;
    bool known = !isnan(live->bytes);
    const char *why = known ? NULL : "no collection says how much of the heap it left in use";
    put(report, "live_bytes", json_integer(known ? (json_int_t)fmin(live->bytes, 9e18) : 0), why);
    put(report, "live_is_upper_bound", known ? json_boolean(live->is_upper_bound) : json_null(),
        NULL);
    if (!why && basis->source->mixes_runs)
        why = "it mixes several runs";
    if (!why && isnan(live->growth_bytes_per_second))
        why = "the old generation was not collected often enough to tell its garbage from growth";
    put(report, "live_growth_bytes_per_second", document_number(live->growth_bytes_per_second),
        why);
}

static void put_promotion(const struct basis *basis, json_t *report)
{
    const struct diagnosis *diagnosis = basis->diagnosis;
    const char *why = why_no_period(basis);
    if (!diagnosis->kinds[GC_YOUNG] && !diagnosis->kinds[GC_MINOR] && !diagnosis->promotion_known)
        why = "there is no collection of a young generation alone";
    else if (!diagnosis->promotion_known)
        why = basis->source->is_recording
                  ? "a recording has it only for G1 and Parallel; a GC log has it for others"
                  : "the log does not give the generations' sizes; log with -Xlog:gc*, or "
                    "-XX:+PrintGCDetails on JDK 8";
    put(report, "promotion",
        json_pack("{so sf so}", "bytes_per_second",
                  document_number(why ? NAN : diagnosis->promoted_bytes / basis->seconds), "bytes",
                  diagnosis->promoted_bytes, "survival_share",
                  document_number(diagnosis->young_bytes > 0
                                      ? fmin(1, diagnosis->survived_bytes / diagnosis->young_bytes)
                                      : NAN)),
        why);
}

static void put_humongous(const struct basis *basis, json_t *report)
{
    const struct diagnosis *diagnosis = basis->diagnosis;
    if (strcmp(basis->gc, "g1") != 0) {
        put(report, "humongous", json_null(), NULL);
        return;
    }
    bool known = diagnosis->humongous_known, is_recording = basis->source->is_recording;
    int64_t seen = diagnosis->humongous_objects.count;
    put(report, "humongous",
        json_pack("{sI so so}", "collections",
                  (json_int_t)diagnosis->tallies[TALLY_HUMONGOUS].count, "peak_bytes",
                  gc_number_json(known ? diagnosis->humongous_peak_bytes : GC_UNKNOWN),
                  "allocated_bytes", document_number(known ? diagnosis->new_humongous_bytes : NAN)),
        NULL);
    if (!known)
        json_object_set_new(json_object_get(report, "unavailable"), "humongous_bytes",
                            json_string(is_recording ? "a recording does not count their regions"
                                                     : "only -Xlog:gc* counts their regions"));
    put(report, "humongous_sizes",
        json_pack("{sI sf sf sf}", "seen", (json_int_t)seen, "least_bytes",
                  diagnosis->humongous_objects.least_bytes, "mean_bytes",
                  seen ? diagnosis->humongous_objects.total_bytes / (double)seen : 0, "most_bytes",
                  diagnosis->humongous_objects.most_bytes),
        seen           ? NULL
        : is_recording ? "no jdk.ObjectAllocationOutsideTLAB or jdk.AllocationRequiringGC event "
                         "shows one; they may be off"
                       : "the log shows none; add gc+humongous=debug to -Xlog, or "
                         "-XX:+PrintAdaptiveSizePolicy on JDK 8");
}

/* The findings that a log of the same run could have, and a recording cannot. */
static json_t *unchecked_kinds(const struct basis *basis)
{
    json_t *kinds = json_object();
    if (!basis->source->is_recording || !basis->diagnosis->collections)
        return kinds;
    json_object_set_new(kinds, "out-of-memory", json_string("JFR has no event for a full heap"));
    bool has_long_pauses = basis->diagnosis->tallies[TALLY_PAUSE].worst_ns >= GC_NOTABLE_NS;
    for (size_t i = 0; i < 2 && basis->source->lacks_cpu_times && has_long_pauses; i++)
        json_object_set_new(kinds, i ? "system-time" : "starved",
                            json_string("it has no jdk.GCCPUTime events, which came with JDK 20"));
    return kinds;
}

static struct basis basis_of(const struct diagnosis *diagnosis,
                             const struct diagnosis_source *source, const json_t *report)
{
    bool tabled = !diagnosis->tallies[TALLY_STOP].count;
    const char *gc = document_get_text(report, "gc");
    struct basis basis = {
        .diagnosis = diagnosis,
        .source = source,
        .gc = gc ? gc : "",
        .jvm = json_object_get(report, "jvm"),
        .stops = &diagnosis->tallies[TALLY_STOP + tabled],
        .reaches = &diagnosis->tallies[TALLY_REACH + tabled],
        .seconds = (double)(diagnosis->last_ns - diagnosis->first_ns) / NS_PER_SECOND,
        .allocated_bytes = document_get_number(json_object_get(report, "allocation"), "bytes"),
    };
    if (why_no_period(&basis))
        basis.seconds = NAN;
    basis.paused_share = document_get_number(report, "pause_seconds") / basis.seconds;
    if (basis.paused_share > 1) /* times are rounded more than pauses are */
        basis.paused_share = 1;
    basis.heap_bytes = document_get_number(basis.jvm, "heap_max_bytes");
    basis.heap_is_limit = basis.heap_bytes > 0;
    if (!basis.heap_is_limit)
        basis.heap_bytes =
            diagnosis->largest_capacity_bytes ? (double)diagnosis->largest_capacity_bytes : NAN;
    basis.live = live_set_of(diagnosis, basis.heap_bytes);
    basis.live.keeps_rising &= !source->mixes_runs;
    return basis;
}

/* The readers meter the allocation of the whole period. */
static void cut_to_stretch(struct diagnosis *diagnosis, bool is_sampled, json_t *allocation)
{
    if (diagnosis->first_ns < diagnosis->stretch.from_ns)
        diagnosis->first_ns = diagnosis->stretch.from_ns;
    if (diagnosis->last_ns > diagnosis->stretch.to_ns)
        diagnosis->last_ns = diagnosis->stretch.to_ns;
    const struct timeline *timeline = &diagnosis->timeline;
    double bytes = 0, metered_ns = 0;
    for (int64_t number = timeline->first; timeline->buckets && number <= timeline->last;
         number++) {
        const struct bucket *bucket = timeline_bucket(timeline, number);
        bytes += fmax(0, bucket->of[is_sampled ? SERIES_SAMPLED : SERIES_ALLOCATED]);
        metered_ns += fmax(0, bucket->of[SERIES_METERED]);
    }
    double seconds =
        (is_sampled ? (double)(diagnosis->last_ns - diagnosis->first_ns) : metered_ns) /
        NS_PER_SECOND;
    json_object_update_new(allocation, json_pack("{so sf sf}", "bytes_per_second",
                                                 document_number(bytes / seconds), "bytes", bytes,
                                                 "seconds", seconds));
}

void diagnosis_finish(struct diagnosis *diagnosis, const struct diagnosis_source *source,
                      json_t *report)
{
    if (source->boot_epoch_ns > 0)
        diagnosis->boot_epoch_ns = source->boot_epoch_ns;
    if (source->mixes_runs)
        diagnosis->boot_epoch_ns = GC_UNKNOWN;
    if (diagnosis->stretch.to_ns)
        cut_to_stretch(diagnosis, source->allocation_is_sampled,
                       json_object_get(report, "allocation"));
    diagnosis_close_windows(diagnosis);
    struct basis basis = basis_of(diagnosis, source, report);
    put_pauses(&basis, report);
    put_stops(&basis, report);
    put_counts(&basis, report);
    put_live(&basis, report);
    put_promotion(&basis, report);
    put_humongous(&basis, report);
    put(report, "metaspace_bytes", gc_number_json(diagnosis->metaspace_bytes), NULL);
    put(report, "findings", findings_of(&basis), NULL);
    put(report, "not_checked", unchecked_kinds(&basis), NULL);
    if (source->with_timeline) {
        const char *why = why_no_period(&basis);
        if (!why && !diagnosis->timeline.buckets)
            why = "it holds no collection or safepoint";
        put(report, "timeline", why ? NULL : timeline_json(&basis), why);
    }
    timeline_release(&diagnosis->timeline);
    free(diagnosis);
}

void diagnosis_combine(json_t *report)
{
    json_t *findings = json_array(), *kinds = json_object(), *jvm, *finding;
    double stopped_seconds = 0;
    size_t i, j;
    json_array_foreach (json_object_get(report, "jvms"), i, jvm) {
        stopped_seconds += document_get_number(jvm, "stopped_seconds");
        document_add_counts(kinds, json_object_get(jvm, "kinds"));
        json_array_foreach (json_object_get(jvm, "findings"), j, finding) {
            json_t *named = json_copy(finding);
            json_object_set(named, "jvm", json_object_get(jvm, "name"));
            json_array_append_new(findings, named);
        }
    }
    const char *why = "there are several JVMs, and each has its own";
    put(report, "paused_share", NULL, why);
    put(report, "live_bytes", NULL, why);
    put(report, "stopped_seconds", document_number(stopped_seconds),
        isnan(stopped_seconds) ? "not every JVM logs its safepoints" : NULL);
    put(report, "kinds", kinds, NULL);
    put(report, "findings", findings, NULL);
}
