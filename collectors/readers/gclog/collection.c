#include "collectors/readers/gclog/collection.h"

#include "base/units.h"

static void put_start(struct gc_time start, json_t *object)
{
    json_object_set_new(object, "time", gc_date_json(start.epoch_ns));
    json_object_set_new(object, "uptime_seconds", gc_seconds_json(start.uptime_ns));
}

static void put_pauses(const struct gclog_collection *collection, json_t *object)
{
    json_t *pauses = json_array();
    double total_ns = 0;
    for (size_t i = 0; i < collection->pause_count; i++) {
        const struct gc_pause *pause = &collection->pauses[i];
        json_t *row = json_pack("{s:s}", "name", pause->name);
        put_start(pause->start, row);
        json_object_set_new(row, "seconds", gc_seconds_json(pause->duration_ns));
        json_array_append_new(pauses, row);
        total_ns += (double)pause->duration_ns;
    }
    json_object_set_new(object, "pause_seconds",
                        collection->pause_count ? json_real(total_ns / NS_PER_SECOND)
                                                : json_null());
    json_object_set_new(object, "pauses", pauses);
}

json_t *gclog_collection_json(const struct gclog_collection *collection)
{
    json_t *object =
        json_pack("{s:o, s:s, s:o}", "id", gc_number_json(collection->id), "kind",
                  gc_kind_names[collection->kind], "cause", gc_text_json(collection->cause));
    put_start(collection->start, object);
    put_pauses(collection, object);
    json_object_set_new(object, "heap_before_bytes", gc_number_json(collection->heap_before_bytes));
    json_object_set_new(object, "heap_after_bytes", gc_number_json(collection->heap_after_bytes));
    json_object_set_new(object, "heap_capacity_bytes",
                        gc_number_json(collection->heap_capacity_bytes));
    json_object_set_new(object, "complete", json_boolean(collection->began && collection->ended));
    json_object_set_new(object, "line_number", json_integer(collection->line.number));
    json_object_set_new(object, "line", gc_text_json(collection->line.text));
    return object;
}
