#include "collectors/readers/gclog/collection.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/units.h"

static const char *const kind_names[] = {
    [GCLOG_YOUNG] = "young",
    [GCLOG_MIXED] = "mixed",
    [GCLOG_FULL] = "full",
    [GCLOG_DEGENERATED] = "degenerated",
    [GCLOG_CONCURRENT] = "concurrent",
    [GCLOG_MINOR] = "minor",
    [GCLOG_MAJOR] = "major",
};

static int64_t clock_plus(int64_t clock_ns, int64_t ns)
{
    if (clock_ns == GCLOG_UNKNOWN)
        return GCLOG_UNKNOWN;
    return clock_ns + ns > 0 ? clock_ns + ns : 0;
}

struct gclog_time gclog_time_plus(struct gclog_time time, int64_t ns)
{
    return (struct gclog_time){clock_plus(time.uptime_ns, ns), clock_plus(time.epoch_ns, ns)};
}

bool gclog_time_between(struct gclog_time a, struct gclog_time b, int64_t *ns)
{
    /* Uptime comes first because the wall clock can be set. */
    if (a.uptime_ns != GCLOG_UNKNOWN && b.uptime_ns != GCLOG_UNKNOWN)
        *ns = b.uptime_ns - a.uptime_ns;
    else if (a.epoch_ns != GCLOG_UNKNOWN && b.epoch_ns != GCLOG_UNKNOWN)
        *ns = b.epoch_ns - a.epoch_ns;
    else
        return false;
    return true;
}

json_t *gclog_text_json(const char *text)
{
    if (!text || !*text)
        return json_null();
    char *printable = text_copy(text);
    for (char *at = printable; *at; at++) {
        if (*at < ' ' || *at > '~')
            *at = '?';
    }
    json_t *value = json_string_nocheck(printable);
    free(printable);
    return value;
}

json_t *gclog_number_json(int64_t number)
{
    return number == GCLOG_UNKNOWN ? json_null() : json_integer(number);
}

json_t *gclog_seconds_json(int64_t ns)
{
    return ns == GCLOG_UNKNOWN ? json_null() : json_real((double)ns / NS_PER_SECOND);
}

json_t *gclog_date_json(int64_t epoch_ns)
{
    time_t seconds = epoch_ns / NS_PER_SECOND;
    struct tm date;
    char text[32];
    if (epoch_ns == GCLOG_UNKNOWN || !gmtime_r(&seconds, &date) ||
        !strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &date))
        return json_null();
    return json_sprintf("%s.%03dZ", text, (int)(epoch_ns % NS_PER_SECOND / NS_PER_MS));
}

static void put_start(struct gclog_time start, json_t *object)
{
    json_object_set_new(object, "time", gclog_date_json(start.epoch_ns));
    json_object_set_new(object, "uptime_seconds", gclog_seconds_json(start.uptime_ns));
}

static void put_pauses(const struct gclog_collection *collection, json_t *object)
{
    json_t *pauses = json_array();
    double total_ns = 0;
    for (size_t i = 0; i < collection->pause_count; i++) {
        const struct gclog_pause *pause = &collection->pauses[i];
        json_t *row = json_pack("{s:s}", "name", pause->name);
        put_start(pause->start, row);
        json_object_set_new(row, "seconds", gclog_seconds_json(pause->duration_ns));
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
        json_pack("{s:o, s:s, s:o}", "id", gclog_number_json(collection->id), "kind",
                  kind_names[collection->kind], "cause", gclog_text_json(collection->cause));
    put_start(collection->start, object);
    put_pauses(collection, object);
    json_object_set_new(object, "heap_before_bytes",
                        gclog_number_json(collection->heap_before_bytes));
    json_object_set_new(object, "heap_after_bytes",
                        gclog_number_json(collection->heap_after_bytes));
    json_object_set_new(object, "heap_capacity_bytes",
                        gclog_number_json(collection->heap_capacity_bytes));
    json_object_set_new(object, "complete", json_boolean(collection->began && collection->ended));
    json_object_set_new(object, "line_number", json_integer(collection->line.number));
    json_object_set_new(object, "line", gclog_text_json(collection->line.text));
    return object;
}
