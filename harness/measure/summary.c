#include "measure/summary.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "measure/pairs.h"

static json_t *readings_of(const json_t *pair, enum side side)
{
    return json_object_get(json_object_get(pair, side_names[side]), "readings");
}

json_t *summary_unavailable(const char *because)
{
    return json_pack("{so}", "unavailable", document_text(because));
}

/* A pair may lack a counter whose turn it was not, but one that failed to read it spoils it. */
static const char *why_missing(const json_t *pairs, enum side side, const char *name)
{
    size_t numbers = 0;
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *value = json_object_get(readings_of(json_array_get(pairs, i), side), name);
        if (value && !json_is_number(value))
            return json_is_string(value) ? json_string_value(value) : "a pair could not measure it";
        numbers += value != NULL;
    }
    return !numbers && json_array_size(pairs) ? "this side has none" : NULL;
}

static json_t *describe_column(const double *column, size_t count, const char *why_not)
{
    double *known = memory_new(count + 1, sizeof *known);
    size_t known_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(column[i]))
            known[known_count++] = column[i];
    json_t *summary = why_not ? summary_unavailable(why_not)
                      : known_count < FEWEST_PAIRS
                          ? summary_unavailable("an interval needs two pairs")
                          : interval_json(interval_of_mean(known, known_count, PLAIN_ALPHA));
    free(known);
    return summary;
}

json_t *summary_of_reading(const json_t *pairs, const char *name)
{
    size_t count = json_array_size(pairs);
    json_t *reading = json_object();
    double *values[SIDE_COUNT];
    const char *missing = NULL;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const char *because = why_missing(pairs, side, name);
        missing = because ? because : missing;
        values[side] = pairs_reading_column(pairs, side, name);
        json_object_set_new(reading, side_names[side],
                            describe_column(values[side], count, because));
    }
    for (size_t i = 0; i < count; i++)
        values[SIDE_PROFILED][i] -= values[SIDE_BASELINE][i];
    json_object_set_new(reading, "difference",
                        describe_column(values[SIDE_PROFILED], count, missing));
    free(values[SIDE_BASELINE]);
    free(values[SIDE_PROFILED]);
    return reading;
}

json_t *summary_of_readings(const json_t *pairs)
{
    json_t *readings = json_object(), *value;
    const char *name;
    for (size_t i = 0; i < json_array_size(pairs); i++)
        for (int side = SIDE_COUNT - 1; side >= 0; side--)
            json_object_foreach (readings_of(json_array_get(pairs, i), side), name, value)
                if (!json_object_get(readings, name))
                    json_object_set_new(readings, name, summary_of_reading(pairs, name));
    return readings;
}
