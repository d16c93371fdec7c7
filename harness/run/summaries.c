#include "run/summaries.h"

#include "base/document.h"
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

/* Takes the report, and gives NULL if its count is 0. */
static json_t *if_any(json_t *report, const char *count, const struct words *notes)
{
    if (!(document_get_number(report, count) > 0)) {
        json_decref(report);
        return NULL;
    }
    json_t *sentences = document_words(notes);
    json_array_extend(json_object_get(report, "warnings"), sentences);
    json_decref(sentences);
    return report;
}

static bool read_all(const struct words *paths, bool with_timeline, struct gc_stretch stretch,
                     struct summaries *summaries, struct error *err)
{
    struct reading reading = {jfr_summary_create(), gclog_summary_create(NULL), {0}};
    jfr_summary_keep_only(reading.recordings, stretch);
    gclog_summary_keep_only(reading.logs, stretch);
    if (with_timeline) {
        jfr_summary_keep_timeline(reading.recordings);
        gclog_summary_keep_timeline(reading.logs);
    }
    *summaries = (struct summaries){0};
    bool opened = true;
    for (size_t i = 0; opened && i < paths->count; i++) {
        struct input *input = input_open(paths->items[i], err);
        opened = input != NULL;
        if (opened && !add_members(&reading, input, &summaries->damage))
            words_add(&reading.notes, summaries->damage.message);
        input_close(input);
    }
    summaries->recordings = if_any(jfr_summary_finish(reading.recordings, &(struct words){0}),
                                   "chunks", &reading.notes);
    summaries->logs = if_any(gclog_summary_finish(reading.logs), "gc_lines", &reading.notes);
    words_release(&reading.notes);
    if (!opened || summaries->recordings || summaries->logs)
        return opened;
    if (summaries->damage.message[0])
        *err = summaries->damage;
    else
        error_input(err,
                    "%s is neither a JFR recording nor a GC log; a JVM writes those with "
                    "-XX:StartFlightRecording=filename=FILE and -Xlog:gc*:FILE",
                    paths->items[0]);
    return false;
}

bool summaries_read(const struct words *paths, bool with_timeline, struct summaries *summaries,
                    struct error *err)
{
    return read_all(paths, with_timeline, (struct gc_stretch){0}, summaries, err);
}

bool summaries_read_stretch(const struct words *paths, struct gc_stretch stretch,
                            struct summaries *summaries, struct error *err)
{
    return read_all(paths, true, stretch, summaries, err);
}

void summaries_release(struct summaries *summaries)
{
    json_decref(summaries->recordings);
    json_decref(summaries->logs);
}
