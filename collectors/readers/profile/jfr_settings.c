#include "collectors/readers/profile/jfr_settings.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/units.h"
#include "collectors/readers/jfr/reader.h"

#define FIRST_ASYNC_THAT_SAMPLES_LOCKS 4

static void note(double *figure, double value)
{
    if (value > 0)
        *figure = *figure == 0 || *figure == value ? value : NAN;
}

static double nanoseconds_in(const char *text)
{
    double seconds;
    return units_parse(UNIT_SECONDS, text, &seconds, &(struct error){0})
               ? round(seconds * NS_PER_SECOND)
               : 0;
}

static void add_of_jdk(struct jfr_settings *settings, const char *event, const char *name,
                       const char *value)
{
    if (strcmp(event, "jdk.ExecutionSample") == 0 && strcmp(name, "period") == 0)
        note(&settings->jdk_period_ns, nanoseconds_in(value));
    else if (strcmp(event, "jdk.JavaMonitorEnter") == 0 && strcmp(name, "threshold") == 0)
        settings->contention_threshold_ns =
            fmax(settings->contention_threshold_ns, nanoseconds_in(value));
}

static void add_of_async(struct jfr_settings *settings, const char *name, const char *value)
{
    double number = fmax(0, strtod(value, NULL));
    if (strcmp(name, "version") ==
        0) /* the first of each recording, of which a file may join several */
        *settings =
            (struct jfr_settings){settings->jdk_period_ns, settings->contention_threshold_ns, true,
                                  (int)fmin(number, INT_MAX)};
    else if (strcmp(name, "interval") == 0)
        settings->interval = number;
    else if (strcmp(name, "wall") == 0)
        settings->wall_period_ns = number ? number : ASYNC_DEFAULT_WALL_NS;
    else if (strcmp(name, "alloc") == 0)
        settings->allocation_interval_bytes = number;
    else if (strcmp(name, "lock") == 0 && settings->version >= FIRST_ASYNC_THAT_SAMPLES_LOCKS)
        settings->lock_interval_ns = number;
    else if (strcmp(name, "lock") == 0)
        settings->contention_threshold_ns = fmax(settings->contention_threshold_ns, number);
    else if (strcmp(name, "event") == 0)
        snprintf(settings->event, sizeof settings->event, "%s", value);
    else if (strcmp(name, "engine") == 0 && strcmp(value, "noop") != 0)
        snprintf(settings->engine, sizeof settings->engine, "%s", value);
}

/* It borrows the names of the JDK's events, but declares types of its own too. */
void jfr_settings_enter(struct jfr_settings *settings, const struct jfr_chunk *chunk)
{
    settings->is_async_chunk = false;
    for (size_t i = 0; i < chunk->metadata.type_count; i++)
        settings->is_async_chunk |= strcmp(chunk->metadata.types[i].name, "profiler.Log") == 0;
}

void jfr_settings_add(struct jfr_settings *settings, const struct jfr_event *event)
{
    struct jfr_value setting = jfr_event_value(event);
    const struct jfr_type *of =
        jfr_type_by_id(&event->chunk->metadata, (uint64_t)jfr_integer(jfr_get(setting, "id")));
    char *name = jfr_name(jfr_get(setting, "name")), *value = jfr_name(jfr_get(setting, "value"));
    if (name && value && settings->is_async_chunk)
        add_of_async(settings, name, value);
    else if (name && value && of)
        add_of_jdk(settings, of->name, name, value);
    free(name);
    free(value);
}

static bool add_chunk(struct jfr_chunk *chunk, void *settings, struct error *err)
{
    struct jfr_type *types = chunk->metadata.types;
    jfr_settings_enter(settings, chunk);
    for (size_t i = 0; i < chunk->metadata.type_count; i++)
        types[i].wanted = strcmp(types[i].name, JFR_SETTING_EVENT) == 0;
    for (struct jfr_event event; jfr_next_event(chunk, &event);)
        jfr_settings_add(settings, &event);
    return true;
}

struct jfr_settings jfr_settings_of(const char *path)
{
    struct jfr_settings settings = {0};
    struct error ignored;
    struct words notes = {0};
    struct input *input = input_open(path, &ignored);
    bool found;
    if (input && input_next(input, &found, &ignored) && found)
        jfr_read(input, add_chunk, &settings, &notes, &ignored);
    input_close(input);
    words_release(&notes);
    return settings;
}
