/* tare inspect: sends each file to the reader for its content. Trouble with one file does not stop
 * the others, and what could be read is printed before the error. */
#include <stdlib.h>

#include "base/document.h"
#include "base/units.h"
#include "cli/command.h"
#include "collectors/readers/gclog/summary.h"
#include "collectors/readers/jfr/fold.h"
#include "collectors/readers/jfr/json_lines.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/selection.h"
#include "collectors/readers/jfr/summary.h"
#include "collectors/readers/profile/journal_lines.h"
#include "collectors/readers/profile/pprof_file.h"
#include "reports/terminal/snapshot.h"

#define COLLECTION_EVENT "jdk.GarbageCollection"

struct settings {
    struct words events;
    const char *stack_depth;
    bool stacks, json, check, timeline;
};

static const struct option_spec options[] = {
    {"event", OPTION_LIST, offsetof(struct settings, events), "NAME",
     "print these events as JSON lines; a GC log has " COLLECTION_EVENT},
    {"stacks", OPTION_SWITCH, offsetof(struct settings, stacks), NULL,
     "print each distinct stack of those events, or of all, with its count"},
    {"stack-depth", OPTION_TEXT, offsetof(struct settings, stack_depth), "N",
     "keep only the top N frames of each stack"},
    {"check", OPTION_SWITCH, offsetof(struct settings, check), NULL,
     "exit with 1 if there is any finding"},
    {"timeline", OPTION_SWITCH, offsetof(struct settings, timeline), NULL,
     "with --json, add the heap, pauses and allocation over time"},
    {"json", OPTION_SWITCH, offsetof(struct settings, json), NULL, "print the summary as JSON"},
    {0},
};

struct inspection {
    const struct settings *settings;
    size_t stack_depth;
    struct jfr_selection selection;
    struct jfr_summary *recordings; /* NULL when events or stacks are asked for */
    struct jfr_fold *fold;          /* NULL unless stacks are */
    struct gclog_summary *logs;     /* NULL until a log is read */
    json_t *profile;                /* the summary of a pprof file, or NULL */
    size_t chunks;
    struct words notes;   /* on gaps in recordings, and files passed over */
    struct error failure; /* the first */
};

static bool add_chunk(struct jfr_chunk *chunk, void *context, struct error *err)
{
    struct inspection *inspection = context;
    inspection->chunks++;
    if (inspection->recordings) {
        jfr_summary_add(inspection->recordings, chunk);
        return true;
    }
    jfr_select_types(&inspection->selection, &chunk->metadata);
    if (!inspection->fold)
        return jfr_write_json_lines(chunk, inspection->stack_depth, stdout, err);
    jfr_fold_add(inspection->fold, chunk);
    return true;
}

static bool add_log(struct inspection *inspection, struct input *input, struct error *err)
{
    bool streams = !inspection->recordings && !inspection->fold &&
                   jfr_selects(&inspection->selection, COLLECTION_EVENT);
    if (!inspection->logs)
        inspection->logs = gclog_summary_create(streams ? stdout : NULL);
    if (inspection->settings->timeline)
        gclog_summary_keep_timeline(inspection->logs);
    return gclog_summary_add(inspection->logs, input, err);
}

static void pass_over(struct inspection *inspection, const struct input *input, const char *why)
{
    if (inspection->notes.count < JFR_MOST_NOTES)
        words_take(&inspection->notes, text_format("%s %s", input_name(input), why));
}

static bool add_profile(struct inspection *inspection, struct input *input, struct error *err)
{
    if (inspection->profile || !inspection->recordings)
        return error_input(err,
                           "%s is a pprof profile, which has no events and is summarised on its "
                           "own; tare snapshot shows its stacks",
                           input_name(input));
    Pprof__Profile *file = pprof_load(input, err);
    inspection->profile = file ? pprof_summarise(file) : NULL;
    pprof__profile__free_unpacked(file, NULL);
    return inspection->profile != NULL;
}

