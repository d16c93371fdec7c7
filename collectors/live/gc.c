/* The collections inside the window, from the launch's GC log. */
#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "collectors/live/collector.h"
#include "collectors/readers/gclog/window.h"

static const struct {
    const char *reading, *field;
} readings[] = {
    {"gc_count", "collections"},
    {"gc_pause_seconds", "pause_seconds"},
    {"gc_worst_pause_seconds", "worst_pause_seconds"},
};

static void finish(void *state, const struct subject *subject, struct launch_record *record)
{
    struct error err;
    json_t *pause_lines = subject->keeps_detail ? json_array() : NULL;
    bool is_logged = files_size_bytes(subject->gc_log) > 0 ||
                     error_set(&err, "a flag of the JVM switched off tare's GC log, or moved it");
    json_t *window = is_logged ? gclog_window(subject->gc_log, subject->from_epoch_ns,
                                              subject->to_epoch_ns, pause_lines, &err)
                               : NULL;
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        if (window)
            readings_set(&record->readings, readings[i].reading,
                         document_get_number(window, readings[i].field));
        else
            readings_set_unavailable(&record->readings, readings[i].reading, err.message);
    }
    codec_read_readings(json_object_get(window, "causes"), &record->gc_causes);
    for (size_t i = 0; i < json_array_size(pause_lines); i++)
        words_add(&record->detail.pauses, json_string_value(json_array_get(pause_lines, i)));
    json_decref(pause_lines);
    json_decref(window);
}

const struct collector gc_collector = {.finish = finish};
