#include "collectors/readers/gclog/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"
#include "base/words.h"
#include "collectors/readers/gclog/rotation.h"
#include "collectors/readers/gclog/stream.h"
#include "collectors/readers/gclog/totals.h"
#include "collectors/readers/gclog/warnings.h"

/* The files of one JVM. */
struct log {
    struct gclog_summary *summary;
    char *name;
    struct pauses *pauses, *cancellations;
    struct diagnosis *diagnosis;
    struct rotation rotation;
    size_t files;
    struct gclog_facts facts; /* of all files: counts are summed, and the first setting stays */
    json_t *first_not_understood;
    struct warnings *warnings;
    int64_t incomplete, largest_capacity_bytes;
    struct gc_time first, last;
};

struct gclog_summary {
    FILE *stream;
    bool with_timeline;
    struct gc_stretch stretch;
    struct words files;
    const char *file; /* the one being read */
    struct log *logs[GCLOG_JVM_LIMIT];
    size_t log_count;
};

bool gclog_recognises(const unsigned char *head, size_t size)
{
    /* The hole that logrotate's copytruncate leaves can be longer than the peek. */
    if (size == INPUT_PEEK_BYTES && head[0] == 0 && memcmp(head, head + 1, size - 1) == 0)
        return true;
    return gclog_stream_has_lines(head, size);
}

struct gclog_summary *gclog_summary_create(FILE *stream)
{
    struct gclog_summary *summary = memory_new(1, sizeof *summary);
    summary->stream = stream;
    return summary;
}

void gclog_summary_keep_timeline(struct gclog_summary *summary)
{
    summary->with_timeline = true;
}

void gclog_summary_keep_only(struct gclog_summary *summary, struct gc_stretch stretch)
{
    summary->stretch = stretch;
}

/* Past the limit, the last one takes all further names. */
static struct log *log_named(struct gclog_summary *summary, const char *name)
{
    for (size_t i = 0; i < summary->log_count; i++) {
        if (strcmp(summary->logs[i]->name, name) == 0 || i == GCLOG_JVM_LIMIT - 1)
            return summary->logs[i];
    }
    struct log *log = summary->logs[summary->log_count++] = memory_new(1, sizeof *log);
    log->summary = summary;
    log->name = text_copy(name);
    log->pauses = pauses_create();
    log->cancellations = pauses_create();
    log->diagnosis = diagnosis_create();
    diagnosis_keep_only(log->diagnosis, summary->stretch);
    log->facts.jvm = GCLOG_UNKNOWN_JVM;
    log->first_not_understood = json_null();
    log->warnings = warnings_create();
    log->largest_capacity_bytes = GC_UNKNOWN;
    log->first = log->last = GC_NO_TIME;
    return log;
}

static void keep_least(int64_t *least, int64_t value)
{
    if (value != GC_UNKNOWN && (*least == GC_UNKNOWN || value < *least))
        *least = value;
}

static void keep_most(int64_t *most, int64_t value)
{
    if (value > *most)
        *most = value;
}

static void diagnose(struct log *log, const struct gclog_collection *collection)
{
    diagnosis_add_collection(
        log->diagnosis,
        &(struct gc_collection){
            .kind = collection->kind,
            .failures = collection->failures,
            .frees_concurrently = collection->frees_concurrently,
            .cause = collection->cause,
            .line = {collection->line.file, collection->line.text, collection->line.number},
            .start = collection->start,
            .end = collection->end,
            .heap_before_bytes = collection->heap_before_bytes,
            .heap_after_bytes = collection->heap_after_bytes,
            .heap_capacity_bytes = collection->heap_capacity_bytes,
            .spaces = &collection->spaces,
            .pauses = collection->pauses,
            .pause_count = collection->pause_count});
}

static void count_collection(void *context, const struct gclog_collection *collection)
{
    struct log *log = context;
    if (log->summary->stretch.to_ns && !diagnosis_covers(log->diagnosis, collection->end))
        return;
    pauses_add_collection(log->pauses, collection->cause);
    for (size_t i = 0; i < collection->pause_count; i++)
        pauses_add_pause(log->pauses, collection->cause, collection->pauses[i].duration_ns);
    log->incomplete += !collection->began || !collection->ended;
    keep_most(&log->largest_capacity_bytes, collection->heap_capacity_bytes);
    keep_least(&log->first.uptime_ns, collection->start.uptime_ns);
    keep_least(&log->first.epoch_ns, collection->start.epoch_ns);
    keep_most(&log->last.uptime_ns, collection->end.uptime_ns);
    keep_most(&log->last.epoch_ns, collection->end.epoch_ns);
    diagnose(log, collection);
    if (log->summary->stream) {
        json_t *object = gclog_collection_json(collection);
        if (log->name[0])
            json_object_set_new(object, "jvm", gc_text_json(log->name));
        char *line = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(15));
        fprintf(log->summary->stream, "%s\n", line);
        free(line);
        json_decref(object);
    }
}

