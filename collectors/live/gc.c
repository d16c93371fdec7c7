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

static void finish(void *state, const struct subject *subject, json_t *record)
{
    struct error err;
    json_t *detail = json_object_get(record, "detail"), *pause_lines = detail ? json_array() : NULL;
    bool is_logged = files_size_bytes(subject->gc_log) > 0 ||
                     error_set(&err, "a flag of the JVM switched off tare's GC log, or moved it");
    json_t *window = is_logged ? gclog_window(subject->gc_log, subject->from_epoch_ns,
                                              subject->to_epoch_ns, pause_lines, &err)
                               : NULL;
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        if (window)
            reading_set(record, readings[i].reading,
                        document_get_number(window, readings[i].field));
        else
            reading_unavailable(record, readings[i].reading, err.message);
    }
    if (window)
        json_object_set(record, "gc_causes", json_object_get(window, "causes"));
    json_object_set_new(detail, "pauses", pause_lines);
    json_decref(window);
}

const struct collector gc_collector = {.finish = finish};
