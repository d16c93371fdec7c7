#include "collectors/readers/jfr/summary.h"

#include <ctype.h>
#include <inttypes.h>

#include "base/document.h"
#include "base/secrets.h"
#include "collectors/readers/jfr/allocation.h"
#include "collectors/readers/jfr/collections.h"
#include "collectors/readers/jfr/count.h"
#include "collectors/readers/jfr/signs.h"
#include "collectors/readers/jfr/time_text.h"

struct jfr_summary {
    json_t *counts, *formats, *jvm;
    char *jdk;
    const char *gc;
    bool mixes_jvms, declares_data_loss;
    int64_t jvm_start_ns;
    double lost_bytes;

    uint64_t chunks, bytes;
    struct jfr_numbering chunk_starts; /* to notice a chunk that comes twice */
    struct jfr_header previous;
    int64_t start_epoch_ns;
    double recorded_ns;

    struct jfr_collections collections;
    struct jfr_allocation allocation;
    struct jfr_signs signs;
    struct diagnosis *diagnosis;
    bool with_timeline;
};

typedef void event_handler(struct jfr_summary *summary, const struct jfr_event *event);

struct jfr_summary *jfr_summary_create(void)
{
    struct jfr_summary *summary = memory_new(1, sizeof *summary);
    summary->counts = json_object();
    summary->formats = json_object();
    summary->jvm = json_pack("{s:n, s:n, s:n, s:n, s:n, s:n, s:n}", "name", "version", "flags",
                             "command", "pid", "heap_initial_bytes", "heap_max_bytes");
    summary->collections.pauses = pauses_create();
    summary->diagnosis = summary->collections.diagnosis = summary->allocation.diagnosis =
        summary->signs.diagnosis = diagnosis_create();
    return summary;
}

void jfr_summary_keep_timeline(struct jfr_summary *summary)
{
    summary->with_timeline = true;
}

void jfr_summary_keep_only(struct jfr_summary *summary, struct gc_stretch stretch)
{
    diagnosis_keep_only(summary->diagnosis, stretch);
}

/* The first event that gives a fact settles it. */
static void put_fact(struct jfr_summary *summary, const char *key, struct jfr_value value)
{
    if (!json_is_null(json_object_get(summary->jvm, key)))
        return;
    struct jfr_buffer text = {0};
    jfr_add_text(value, SIZE_MAX, &text);
    json_object_set_new(summary->jvm, key,
                        value.kind == JFR_INTEGER ? json_integer(jfr_integer(value))
                                                  : json_string(jfr_buffer_text(&text)));
    free(text.bytes);
}

static void put_count(struct jfr_summary *summary, const char *key, struct jfr_value value)
{
    if (value.kind == JFR_INTEGER && !json_object_get(summary->jvm, key))
        json_object_set_new(summary->jvm, key, json_integer(jfr_integer(value)));
}

/* A system property may be a password. Its value may hold spaces, so it runs to the next flag. */
static void hide_properties(json_t *jvm)
{
    char *flags = text_copy(document_get_text(jvm, "flags")), *kept = flags;
    for (const char *flag = flags, *end; flag && *flag; flag = end) {
        end = strstr(flag, " -") ? strstr(flag, " -") + 1 : flag + strlen(flag);
        size_t length = (size_t)(end - flag), name_length = strcspn(flag, "= ");
        bool hides = strncmp(flag, "-D", 2) == 0 && flag[name_length] == '=' &&
                     name_length + 1 + (*end != '\0') < length;
        memmove(kept, flag, hides ? name_length + 1 : length);
        kept += hides ? name_length + 1 : length;
        if (hides)
            *kept++ = '*';
        if (hides && *end)
            *kept++ = ' ';
    }
    if (flags) {
        *kept = '\0';
        json_object_set_new(jvm, "flags", document_take_text(flags));
    }
}

/* HotSpot's text ends "... JRE (VENDOR) (17.0.15+6), built on ..."; async-profiler's is bare. */
static char *jdk_in(const char *version)
{
    const char *built = strstr(version, "), built on"), *start = built ? built : version;
    while (start > version && start[-1] != '(')
        start--;
    return isdigit((unsigned char)*start) ? text_format("%.*s", (int)strcspn(start, ") "), start)
                                          : NULL;
}