static void take_collection(void *context, const struct gclog_collection *collection)
{
    struct log *log = context;
    warnings_see_collection(log->warnings, log->summary->file, collection);
    if (!rotation_hold(&log->rotation, collection, log->files))
        count_collection(log, collection);
}

static void take_cause(void *context, const char *cause, bool cancellation,
                       const struct gclog_quote *line)
{
    struct log *log = context;
    if (cancellation)
        pauses_add_collection(log->cancellations, cause);
}

static void take_sign(void *context, const struct gc_sign *sign)
{
    struct log *log = context;
    diagnosis_add_sign(log->diagnosis, sign);
}

static void keep_first(int64_t *kept, int64_t value)
{
    if (*kept == GC_UNKNOWN)
        *kept = value;
}

static void add_jvm(struct log *log, const struct gclog_jvm *jvm)
{
    struct gclog_jvm *all = &log->facts.jvm;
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

static void add_facts(struct log *log, const struct gclog_facts *facts)
{
    struct gclog_facts *all = &log->facts;
    add_jvm(log, &facts->jvm);
    if (!all->format)
        all->format = facts->format;
    if (facts->lines_not_understood && !all->lines_not_understood)
        log->first_not_understood = json_pack(
            "{s:o, s:I, s:s, s:o}", "file", gc_text_json(log->summary->file), "line_number",
            (json_int_t)facts->first_not_understood.number, "reason", facts->why_not_understood,
            "line", gc_text_json(facts->first_not_understood.text));
    all->gc_lines += facts->gc_lines;
    all->lines_not_understood += facts->lines_not_understood;
    all->pauses_unlogged |= facts->pauses_unlogged;
    all->stops += facts->stops;
    all->allocated_bytes += facts->allocated_bytes;
    all->allocation_ns += facts->allocation_ns;
}

static struct gclog_listener begin_file(void *context, const char *jvm_name)
{
    struct gclog_summary *summary = context;
    return (struct gclog_listener){take_collection, take_cause, log_named(summary, jvm_name),
                                   take_sign, summary->file};
}

static void end_file(void *context, const struct gclog_facts *facts)
{
    struct log *log = context;
    warnings_see_file(log->warnings, log->summary->file, facts, &log->facts.jvm);
    add_facts(log, facts);
    rotation_add_leftover(&log->rotation, &facts->leftover);
    log->files++;
}

bool gclog_summary_add(struct gclog_summary *summary, struct input *input, struct error *err)
{
    words_add(&summary->files, input_name(input));
    summary->file = summary->files.items[summary->files.count - 1];
    return gclog_read_stream(input, (struct gclog_audience){begin_file, end_file, summary}, err);
}

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

static void put_jvm(const struct log *log, json_t *report)
{
    const struct gclog_jvm *jvm = &log->facts.jvm;
    put(report, "jdk", gc_text_json(jvm->jdk));
    put(report, "gc", gc_text_json(jvm->gc));
    json_t *settings = json_object();
    put(settings, "generational_mode", json_boolean(jvm->generational));
    put(settings, "heap_initial_bytes", gc_number_json(jvm->heap_initial_bytes));
    put(settings, "heap_max_bytes", gc_number_json(jvm->heap_max_bytes));
    put(settings, "heap_largest_seen_bytes", gc_number_json(log->largest_capacity_bytes));
    put(settings, "region_bytes", gc_number_json(jvm->region_bytes));
    put(settings, "cpus", gc_number_json(jvm->cpus));
    put(settings, "parallel_workers", gc_number_json(jvm->parallel_workers));
    put(settings, "concurrent_workers", gc_number_json(jvm->concurrent_workers));
    put(settings, "flags", gc_text_json(jvm->flags));
    put(report, "jvm", settings);
}

static void put_period(const struct log *log, json_t *report)
{
    int64_t span_ns = GC_UNKNOWN;
    /* Dates come first here, because uptime starts over with each run. */
    if (log->first.epoch_ns != GC_UNKNOWN && log->last.epoch_ns != GC_UNKNOWN)
        span_ns = log->last.epoch_ns - log->first.epoch_ns;
    else
        gc_time_between(log->first, log->last, &span_ns);
    put(report, "start", gc_date_json(log->first.epoch_ns));
    put(report, "seconds", gc_seconds_json(span_ns < 0 ? GC_UNKNOWN : span_ns));
}

static const char *why_no_allocation(const struct log *log, const json_t *report)
{
    const char *gc = log->facts.jvm.gc;
    if (json_integer_value(json_object_get(report, "collections")) < 2)
        return "it takes at least two collections";
    if (json_is_null(json_object_get(report, "seconds")))
        return "the log has no times; add the uptime decorator, or -XX:+PrintGCTimeStamps";
    if (gc && strcmp(gc, "z") == 0)
        return "ZGC says what it frees only under the gc+heap tags; log with -Xlog:gc*";
    return "no two collections in a row give the heap's use and differ in time";
}

static void put_allocation(const struct log *log, json_t *report, json_t *unavailable)
{
    const struct gclog_facts *facts = &log->facts;
    if (facts->allocation_ns <= 0) {
        put(report, "allocation", json_null());
        put(unavailable, "allocation", json_string(why_no_allocation(log, report)));
        return;
    }
    double bytes = facts->allocated_bytes > 0 ? facts->allocated_bytes : 0;
    double seconds = facts->allocation_ns / NS_PER_SECOND;
    put(report, "allocation",
        json_pack("{s:f, s:f, s:f}", "bytes_per_second", bytes / seconds, "bytes", bytes, "seconds",
                  seconds));
}

static void put_pauses(const struct log *log, json_t *report, json_t *unavailable)
{
    pauses_put_report(log->pauses, report);
    bool collects = json_integer_value(json_object_get(report, "collections"));
    if (json_integer_value(json_object_get(report, "pauses")) || !(collects || log->facts.stops))
        return;
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(report, "cause_details"), index, row)
        pauses_erase(row);
    pauses_erase(report);
    const char *gc = log->facts.jvm.gc;
    put(unavailable, "pauses",
        json_string(
            !collects
                ? "the log has safepoints, but no collection; add gc* to -Xlog if it lacks that"
            : gc && strcmp(gc, "z") == 0
                ? "ZGC logs them only under the gc+phases tags; log with -Xlog:gc*"
                : "the log holds the end of none"));
}

