#include "collectors/readers/jfr/count.h"

#include <math.h>
#include <stdlib.h>

#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/value.h"

struct window {
    int64_t from_epoch_ns, to_epoch_ns;
    json_t *counts;
    size_t chunks;
};

void jfr_add_count(json_t *counts, const char *name, uint64_t more)
{
    json_int_t before = json_integer_value(json_object_get(counts, name));
    if (more)
        json_object_set_new(counts, name, json_integer(before + (json_int_t)more));
}

/* For a thread that has not moved, async-profiler writes one event for a span of many samples. */
static uint64_t count_inside(const struct window *window, const struct jfr_event *event)
{
    struct jfr_value value = jfr_event_value(event);
    int64_t start_ns, span_ns = 0;
    if (!jfr_nanoseconds(jfr_get(value, "startTime"), &start_ns))
        return 0;
    bool starts_inside = start_ns >= window->from_epoch_ns && start_ns < window->to_epoch_ns;
    if (strcmp(event->type->name, "profiler.WallClockSample") != 0)
        return starts_inside;
    uint32_t samples = (uint32_t)jfr_integer(jfr_get(value, "samples"));
    if (!jfr_nanoseconds(jfr_get(value, "timeSpan"), &span_ns) || span_ns <= 0 || samples < 2)
        return starts_inside ? samples : 0;
    double step_ns = (double)span_ns / (samples - 1);
    double first = fmax(0, ceil(((double)window->from_epoch_ns - (double)start_ns) / step_ns));
    double end = fmin(samples, ceil(((double)window->to_epoch_ns - (double)start_ns) / step_ns));
    return end > first ? (uint64_t)(end - first) : 0;
}

static bool count_chunk(struct jfr_chunk *chunk, void *context, struct error *err)
{
    struct window *window = context;
    struct jfr_metadata *metadata = &chunk->metadata;
    uint64_t *inside = memory_new(metadata->type_count, sizeof *inside);
    for (size_t i = 0; i < metadata->type_count; i++)
        metadata->types[i].wanted = true;
    for (struct jfr_event event; jfr_next_event(chunk, &event);)
        inside[event.type->index] += count_inside(window, &event);
    for (size_t i = 0; i < metadata->type_count; i++)
        jfr_add_count(window->counts, metadata->types[i].name, inside[i]);
    free(inside);
    window->chunks++;
    return true;
}

/* NULL unless the file starts as a recording does. */
static struct input *open_recording(const char *path, struct error *err)
{
    struct input *input = input_open(path, err);
    const unsigned char *head = NULL;
    size_t size = 0;
    bool found;
    if (input && input_next(input, &found, err) &&
        (!found || input_peek(input, &head, &size, err))) {
        if (jfr_recognises(head, size))
            return input;
        error_write(err, EXIT_BAD_INPUT, "%s %s", path,
                    size ? "is not a JFR recording"
                         : "is empty: a JVM writes its recording when it exits, and not if killed");
    }
    input_close(input);
    return NULL;
}

bool jfr_is_recording(const char *path)
{
    struct error ignored;
    struct input *input = open_recording(path, &ignored);
    bool opened = input != NULL;
    input_close(input);
    return opened;
}

json_t *jfr_count_events(const char *path, int64_t from_epoch_ns, int64_t to_epoch_ns,
                         struct error *err)
{
    struct input *input = open_recording(path, err);
    if (!input)
        return NULL;
    struct window window = {from_epoch_ns, to_epoch_ns, json_object(), 0};
    struct words missing = {0};
    bool ok = jfr_read(input, count_chunk, &window, &missing, err);
    if (ok && !window.chunks) /* then a note says why */
        ok = error_input(err, "%s", missing.items[0]);
    words_release(&missing);
    input_close(input);
    if (ok)
        return window.counts;
    json_decref(window.counts);
    return NULL;
}
