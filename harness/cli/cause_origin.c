#include "cli/cause_origin.h"

#include "base/document.h"
#include "collectors/readers/gclog/summary.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/summary.h"

struct reading {
    struct jfr_summary *recordings;
    struct gclog_summary *logs;
    struct words notes;
};

static bool add_chunk(struct jfr_chunk *chunk, void *recordings, struct error *err)
{
    jfr_summary_add(recordings, chunk);
    return true;
}

static bool add_members(struct reading *reading, struct input *input, struct error *err)
{
    const unsigned char *head;
    size_t size;
    for (bool found; input_next(input, &found, err);) {
        if (!found)
            return true;
        if (!input_peek(input, &head, &size, err) ||
            !(jfr_recognises(head, size)
                  ? jfr_read(input, add_chunk, reading->recordings, &reading->notes, err)
                  : gclog_summary_add(reading->logs, input, err)))
            break;
    }
    return false;
}

json_t *cause_origin_read(const struct words *paths, struct error *err)
{
    struct reading reading = {jfr_summary_create(), gclog_summary_create(NULL), {0}};
    struct error damage = {0};
    bool opened = true;
    for (size_t i = 0; opened && i < paths->count; i++) {
        struct input *input = input_open(paths->items[i], err);
        opened = input != NULL;
        if (opened && !add_members(&reading, input, &damage))
            words_add(&reading.notes, damage.message);
        input_close(input);
    }
    json_t *recordings = jfr_summary_finish(reading.recordings, &(struct words){0});
    json_t *logs = gclog_summary_finish(reading.logs), *report = NULL;
    bool has_recording = document_get_number(recordings, "chunks") > 0;
    bool has_log = document_get_number(logs, "gc_lines") > 0;

    if (opened && has_recording && has_log)
        error_input(err, "--from got both a recording and a GC log; give one of the two");
    else if (opened && (has_recording || has_log))
        report = json_incref(has_log ? logs : recordings);
    else if (opened && damage.message[0])
        *err = damage;
    else if (opened)
        error_input(err,
                    "%s is neither a JFR recording nor a GC log; a JVM writes those with "
                    "-XX:StartFlightRecording=filename=FILE and -Xlog:gc*:FILE",
                    paths->items[0]);
    json_t *notes = document_words(&reading.notes);
    json_array_extend(json_object_get(report, "warnings"), notes);
    json_decref(notes);
    json_decref(recordings);
    json_decref(logs);
    words_release(&reading.notes);
    return report;
}
