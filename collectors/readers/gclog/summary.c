#include "collectors/readers/gclog/summary.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/readers/gclog/rotation.h"
#include "collectors/readers/gclog/warnings.h"

#define RECOGNISE_STEP_BYTES 4096

struct gclog_summary {
    FILE *stream;
    struct pauses *pauses, *cancellations;
    struct rotation rotation;
    size_t files;
    struct gclog_facts facts; /* of all files: counts are summed, and the first setting stays */
    json_t *first_not_understood;
    struct warnings *warnings;
    const char *name; /* of the file being read */
    int64_t incomplete, largest_capacity_bytes;
    struct gclog_time first, last;
};

bool gclog_recognises(const unsigned char *head, size_t size)
{
    /* The hole that logrotate's copytruncate leaves can be longer than the peek. */
    if (size == INPUT_PEEK_BYTES && head[0] == 0 && memcmp(head, head + 1, size - 1) == 0)
        return true;
    struct gclog_reader *reader = gclog_reader_create((struct gclog_listener){0});
    const struct gclog_facts *facts = gclog_reader_facts(reader);
    for (size_t done = 0; done < size && !facts->gc_lines; done += RECOGNISE_STEP_BYTES)
        gclog_reader_feed(reader, head + done,
                          size - done < RECOGNISE_STEP_BYTES ? size - done : RECOGNISE_STEP_BYTES);
    gclog_reader_finish(reader);
    bool recognised = facts->gc_lines > 0;
    gclog_reader_destroy(reader);
    return recognised;
}

struct gclog_summary *gclog_summary_create(FILE *stream)
{
    struct gclog_summary *summary = memory_new(1, sizeof *summary);
    summary->stream = stream;
    summary->pauses = pauses_create();
    summary->cancellations = pauses_create();
    summary->facts.jvm = GCLOG_UNKNOWN_JVM;
    summary->first_not_understood = json_null();
    summary->warnings = warnings_create();
    summary->largest_capacity_bytes = GCLOG_UNKNOWN;
    summary->first = summary->last = GCLOG_NO_TIME;
    return summary;
}

static void keep_least(int64_t *least, int64_t value)
{
    if (value != GCLOG_UNKNOWN && (*least == GCLOG_UNKNOWN || value < *least))
        *least = value;
}

static void keep_most(int64_t *most, int64_t value)
{
    if (value > *most)
        *most = value;
}

static void count_collection(void *context, const struct gclog_collection *collection)
{
    struct gclog_summary *summary = context;
    pauses_add_collection(summary->pauses, collection->cause);
    for (size_t i = 0; i < collection->pause_count; i++)
        pauses_add_pause(summary->pauses, collection->cause, collection->pauses[i].duration_ns);
    summary->incomplete += !collection->began || !collection->ended;
    keep_most(&summary->largest_capacity_bytes, collection->heap_capacity_bytes);
    keep_least(&summary->first.uptime_ns, collection->start.uptime_ns);
    keep_least(&summary->first.epoch_ns, collection->start.epoch_ns);
    keep_most(&summary->last.uptime_ns, collection->end.uptime_ns);
    keep_most(&summary->last.epoch_ns, collection->end.epoch_ns);
    if (summary->stream) {
        json_t *object = gclog_collection_json(collection);
        char *line = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(15));
        fprintf(summary->stream, "%s\n", line);
        free(line);
        json_decref(object);
    }
}

static void take_collection(void *context, const struct gclog_collection *collection)
{
    struct gclog_summary *summary = context;
    warnings_see_collection(summary->warnings, summary->name, collection);
    if (!rotation_hold(&summary->rotation, collection, summary->files))
        count_collection(summary, collection);
}

static void take_cause(void *context, const char *cause, bool cancellation,
                       const struct gclog_quote *line)
{
    struct gclog_summary *summary = context;
    if (cancellation)
        pauses_add_collection(summary->cancellations, cause);
}

static void keep_first(int64_t *kept, int64_t value)
{
    if (*kept == GCLOG_UNKNOWN)
        *kept = value;
}