static void add_jvm(struct jfr_summary *summary, const struct jfr_event *event)
{
    struct jfr_value value = jfr_event_value(event);
    int64_t start_ns;
    if (jfr_nanoseconds(jfr_get(value, "jvmStartTime"), &start_ns)) {
        if (!summary->jvm_start_ns)
            summary->jvm_start_ns = start_ns;
        summary->mixes_jvms |= start_ns != summary->jvm_start_ns;
    }
    put_fact(summary, "name", jfr_get(value, "jvmName"));
    put_fact(summary, "version", jfr_get(value, "jvmVersion"));
    put_fact(summary, "flags", jfr_get(value, "jvmArguments"));
    put_fact(summary, "command", jfr_get(value, "javaArguments"));
    if (jfr_field_by_name(event->type, "pid"))
        put_fact(summary, "pid", jfr_get(value, "pid"));
    char *version = summary->jdk ? NULL : jfr_name(jfr_get(value, "jvmVersion"));
    if (version)
        summary->jdk = jdk_in(version);
    free(version);
}

static void add_heap_sizes(struct jfr_summary *summary, const struct jfr_event *event)
{
    put_fact(summary, "heap_initial_bytes", jfr_get(jfr_event_value(event), "initialSize"));
    put_fact(summary, "heap_max_bytes", jfr_get(jfr_event_value(event), "maxSize"));
}

/* SerialOld is absent: it also does the full collections of Parallel, CMS and JDK 8's G1. */
static void name_gc(struct jfr_summary *summary, struct jfr_value collector)
{
    static const struct {
        const char *prefix, *gc;
    } names[] = {
        {"G1", "g1"}, {"Parallel", "parallel"},     {"DefNew", "serial"},  {"ParNew", "cms"},
        {"Z", "z"},   {"Shenandoah", "shenandoah"}, {"Concurrent", "cms"},
    };
    char *name = summary->gc ? NULL : jfr_name(collector);
    for (size_t i = 0; name && i < COUNT_OF(names); i++)
        if (strncmp(name, names[i].prefix, strlen(names[i].prefix)) == 0)
            summary->gc = names[i].gc;
    free(name);
}

static void add_gc_configuration(struct jfr_summary *summary, const struct jfr_event *event)
{
    name_gc(summary, jfr_get(jfr_event_value(event), "oldCollector"));
    name_gc(summary, jfr_get(jfr_event_value(event), "youngCollector"));
    put_count(summary, "parallel_workers", jfr_get(jfr_event_value(event), "parallelGCThreads"));
    put_count(summary, "concurrent_workers",
              jfr_get(jfr_event_value(event), "concurrentGCThreads"));
}

static void add_collection(struct jfr_summary *summary, const struct jfr_event *event)
{
    name_gc(summary, jfr_get(jfr_event_value(event), "name"));
}

static void add_heap_reading(struct jfr_summary *summary, const struct jfr_event *event)
{
    jfr_allocation_add_heap(&summary->allocation, event);
}

static void add_allocation_sample(struct jfr_summary *summary, const struct jfr_event *event)
{
    jfr_allocation_add_sample(&summary->allocation, event);
}

static void add_thread_counter(struct jfr_summary *summary, const struct jfr_event *event)
{
    jfr_allocation_add_counter(&summary->allocation, event);
}

static void add_data_loss(struct jfr_summary *summary, const struct jfr_event *event)
{
    summary->lost_bytes += (double)jfr_integer(jfr_get(jfr_event_value(event), "amount"));
}

static event_handler *handler_for(const struct jfr_type *type)
{
    static const struct {
        const char *event;
        event_handler *handler;
    } handlers[] = {
        {"jdk.JVMInformation", add_jvm},
        {"jdk.GCHeapConfiguration", add_heap_sizes},
        {"jdk.GCConfiguration", add_gc_configuration},
        {"jdk.GarbageCollection", add_collection},
        {"jdk.GCHeapSummary", add_heap_reading},
        {"jdk.ObjectAllocationSample", add_allocation_sample},
        {"jdk.ThreadAllocationStatistics", add_thread_counter},
        {"jdk.DataLoss", add_data_loss},
    };
    for (size_t i = 0; type->is_event && i < COUNT_OF(handlers); i++)
        if (strcmp(type->name, handlers[i].event) == 0)
            return handlers[i].handler;
    return NULL;
}

static void end_run(struct jfr_summary *summary)
{
    jfr_collections_end_run(&summary->collections);
    jfr_allocation_end_run(&summary->allocation);
}

