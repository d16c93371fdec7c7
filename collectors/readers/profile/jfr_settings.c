#include "collectors/readers/profile/jfr_settings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/units.h"
#include "collectors/readers/jfr/reader.h"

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

static void add(struct jfr_settings *settings, const char *event, const char *name,
                const char *value)
{
    bool is_sampler = strcmp(event, "jdk.ExecutionSample") == 0;
    if (is_sampler && strcmp(name, "period") == 0)
        note(&settings->cpu_period_ns, nanoseconds_in(value));
    else if (strcmp(event, "jdk.JavaMonitorEnter") == 0 && strcmp(name, "threshold") == 0)
        settings->contention_threshold_ns =
            fmax(settings->contention_threshold_ns, nanoseconds_in(value));
    /* The rest are async-profiler's. */
    else if (is_sampler && strcmp(name, "interval") == 0)
        note(&settings->cpu_period_ns, strtod(value, NULL));
    else if (strcmp(name, "wall") == 0)
        note(&settings->wall_period_ns, strtod(value, NULL));
    else if (strcmp(name, "alloc") == 0)
        note(&settings->allocation_interval_bytes, strtod(value, NULL));
    else if (strcmp(name, "event") == 0)
        settings->samples_wall_clock = strcmp(value, "wall") == 0;
    else if (strcmp(name, "engine") == 0 && strcmp(value, "noop") != 0)
        snprintf(settings->engine, sizeof settings->engine, "%s", value);
}

void jfr_settings_add(struct jfr_settings *settings, const struct jfr_event *event)
{
    struct jfr_value setting = jfr_event_value(event);
    const struct jfr_type *of =
        jfr_type_by_id(&event->chunk->metadata, (uint64_t)jfr_integer(jfr_get(setting, "id")));
    char *name = jfr_name(jfr_get(setting, "name")), *value = jfr_name(jfr_get(setting, "value"));
    if (name && value)
        add(settings, of ? of->name : "", name, value);
    free(name);
    free(value);
}

static bool add_chunk(struct jfr_chunk *chunk, void *settings, struct error *err)
{
    struct jfr_type *types = chunk->metadata.types;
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