static void add_jvm(struct gclog_summary *summary, const struct gclog_jvm *jvm)
{
    struct gclog_jvm *all = &summary->facts.jvm;
    if (!all->jdk[0])
        memcpy(all->jdk, jvm->jdk, sizeof all->jdk);
    if (!all->flags[0])
        memcpy(all->flags, jvm->flags, sizeof all->flags);
    if (!all->gc)
        all->gc = jvm->gc;
    all->generational |= jvm->generational;
    keep_first(&all->heap_initial_bytes, jvm->heap_initial_bytes);
    keep_first(&all->heap_max_bytes, jvm->heap_max_bytes);
    keep_first(&all->region_bytes, jvm->region_bytes);
    keep_first(&all->cpus, jvm->cpus);
    keep_first(&all->parallel_workers, jvm->parallel_workers);
    keep_first(&all->concurrent_workers, jvm->concurrent_workers);
}

static void add_facts(struct gclog_summary *summary, const struct gclog_facts *facts)
{
    struct gclog_facts *all = &summary->facts;
    add_jvm(summary, &facts->jvm);
    if (!all->format)
        all->format = facts->format;
    if (facts->lines_not_understood && !all->lines_not_understood)
        summary->first_not_understood = json_pack(
            "{s:o, s:I, s:s, s:o}", "file", gclog_text_json(summary->name), "line_number",
            (json_int_t)facts->first_not_understood.number, "reason", facts->why_not_understood,
            "line", gclog_text_json(facts->first_not_understood.text));
    all->gc_lines += facts->gc_lines;
    all->lines_not_understood += facts->lines_not_understood;
    all->pauses_unlogged |= facts->pauses_unlogged;
    all->stalls += facts->stalls;
    all->stall_ns += facts->stall_ns;
    keep_most(&all->worst_stall_ns, facts->worst_stall_ns);
    all->allocated_bytes += facts->allocated_bytes;
    all->allocation_ns += facts->allocation_ns;
}

bool gclog_summary_add(struct gclog_summary *summary, struct input *input, struct error *err)
{
    summary->name = input_name(input);
    struct gclog_facts facts;
    bool readable = gclog_read(input, (struct gclog_listener){take_collection, take_cause, summary},
                               &facts, err);
    warnings_see_file(summary->warnings, summary->name, &facts, &summary->facts.jvm);
    add_facts(summary, &facts);
    rotation_add_leftover(&summary->rotation, &facts.leftover);
    summary->files++;
    return readable;
}

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

static void put_jvm(const struct gclog_summary *summary, json_t *report)
{
    const struct gclog_jvm *jvm = &summary->facts.jvm;
    put(report, "jdk", gclog_text_json(jvm->jdk));
    put(report, "gc", gclog_text_json(jvm->gc));
    json_t *settings = json_object();
    put(settings, "generational_mode", json_boolean(jvm->generational));
    put(settings, "heap_initial_bytes", gclog_number_json(jvm->heap_initial_bytes));
    put(settings, "heap_max_bytes", gclog_number_json(jvm->heap_max_bytes));
    put(settings, "heap_largest_seen_bytes", gclog_number_json(summary->largest_capacity_bytes));
    put(settings, "region_bytes", gclog_number_json(jvm->region_bytes));
    put(settings, "cpus", gclog_number_json(jvm->cpus));
    put(settings, "parallel_workers", gclog_number_json(jvm->parallel_workers));
    put(settings, "concurrent_workers", gclog_number_json(jvm->concurrent_workers));
    put(settings, "flags", gclog_text_json(jvm->flags));
    put(report, "jvm", settings);
}

static void put_period(const struct gclog_summary *summary, json_t *report)
{
    int64_t span_ns = GCLOG_UNKNOWN;
    /* Dates come first here, because uptime starts over with each run. */
    if (summary->first.epoch_ns != GCLOG_UNKNOWN && summary->last.epoch_ns != GCLOG_UNKNOWN)
        span_ns = summary->last.epoch_ns - summary->first.epoch_ns;
    else
        gclog_time_between(summary->first, summary->last, &span_ns);
    put(report, "start", gclog_date_json(summary->first.epoch_ns));
    put(report, "seconds", gclog_seconds_json(span_ns < 0 ? GCLOG_UNKNOWN : span_ns));
}