static void add_header(struct jfr_summary *summary, const struct jfr_chunk *chunk)
{
    const struct jfr_header *header = &chunk->header;
    if (!jfr_header_continues(header, &summary->previous))
        end_run(summary);
    if (!summary->chunks || header->start_epoch_ns < summary->start_epoch_ns)
        summary->start_epoch_ns = header->start_epoch_ns;
    summary->previous = *header;
    summary->chunks++;
    summary->bytes += chunk->size;
    int64_t start[] = {header->start_epoch_ns, header->start_ticks};
    jfr_number(&summary->chunk_starts, start, sizeof start);

    struct gc_sign watched = {GC_RUNNING, {GC_UNKNOWN, header->start_epoch_ns}};
    diagnosis_add_sign(summary->diagnosis, &watched);
    if (!__builtin_add_overflow(watched.end.epoch_ns, header->duration_ns, &watched.end.epoch_ns))
        diagnosis_add_sign(summary->diagnosis, &watched);

    char format[32];
    snprintf(format, sizeof format, "%u.%u", header->major, header->minor);
    jfr_add_count(summary->formats, format, 1);
}

void jfr_summary_add(struct jfr_summary *summary, struct jfr_chunk *chunk)
{
    add_header(summary, chunk);
    struct jfr_type *types = chunk->metadata.types;
    struct {
        event_handler *own;
        jfr_collection_reader *collection;
        jfr_sign_reader *sign;
    } *handlers = memory_new(chunk->metadata.type_count, sizeof *handlers);
    bool is_from_jvm = false;
    for (size_t i = 0; i < chunk->metadata.type_count; i++) {
        handlers[i].own = handler_for(&types[i]);
        is_from_jvm |= handlers[i].own == add_data_loss;
    }
    for (size_t i = 0; i < chunk->metadata.type_count; i++) {
        if (types[i].is_event && strncmp(types[i].name, "jdk.", 4) == 0) {
            handlers[i].collection = jfr_collection_reader_for(types[i].name);
            handlers[i].sign = is_from_jvm ? jfr_sign_reader_for(types[i].name) : NULL;
        }
        if (handlers[i].sign)
            jfr_signs_sift(&types[i]);
        types[i].wanted = handlers[i].own || handlers[i].collection || handlers[i].sign;
    }
    /* With jfrsync, async-profiler's chunks follow the JVM's and cover the same time again. */
    if (chunk->header.duration_ns > 0 && (is_from_jvm || !summary->declares_data_loss))
        summary->recorded_ns += (double)chunk->header.duration_ns;
    summary->declares_data_loss |= is_from_jvm;

    for (struct jfr_event event; jfr_next_event(chunk, &event);) {
        size_t type = event.type->index;
        if (handlers[type].own)
            handlers[type].own(summary, &event);
        if (handlers[type].collection)
            handlers[type].collection(&summary->collections, jfr_event_value(&event));
        if (handlers[type].sign)
            handlers[type].sign(&summary->signs, jfr_event_value(&event));
    }
    for (size_t i = 0; i < chunk->metadata.type_count; i++)
        jfr_add_count(summary->counts, types[i].name, types[i].count);
    free(handlers);
    jfr_signs_end_chunk(&summary->signs);
    jfr_collections_end_chunk(&summary->collections);
    jfr_allocation_end_chunk(&summary->allocation);
}

static json_int_t count_of(const struct jfr_summary *summary, const char *event)
{
    return json_integer_value(json_object_get(summary->counts, event));
}

/* A note starts with a path, which need not be UTF-8. */
static json_t *note_json(const char *note)
{
    struct jfr_buffer text = {0};
    jfr_add_utf8(&text, note);
    json_t *string = json_string(jfr_buffer_text(&text));
    free(text.bytes);
    return string;
}

static json_t *warnings_of(const struct jfr_summary *summary, const struct words *missing)
{
    json_t *warnings = json_array();
    for (size_t i = 0; i < missing->count; i++)
        json_array_append_new(warnings, note_json(missing->items[i]));
    if (summary->mixes_jvms)
        json_array_append_new(warnings, json_string("the totals mix several JVM runs, and the JDK "
                                                    "and GC are those of the first"));
    if (summary->chunks > summary->chunk_starts.count)
        json_array_append_new(
            warnings, json_sprintf("%" PRIu64 " chunks repeat earlier ones, as in two dumps of one "
                                   "recording, so their events count twice",
                                   summary->chunks - summary->chunk_starts.count));
    if (summary->collections.inferred)
        json_array_append_new(
            warnings, json_sprintf("%" PRIu64 " collections lack jdk.GCPhasePause events: their "
                                   "total and worst pause are exact, but the count of pauses and "
                                   "the percentiles are inferred",
                                   summary->collections.inferred));
    return warnings;
}