static bool add_member(struct inspection *inspection, struct input *input, struct error *err)
{
    const unsigned char *head;
    size_t size;
    if (!input_peek(input, &head, &size, err))
        return false;
    if (jfr_recognises(head, size))
        return jfr_read(input, add_chunk, inspection, &inspection->notes, err);
    if (pprof_recognises(head, size))
        return add_profile(inspection, input, err);
    if (size > strlen(JOURNAL_MAGIC) && memcmp(head, JOURNAL_MAGIC, strlen(JOURNAL_MAGIC)) == 0)
        return error_input(err, "%s is from tare's agent; read it with tare snapshot",
                           input_name(input));
    /* A program can print more than is peeked at before its first collection. */
    if (gclog_recognises(head, size) || (size == INPUT_PEEK_BYTES && !memchr(head, 0, size)))
        return add_log(inspection, input, err);
    pass_over(inspection, input,
              size ? "is neither a JFR recording nor a GC log; a JVM writes those with "
                     "-XX:StartFlightRecording=filename=FILE and -Xlog:gc*:FILE"
                   : "is empty; if a JVM was killed or still runs, its recording is in its "
                     "repository, by default a dated folder in its temporary folder");
    return true;
}

static void keep_failure(struct inspection *inspection, const struct error *err)
{
    if (!inspection->failure.message[0])
        inspection->failure = *err;
    else if (inspection->notes.count < JFR_MOST_NOTES &&
             strcmp(err->message, inspection->failure.message) != 0)
        words_add(&inspection->notes, err->message);
}

static void add_file(struct inspection *inspection, const char *path)
{
    struct error err = {0};
    struct input *input = input_open(path, &err);
    bool found = true, readable = input != NULL;
    while (readable && (readable = input_next(input, &found, &err)) && found)
        if (!add_member(inspection, input, &err))
            keep_failure(inspection, &err);
    if (!readable)
        keep_failure(inspection, &err);
    input_close(input);
}

/* NULL if no file held a line of a GC log. */
static json_t *finish_logs(struct inspection *inspection)
{
    json_t *report = inspection->logs ? gclog_summary_finish(inspection->logs) : NULL;
    if (!report || json_integer_value(json_object_get(report, "gc_lines")))
        return report;
    json_decref(report);
    words_add(&inspection->notes, "the text is neither a JFR recording nor a GC log; a JVM writes "
                                  "a log with -Xlog:gc*:FILE");
    return NULL;
}

