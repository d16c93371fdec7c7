#include "collectors/readers/gclog/warnings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define WARNING_LIMIT 20
#define COMPARED_FILE_LIMIT 4096

struct id_range {
    int64_t lowest, highest;
};

struct warnings {
    json_t *sentences;
    json_t *first_collections; /* of each file, with its name */
    struct id_range *ranges;   /* of each file that has ids */
    size_t range_count;
    int64_t runs_begun;
    const char *gap; /* one of the sentences */
    bool too_many_files, mixing_reported;

    /* Of the file being read */
    bool seen_collection, begins_run;
    struct id_range range;
};

static void forget_file(struct warnings *warnings)
{
    warnings->seen_collection = warnings->begins_run = false;
    warnings->range = (struct id_range){INT64_MAX, GC_UNKNOWN};
}

struct warnings *warnings_create(void)
{
    struct warnings *warnings = memory_new(1, sizeof *warnings);
    warnings->sentences = json_array();
    warnings->first_collections = json_object();
    forget_file(warnings);
    return warnings;
}

/* Takes the text. */
static void warn(struct warnings *warnings, char *text)
{
    if (json_array_size(warnings->sentences) < WARNING_LIMIT)
        json_array_append_new(warnings->sentences, gc_text_json(text));
    free(text);
}

static void warn_of_loss(struct warnings *warnings, char *text)
{
    size_t index = json_array_size(warnings->sentences);
    warn(warnings, text);
    if (!warnings->gap)
        warnings->gap = json_string_value(json_array_get(warnings->sentences, index));
}

static void warn_of_mixing(struct warnings *warnings, char *text)
{
    warnings->mixing_reported = true;
    warn(warnings, text);
}

/* A glob easily takes in both gc.log and gc.log.gz. */
static void check_for_repeat(struct warnings *warnings, const char *name,
                             const struct gclog_collection *first)
{
    if ((first->end.epoch_ns == GC_UNKNOWN && first->end.uptime_ns == GC_UNKNOWN) ||
        json_object_size(warnings->first_collections) == COMPARED_FILE_LIMIT)
        return;
    char *key = text_format("%" PRId64 " %" PRId64 " %" PRId64 " %s", first->end.epoch_ns,
                            first->end.uptime_ns, first->heap_after_bytes, first->line.text);
    const char *earlier = json_string_value(json_object_get(warnings->first_collections, key));
    if (earlier)
        warn_of_mixing(warnings, text_format("%s starts with the same collection as %s, so what "
                                             "they share counts twice; leave one out",
                                             name, earlier));
    else
        json_object_set_new_nocheck(warnings->first_collections, key, gc_text_json(name));
    free(key);
}

void warnings_see_collection(struct warnings *warnings, const char *name,
                             const struct gclog_collection *collection)
{
    if (!warnings->seen_collection)
        check_for_repeat(warnings, name, collection);
    warnings->seen_collection = true;
    if (collection->id == GC_UNKNOWN)
        return;
    warnings->begins_run |= collection->id == 0 && !collection->at_file_start;
    if (collection->id < warnings->range.lowest)
        warnings->range.lowest = collection->id;
    if (collection->id > warnings->range.highest)
        warnings->range.highest = collection->id;
}

static void check_for_mixing(struct warnings *warnings, const char *name,
                             const struct gclog_facts *facts, const struct gclog_jvm *earlier)
{
    const struct gclog_jvm *jvm = &facts->jvm;
    if ((earlier->gc && jvm->gc && strcmp(earlier->gc, jvm->gc) != 0) ||
        (earlier->jdk[0] && jvm->jdk[0] && strcmp(earlier->jdk, jvm->jdk) != 0))
        warn_of_mixing(warnings, text_format("%s is from another JDK or GC than the files before "
                                             "it; the totals mix them, so inspect it alone",
                                             name));
    if (facts->restarts)
        warn_of_mixing(warnings,
                       text_format("%s holds the logs of %" PRId64 " JVM runs, which the totals "
                                   "mix; if they ran at the same time, give each its own file",
                                   name, facts->restarts + 1));
}

