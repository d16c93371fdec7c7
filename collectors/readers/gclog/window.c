#include "collectors/readers/gclog/window.h"

#include <string.h>

#include "base/units.h"
#include "collectors/readers/gclog/reader.h"

#define MOST_PAUSE_LINES 200

struct window {
    int64_t from_epoch_ns, to_epoch_ns;
    struct pauses *pauses;
    bool undated;
    json_t *pause_lines;
    double full_collections, stall_ns, allocated_bytes, allocation_ns;
    struct {
        double first_bytes; /* taken off all, so that a flat heap has a slope of exactly 0 */
        double count, seconds, bytes, squares, products;
    } left; /* for the least-squares slope of what collections left in the heap */
};

static bool holds(const struct window *window, struct gc_time time)
{
    return time.epoch_ns >= window->from_epoch_ns && time.epoch_ns < window->to_epoch_ns;
}

static void take_sign(void *context, const struct gc_sign *sign)
{
    struct window *window = context;
    if (!holds(window, sign->end))
        return;
    if (sign->kind == GC_STALL)
        window->stall_ns += (double)sign->duration_ns;
    if (sign->kind == GC_ALLOCATION && holds(window, gc_time_plus(sign->end, -sign->duration_ns))) {
        window->allocated_bytes += sign->amount;
        window->allocation_ns += (double)sign->duration_ns;
    }
}

static void note_heap(struct window *window, const struct gclog_collection *collection)
{
    if (collection->heap_after_bytes == GC_UNKNOWN || !holds(window, collection->start))
        return;
    double seconds = (double)(collection->start.epoch_ns - window->from_epoch_ns) / NS_PER_SECOND;
    if (window->left.count++ == 0)
        window->left.first_bytes = (double)collection->heap_after_bytes;
    double bytes = (double)collection->heap_after_bytes - window->left.first_bytes;
    window->left.seconds += seconds;
    window->left.bytes += bytes;
    window->left.squares += seconds * seconds;
    window->left.products += seconds * bytes;
}

static void put_memory(const struct window *window, const struct gclog_facts *facts, json_t *object)
{
    double count = window->left.count, seconds = window->left.seconds;
    if (facts->jvm.gc && strcmp(facts->jvm.gc, "z") == 0)
        json_object_set_new(object, "stall_seconds", json_real(window->stall_ns / NS_PER_SECOND));
    if (window->allocation_ns > 0)
        json_object_set_new(
            object, "allocated_bytes_per_second",
            json_real(window->allocated_bytes / window->allocation_ns * NS_PER_SECOND));
    if (count > 1)
        json_object_set_new(
            object, "growth_bytes_per_second",
            json_real((count * window->left.products - seconds * window->left.bytes) /
                      (count * window->left.squares - seconds * seconds)));
}

static void take_collection(void *context, const struct gclog_collection *collection)
{
    struct window *window = context;
    window->undated |= collection->start.epoch_ns == GC_UNKNOWN;
    note_heap(window, collection);
    if (holds(window, collection->start)) {
        pauses_add_collection(window->pauses, collection->cause);
        window->full_collections += collection->kind == GC_FULL;
    }
    for (size_t i = 0; i < collection->pause_count; i++) {
        const struct gc_pause *pause = &collection->pauses[i];
        if (!holds(window, pause->start))
            continue;
        pauses_add_pause(window->pauses, collection->cause, pause->duration_ns);
        if (window->pause_lines && json_array_size(window->pause_lines) < MOST_PAUSE_LINES)
            json_array_append_new(
                window->pause_lines,
                json_sprintf("%.3f %.3g %s",
                             (double)(pause->start.epoch_ns - window->from_epoch_ns) /
                                 NS_PER_SECOND,
                             (double)pause->duration_ns / NS_PER_SECOND,
                             *collection->cause ? collection->cause : pause->name));
    }
}

static bool read_window(struct input *input, struct window *window, struct gclog_facts *facts,
                        struct error *err)
{
    bool found;
    const unsigned char *head;
    size_t size;
    if (!input_next(input, &found, err) || !input_peek(input, &head, &size, err) ||
        !gclog_read(input, (struct gclog_listener){take_collection, NULL, window, take_sign}, facts,
                    err))
        return false;
    const char *name = input_name(input);
    /* JDK 8 leaves its log empty until the first collection or a clean exit. */
    if (size && !facts->gc_lines)
        return error_set(err, "%s holds no line of a GC log; check the JVM's logging flags", name);
    if (window->undated)
        return error_set(err,
                         "the collections in %s have no dates; add the time decorator, or "
                         "-XX:+PrintGCDateStamps on JDK 8",
                         name);
    return !facts->pauses_unlogged ||
           error_set(err, "%s does not hold ZGC's pauses; log with -Xlog:gc*", name);
}

json_t *gclog_window(const char *path, int64_t from_epoch_ns, int64_t to_epoch_ns,
                     json_t *pause_lines, struct error *err)
{
    struct input *input = input_open(path, err);
    if (!input)
        return NULL;
    struct window window = {from_epoch_ns, to_epoch_ns, pauses_create(), false, pause_lines};
    struct gclog_facts facts;
    json_t *object = NULL;
    if (read_window(input, &window, &facts, err)) {
        object = json_object();
        pauses_put_totals(window.pauses, object);
        json_object_set_new(object, "full_collections", json_real(window.full_collections));
        put_memory(&window, &facts, object);
        if (facts.lines_not_understood)
            json_object_set_new(object, "lines_not_understood",
                                json_integer(facts.lines_not_understood));
    }
    pauses_destroy(window.pauses);
    input_close(input);
    return object;
}
