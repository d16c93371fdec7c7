#include "model/readings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

const struct reading *readings_find(const struct readings *readings, const char *name)
{
    for (size_t i = 0; i < readings->count; i++)
        if (strcmp(readings->items[i].name, name) == 0)
            return &readings->items[i];
    return NULL;
}

double readings_value(const struct readings *readings, const char *name)
{
    const struct reading *found = readings_find(readings, name);
    return found ? found->value : NAN;
}

static void put(struct readings *readings, const char *name, double value, const char *why_not)
{
    struct reading *reading = (struct reading *)readings_find(readings, name);
    if (!reading) {
        readings->items = memory_grow(readings->items, readings->count, sizeof *reading);
        reading = &readings->items[readings->count++];
        *reading = (struct reading){text_copy(name)};
    }
    free(reading->why_not);
    reading->value = isfinite(value) ? value : NAN;
    reading->why_not = text_copy(why_not);
}

void readings_set(struct readings *readings, const char *name, double value)
{
    put(readings, name, value, NULL);
}

void readings_set_unavailable(struct readings *readings, const char *name, const char *because)
{
    put(readings, name, NAN, because);
}

void readings_add(struct readings *counts, const char *name, double more)
{
    const struct reading *found = readings_find(counts, name);
    if (more != 0)
        readings_set(counts, name, (found ? found->value : 0) + more);
}

void readings_add_all(struct readings *counts, const struct readings *more)
{
    for (size_t i = 0; i < more->count; i++) {
        const struct reading *found = readings_find(counts, more->items[i].name);
        readings_set(counts, more->items[i].name,
                     (found ? found->value : 0) + more->items[i].value);
    }
}

void readings_release(struct readings *readings)
{
    for (size_t i = 0; i < readings->count; i++) {
        free(readings->items[i].name);
        free(readings->items[i].why_not);
    }
    free(readings->items);
    *readings = (struct readings){0};
}