static void put(json_t *report, const char *key, json_t *value, const char *why_unavailable)
{
    if (!value)
        json_object_set_new(json_object_get(report, "unavailable"), key,
                            json_string(why_unavailable));
    json_object_set_new(report, key, value ? value : json_null());
}

static void put_pauses(const struct jfr_summary *summary, json_t *report)
{
    pauses_put_report(summary->collections.pauses, report);
    if (count_of(summary, "jdk.GarbageCollection") || count_of(summary, "jdk.GCPhasePause"))
        return;
    /* A recording that describes its GC would have had its collections too. */
    if (count_of(summary, "jdk.GCConfiguration") && !count_of(summary, "jdk.GCHeapSummary"))
        return;
    put(report, "pauses", NULL,
        "the recording has no jdk.GarbageCollection events: they were off, or there was no GC");
    static const char *const unknown[] = {"collections", "pause_seconds", "worst_pause_seconds"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        json_object_set_new(report, unknown[i], json_null());
}

static void put_diagnosis(struct jfr_summary *summary, json_t *report)
{
    if (summary->signs.region_bytes > 0)
        json_object_set_new(summary->jvm, "region_bytes",
                            json_integer(summary->signs.region_bytes));
    diagnosis_finish(summary->diagnosis,
                     &(struct diagnosis_source){
                         .is_recording = true,
                         .mixes_runs = summary->mixes_jvms,
                         .lacks_short_stops = !summary->signs.saw_short_stop,
                         .allocation_is_sampled =
                             summary->allocation.sampled_bytes > 0 &&
                             json_is_true(json_object_get(json_object_get(report, "allocation"),
                                                          "is_lower_bound")),
                         .lacks_cpu_times = !count_of(summary, "jdk.GCCPUTime"),
                         .with_timeline = summary->with_timeline,
                         .boot_epoch_ns = summary->jvm_start_ns,
                         .gap = count_of(summary, "jdk.DataLoss") ? "JFR dropped events" : NULL},
                     report);
}

json_t *jfr_summary_finish(struct jfr_summary *summary, const struct words *missing)
{
    end_run(summary);
    hide_properties(summary->jvm);
    secrets_mask_document(summary->jvm);
    double seconds = summary->recorded_ns / NS_PER_SECOND;
    json_t *report = json_pack("{s:s, s:o, s:I, s:I, s:s, s:f, s:o, s:O, s:{}}", "kind", "jfr",
                               "formats", summary->formats, "chunks", (json_int_t)summary->chunks,
                               "bytes", (json_int_t)summary->bytes, "start",
                               jfr_date_text(summary->start_epoch_ns, 0).text, "seconds", seconds,
                               "jvm", summary->jvm, "events", summary->counts, "unavailable");
    put(report, "jdk", json_string(summary->jdk), "no jdk.JVMInformation event names it");
    put(report, "gc", json_string(summary->gc), "no GC event names it");
    put_pauses(summary, report);
    bool gc_frees_in_pauses =
        summary->gc && strcmp(summary->gc, "z") != 0 && strcmp(summary->gc, "shenandoah") != 0;
    put(report, "allocation",
        jfr_allocation_report(&summary->allocation, gc_frees_in_pauses, seconds),
        "it takes two collections, allocation samples or threads' allocation statistics");
    put(report, "data_loss",
        summary->declares_data_loss
            ? json_pack("{s:I, s:f}", "times", count_of(summary, "jdk.DataLoss"), "bytes",
                        summary->lost_bytes)
            : NULL,
        "the recording's writer does not report it");
    put_diagnosis(summary, report);
    json_object_set_new(report, "warnings", warnings_of(summary, missing));

    json_decref(summary->counts);
    jfr_numbering_release(&summary->chunk_starts);
    pauses_destroy(summary->collections.pauses);
    free(summary->jdk);
    free(summary);
    return report;
}
