/* The collections inside the window, from the launch's GC log. */
#include <math.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/collector.h"
#include "collectors/readers/gclog/window.h"

static const struct {
    const char *reading, *field;
} readings[] = {
    {"gc_count", "collections"},
    {"gc_full_count", "full_collections"},
    {"gc_pause_seconds", "pause_seconds"},
    {"gc_worst_pause_seconds", "worst_pause_seconds"},
};

static void add_memory(const json_t *window, const struct subject *subject, struct readings *out)
{
    double seconds = (double)(subject->to_epoch_ns - subject->from_epoch_ns) / NS_PER_SECOND;
    const struct reading rates[] = {
        {"allocated_bytes_per_operation",
         document_get_number(window, "allocated_bytes_per_second") * seconds / subject->operations},
        {"heap_growth_bytes_per_second", document_get_number(window, "growth_bytes_per_second")},
    };
    for (size_t i = 0; !subject->whole_process && i < COUNT_OF(rates); i++) {
        if (isnan(rates[i].value))
            readings_set_unavailable(
                out, rates[i].name,
                "it takes two collections in a window; lengthen that, or shrink the heap");
        else
            readings_set(out, rates[i].name, rates[i].value);
    }
    if (json_object_get(window, "stall_seconds"))
        readings_set(out, "gc_stall_seconds", document_get_number(window, "stall_seconds"));
}

static void finish(void *state, const struct subject *subject, struct launch_record *record)
{
    struct error err;
    json_t *pause_lines = subject->keeps_detail && !subject->was_stopped ? json_array() : NULL;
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
    if (window)
        add_memory(window, subject, &record->readings);
    codec_read_readings(json_object_get(window, "causes"), &record->gc_causes);
    for (size_t i = 0; i < json_array_size(pause_lines); i++)
        words_add(&record->detail.pauses, json_string_value(json_array_get(pause_lines, i)));
    json_decref(pause_lines);
    json_decref(window);
}

const struct collector gc_collector = {.finish = finish};