static void put_diagnosis(struct log *log, json_t *report)
{
    struct diagnosis_source source = {.with_timeline = log->summary->with_timeline};
    source.gap = warnings_gap(log->warnings, &source.mixes_runs);
    /* A log that was copied while it grew can be cut at both ends. */
    char *unread = text_format("%lld GC lines were not understood",
                               (long long)log->facts.lines_not_understood);
    double lines = (double)log->facts.lines_not_understood;
    if (!source.gap && lines > 2 && lines >= 0.05 * document_get_number(report, "collections"))
        source.gap = unread;
    diagnosis_finish(log->diagnosis, &source, report);
    free(unread);
}

/* Frees it, and adds its pauses to `all` unless that is NULL. */
static json_t *finish_log(struct log *log, struct pauses *all)
{
    rotation_release(&log->rotation, (struct gclog_listener){count_collection, NULL, log});
    if (all)
        pauses_merge(all, log->pauses);
    json_t *report = json_pack("{s:s, s:o, s:o}", "kind", "gclog", "log_format",
                               gc_text_json(log->facts.format), "name", gc_text_json(log->name));
    json_t *unavailable = json_object(), *cancelled = json_object();
    put_jvm(log, report);
    put_period(log, report);
    put(report, "events", json_object());
    put_pauses(log, report, unavailable);
    put_allocation(log, report, unavailable);
    pauses_put_totals(log->cancellations, cancelled);
    json_object_set(report, "cancellations", json_object_get(cancelled, "causes"));
    put(report, "incomplete_collections", json_integer(log->incomplete));
    put(report, "gc_lines", json_integer(log->facts.gc_lines));
    put(report, "lines_not_understood", json_integer(log->facts.lines_not_understood));
    put(report, "first_line_not_understood", log->first_not_understood);
    put(report, "unavailable", unavailable);
    put_diagnosis(log, report);
    put(report, "warnings", warnings_finish(log->warnings));

    json_decref(cancelled);
    pauses_destroy(log->cancellations);
    pauses_destroy(log->pauses);
    free(log->name);
    free(log);
    return report;
}

json_t *gclog_summary_finish(struct gclog_summary *summary)
{
    if (!summary->log_count)
        log_named(summary, "");
    /* What other programs wrote to the stream has no name. */
    for (size_t i = summary->log_count; i-- > 0 && summary->log_count > 1;) {
        if (summary->logs[i]->facts.gc_lines)
            continue;
        json_decref(finish_log(summary->logs[i], NULL));
        for (size_t later = i + 1; later < summary->log_count; later++)
            summary->logs[later - 1] = summary->logs[later];
        summary->log_count--;
    }
    json_t *jvms = json_array(), *report;
    struct pauses *all = summary->log_count > 1 ? pauses_create() : NULL;
    for (size_t i = 0; i < summary->log_count; i++)
        json_array_append_new(jvms, finish_log(summary->logs[i], all));
    if (all) {
        report = totals_of_jvms(jvms, all);
    } else {
        report = json_incref(json_array_get(jvms, 0));
        json_decref(jvms);
    }
    words_release(&summary->files);
    free(summary);
    return report;
}

bool gclog_summary_check(const json_t *report, struct error *err)
{
    const json_t *first = json_object_get(report, "first_line_not_understood");
    if (document_get_number(report, "collections") > 0)
        return true;
    if (json_is_object(first))
        return error_input(err,
                           "no collection could be read; line %.0f of %s is not understood, "
                           "because %s",
                           document_get_number(first, "line_number"),
                           document_get_text(first, "file"), document_get_text(first, "reason"));
    return !isnan(document_get_number(report, "stopped_seconds")) ||
           error_input(err, "the log holds no collection; either the JVM made none, or the tags "
                            "that have them were not logged, as -Xlog:gc* does");
}