static const char *why_no_allocation(const struct gclog_summary *summary, const json_t *report)
{
    const char *gc = summary->facts.jvm.gc;
    if (json_integer_value(json_object_get(report, "collections")) < 2)
        return "it takes at least two collections";
    if (json_is_null(json_object_get(report, "seconds")))
        return "the log has no times; add the uptime decorator, or -XX:+PrintGCTimeStamps";
    if (gc && strcmp(gc, "z") == 0)
        return "ZGC says what it frees only under the gc+heap tags; log with -Xlog:gc*";
    return "no two collections in a row give the heap's use and differ in time";
}

static void put_allocation(const struct gclog_summary *summary, json_t *report, json_t *unavailable)
{
    const struct gclog_facts *facts = &summary->facts;
    if (facts->allocation_ns <= 0) {
        put(report, "allocation", json_null());
        put(unavailable, "allocation", json_string(why_no_allocation(summary, report)));
        return;
    }
    double bytes = facts->allocated_bytes > 0 ? facts->allocated_bytes : 0;
    double seconds = facts->allocation_ns / NS_PER_SECOND;
    put(report, "allocation",
        json_pack("{s:f, s:f, s:f}", "bytes_per_second", bytes / seconds, "bytes", bytes, "seconds",
                  seconds));
}

static void erase_pauses(json_t *row)
{
    put(row, "pauses", json_null());
    put(row, "pause_seconds", json_null());
    put(row, "worst_pause_seconds", json_null());
}

static void put_pauses(const struct gclog_summary *summary, json_t *report, json_t *unavailable)
{
    pauses_put_report(summary->pauses, report);
    if (json_integer_value(json_object_get(report, "pauses")) ||
        !json_integer_value(json_object_get(report, "collections")))
        return;
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(report, "cause_details"), index, row)
        erase_pauses(row);
    erase_pauses(report);
    const char *gc = summary->facts.jvm.gc;
    put(unavailable, "pauses",
        json_string(gc && strcmp(gc, "z") == 0
                        ? "ZGC logs them only under the gc+phases tags; log with -Xlog:gc*"
                        : "the log holds the end of none"));
}

static void put_asides(const struct gclog_summary *summary, json_t *report)
{
    const struct gclog_facts *facts = &summary->facts;
    json_t *cancelled = json_object();
    pauses_put_totals(summary->cancellations, cancelled);
    json_object_set(report, "cancellations", json_object_get(cancelled, "causes"));
    json_decref(cancelled);
    put(report, "allocation_stalls",
        !facts->stalls ? json_null()
                       : json_pack("{s:I, s:f, s:o}", "count", (json_int_t)facts->stalls, "seconds",
                                   facts->stall_ns / NS_PER_SECOND, "worst_seconds",
                                   gclog_seconds_json(facts->worst_stall_ns)));
}

json_t *gclog_summary_finish(struct gclog_summary *summary)
{
    rotation_release(&summary->rotation, (struct gclog_listener){count_collection, NULL, summary});
    json_t *report = json_pack("{s:s, s:o}", "kind", "gclog", "log_format",
                               gclog_text_json(summary->facts.format));
    json_t *unavailable = json_object();
    put_jvm(summary, report);
    put_period(summary, report);
    put(report, "events", json_object());
    put_pauses(summary, report, unavailable);
    put_allocation(summary, report, unavailable);
    put_asides(summary, report);
    put(report, "incomplete_collections", json_integer(summary->incomplete));
    put(report, "gc_lines", json_integer(summary->facts.gc_lines));
    put(report, "lines_not_understood", json_integer(summary->facts.lines_not_understood));
    put(report, "first_line_not_understood", summary->first_not_understood);
    put(report, "unavailable", unavailable);
    put(report, "warnings", warnings_finish(summary->warnings));

    pauses_destroy(summary->cancellations);
    pauses_destroy(summary->pauses);
    free(summary);
    return report;
}