/* A log and a recording may tell of the same collections, so they are never added up. */
static void print_summaries(json_t *recordings, json_t *logs, bool as_json)
{
    if (as_json) {
        if (recordings && logs)
            json_object_set(recordings, "gclog", logs);
        json_dumpf(recordings ? recordings : logs, stdout,
                   JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        putchar('\n');
        return;
    }
    if (recordings && logs)
        puts("JFR recording\n");
    if (recordings)
        jfr_summary_print(recordings, stdout);
    if (recordings && logs)
        puts("\nGC log\n");
    if (logs)
        gclog_summary_print(logs, stdout);
}

static void print_profile(struct inspection *inspection, bool is_alone, bool as_json)
{
    if (!is_alone)
        words_add(&inspection->notes, "a pprof profile was passed over; inspect it on its own");
    else if (as_json)
        document_print(inspection->profile, stdout);
    else
        snapshot_print_pprof_summary(inspection->profile, stdout);
}

static void check_findings(const json_t *recordings, const json_t *logs, struct error *failure)
{
    size_t count = json_array_size(json_object_get(recordings, "findings")) +
                   json_array_size(json_object_get(logs, "findings"));
    if (count)
        error_write(failure, EXIT_CHECK_FAILED, "%zu finding%s", count, count == 1 ? "" : "s");
    else if (!logs && !json_is_number(json_object_get(recordings, "collections")))
        error_write(failure, EXIT_NOT_MEASURED,
                    "nothing was checked, because the input has no GC events; give a GC log, or "
                    "record with settings=profile");
}

static void report(struct inspection *inspection, bool as_json)
{
    struct error *failure = &inspection->failure;
    struct words *notes = &inspection->notes;
    json_t *logs = finish_logs(inspection), *recordings = NULL;
    bool read_any = logs || inspection->chunks;
    if (inspection->profile)
        print_profile(inspection, !read_any, as_json);
    if (inspection->recordings) {
        struct words gaps = {0};
        words_extend(&gaps, notes);
        if (failure->message[0])
            words_add(&gaps, failure->message);
        recordings = jfr_summary_finish(inspection->recordings, &gaps);
        words_release(&gaps);
        if (read_any)
            print_summaries(inspection->chunks ? recordings : NULL, logs, as_json);
    } else if (inspection->fold) {
        jfr_fold_write(inspection->fold, stdout);
    }
    if ((fflush(stdout) != 0 || ferror(stdout)) && !failure->message[0])
        error_write(failure, EXIT_NOT_MEASURED, "cannot write to standard output: %m");

    size_t first_note = 0;
    if (!failure->message[0]) {
        if (!read_any && !inspection->profile)
            error_write(failure, EXIT_BAD_INPUT, "%s",
                        notes->count ? notes->items[first_note++] : "the archive holds no files");
        else if (inspection->fold && !inspection->chunks)
            error_write(failure, EXIT_BAD_INPUT, "a GC log has no stacks; give a JFR recording");
        else if (!logs || inspection->chunks || gclog_summary_check(logs, failure))
            jfr_selection_check(&inspection->selection, failure);
    }
    if (!failure->message[0] && inspection->settings->check)
        check_findings(recordings, logs, failure);
    bool printed_notes = recordings && inspection->chunks && !as_json;
    for (size_t i = first_note; i < notes->count && !printed_notes; i++)
        fprintf(stderr, "tare: warning: %s\n", notes->items[i]);
    json_decref(recordings);
    json_decref(logs);
}

static bool check_usage(const struct arguments *arguments, size_t *stack_depth, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (!arguments->operands.count)
        return error_input(err, "inspect needs a JFR recording or a GC log: tare inspect FILE");
    if ((settings->check || settings->timeline) && (settings->stacks || settings->events.count))
        return error_input(err, "--check and --timeline belong to the summary; leave out --event "
                                "and --stacks");
    if (settings->timeline && !settings->json)
        return error_input(err, "--timeline needs --json; tare report draws it as a page");
    *stack_depth = SIZE_MAX;
    if (!settings->stack_depth)
        return true;
    if (!settings->stacks && !settings->events.count)
        return error_input(err, "the summary has no stacks; use --stack-depth with --event or "
                                "--stacks");
    double depth;
    if (!units_parse(UNIT_COUNT, settings->stack_depth, &depth, err))
        return error_context(err, "--stack-depth");
    if (depth < 1 && settings->stacks)
        return error_input(err, "--stacks needs a --stack-depth of at least 1");
    if (depth < UINT32_MAX)
        *stack_depth = (size_t)depth;
    return true;
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    struct inspection inspection = {settings};
    if (!check_usage(arguments, &inspection.stack_depth, err))
        return err->code;
    inspection.selection = jfr_selection_create(&settings->events);
    if (settings->stacks)
        inspection.fold = jfr_fold_create(inspection.stack_depth);
    else if (!settings->events.count)
        inspection.recordings = jfr_summary_create();
    if (settings->timeline)
        jfr_summary_keep_timeline(inspection.recordings);

    for (size_t i = 0; i < arguments->operands.count; i++)
        add_file(&inspection, arguments->operands.items[i]);
    report(&inspection, settings->json);

    if (inspection.fold)
        jfr_fold_destroy(inspection.fold);
    jfr_selection_release(&inspection.selection);
    words_release(&inspection.notes);
    json_decref(inspection.profile);
    *err = inspection.failure;
    return err->code;
}

const struct command inspect_command = {
    .name = "inspect",
    .summary = "Diagnose GC logs and JFR recordings, summarise a pprof profile, or stream events",
    .operands = "FILE...",
    .example = "tare inspect app.jfr --event GarbageCollection",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