static void check_for_loss(struct warnings *warnings, const char *name,
                           const struct gclog_facts *facts)
{
    /* The ids of JVMs that write to one file at the same time say nothing of loss. */
    if (facts->ids_skipped && !facts->restarts)
        warn_of_loss(warnings,
                     text_format("%s skips the ids of %" PRId64 " collections, first before line "
                                 "%" PRId64 "; lines were lost or filtered out, and the totals "
                                 "lack them, unless it mixes JVMs that it does not name",
                                 name, facts->ids_skipped, facts->first_line_after_skip));
    if (facts->lines_dropped)
        warn_of_loss(warnings,
                     text_format("the JVM dropped %" PRId64 " lines of %s, so the totals may be "
                                 "too low; raise -XX:AsyncLogBufferSize, or log less",
                                 facts->lines_dropped, name));
    if (facts->lines_too_long)
        warn(warnings,
             text_format("line %" PRId64 " of %s is longer than the limit of 1 MB, and its rest "
                         "was passed over (such lines: %" PRId64 ")",
                         facts->first_line_too_long, name, facts->lines_too_long));
    if (facts->first_uptime_doubtful)
        warn(warnings, text_format("%s may start in the middle of its first uptime, which would "
                                   "make the period too long; if so, remove line 1",
                                   name));
}

void warnings_see_file(struct warnings *warnings, const char *name, const struct gclog_facts *facts,
                       const struct gclog_jvm *earlier)
{
    check_for_mixing(warnings, name, facts, earlier);
    check_for_loss(warnings, name, facts);
    /* JDK 8's CMS gives one id to entries that can be files apart. */
    if (facts->format && strcmp(facts->format, "unified") == 0)
        warnings->runs_begun += warnings->begins_run;
    warnings->too_many_files |= warnings->range_count == COMPARED_FILE_LIMIT;
    if (warnings->range.highest != GC_UNKNOWN && !warnings->too_many_files) {
        warnings->ranges =
            memory_grow(warnings->ranges, warnings->range_count, sizeof *warnings->ranges);
        warnings->ranges[warnings->range_count++] = warnings->range;
    }
    forget_file(warnings);
}

static int lowest_first(const void *left, const void *right)
{
    const struct id_range *a = left, *b = right;
    return (a->lowest > b->lowest) - (a->lowest < b->lowest);
}

static void check_for_missing_files(struct warnings *warnings)
{
    struct id_range *ranges = warnings->ranges;
    if (warnings->range_count < 2 || warnings->too_many_files)
        return;
    qsort(ranges, warnings->range_count, sizeof *ranges, lowest_first);
    int64_t reached = ranges[0].highest;
    for (size_t i = 1; i < warnings->range_count; i++) {
        if (ranges[i].lowest - reached - 1 > GCLOG_HARMLESS_SKIP)
            warn_of_loss(warnings,
                         text_format("no file holds collections %" PRId64 " to %" PRId64 "; one "
                                     "of the set is missing, or they are from different runs",
                                     reached + 1, ranges[i].lowest - 1));
        if (ranges[i].highest > reached)
            reached = ranges[i].highest;
    }
}

const char *warnings_gap(struct warnings *warnings, bool *mixes_runs)
{
    check_for_missing_files(warnings);
    /* A JVM that starts moves the last run's log into the rotated set. */
    if (warnings->runs_begun > 1 && !warnings->mixing_reported)
        warn_of_mixing(warnings,
                       text_format("the files hold the starts of %" PRId64 " JVM runs, which the "
                                   "totals mix; for one run, name only its files",
                                   warnings->runs_begun));
    *mixes_runs = warnings->mixing_reported;
    return warnings->gap;
}

json_t *warnings_finish(struct warnings *warnings)
{
    json_t *sentences = warnings->sentences;
    json_decref(warnings->first_collections);
    free(warnings->ranges);
    free(warnings);
    return sentences;
}
