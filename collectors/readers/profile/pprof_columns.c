#include "collectors/readers/profile/pprof_columns.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/words.h"

#define LONGEST_NAME 100
#define MOST_SUGGESTIONS 50

/* What Go, Pyroscope, Datadog and async-profiler's converter call them. The unit tells a count from
 * a weight. Of two names for one figure the first counts, unless a name is that of a part. */
static const struct {
    const char *type, *name;
    bool is_part;
} other_names[] = {
    {"cpu", "cpu-time"},
    {"cpu", "cpu-samples"},
    {"wall", "wall-time"},
    {"wall", "wall-samples"},
    {"heap", "heap-space"},
    {"heap", "heap-live-size"},
    {"heap", "live"},
    {"threads", "goroutine"},
    {"contention", "mutex_duration"},
    {"contention", "mutex_count"},
    {"contention", "lock-acquire-wait"},
    {"heap_alloc", "alloc-space"},
    {"heap_alloc", "alloc-size"},
    {"heap_alloc", "alloc_size"},
    {"heap_alloc", "allocations"},
    {"heap_alloc", "alloc_in_new_tlab_bytes", true},
    {"heap_alloc", "alloc_in_new_tlab_objects", true},
    {"heap_alloc", "alloc_outside_tlab_bytes", true},
    {"heap_alloc", "alloc_outside_tlab_objects", true},
};

static const struct {
    const char *name, *unit;
    double scale;
} units[] = {{"bytes", "bytes", 1},
             {"nanoseconds", "nanoseconds", 1},
             {"microseconds", "nanoseconds", 1e3},
             {"milliseconds", "nanoseconds", 1e6},
             {"seconds", "nanoseconds", 1e9}};

bool pprof_text_is(const Pprof__Profile *file, int64_t index, const char *text)
{
    return text && index >= 0 && (size_t)index < file->n_string_table &&
           file->string_table[index].len == strlen(text) &&
           strncasecmp((const char *)file->string_table[index].data, text, strlen(text)) == 0;
}

/* "bytes" or "nanoseconds", and how many of them a value is; NULL for any other. */
static const char *unit_of(const Pprof__Profile *file, size_t column, double *scale)
{
    *scale = 1;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (pprof_text_is(file, file->sample_type[column]->unit, units[i].name)) {
            *scale = units[i].scale;
            return units[i].unit;
        }
    }
    return NULL;
}

static void add_part(struct pprof_figure *figure, size_t column, double scale, bool is_part)
{
    if (figure->part_count >= (is_part ? PPROF_MOST_PARTS : 1))
        return;
    figure->columns[figure->part_count] = column;
    figure->scales[figure->part_count++] = scale;
}

static void add_columns(const Pprof__Profile *file, const struct profile_type *type,
                        const char *name, bool is_part, struct pprof_columns *found)
{
    for (size_t i = 0; i < file->n_sample_type; i++) {
        if (!pprof_text_is(file, file->sample_type[i]->type, name))
            continue;
        double scale;
        const char *unit = unit_of(file, i, &scale);
        if (unit && type->weight_unit && strcmp(unit, type->weight_unit) == 0)
            add_part(&found->weight, i, scale, is_part);
        else if (!unit && (name != type->weight_column ||
                           pprof_text_is(file, file->sample_type[i]->unit, "count")))
            add_part(&found->count, i, 1, is_part);
    }
}

struct pprof_columns pprof_columns_for(const Pprof__Profile *file, const struct profile_type *type,
                                       bool is_known)
{
    struct pprof_columns found = {0};
    if (!type->is_about_count || !type->weight_column)
        add_columns(file, type, type->count_column, false, &found);
    add_columns(file, type, type->weight_column, false, &found);
    bool has_own_names = found.weight.part_count;
    for (size_t i = 0; !has_own_names && i < COUNT_OF(other_names); i++)
        if (strcmp(other_names[i].type, type->name) == 0)
            add_columns(file, type, other_names[i].name, other_names[i].is_part, &found);
    bool is_plain_cpu = type == &profile_types[PROFILE_CPU] && file->n_sample_type == 1;
    if (is_known || is_plain_cpu || (type->is_about_count && found.weight.part_count)) {
        add_columns(file, type, "sample", false, &found);
        add_columns(file, type, "samples", false, &found);
    }
    return found;
}

static bool refuse_name(const Pprof__Profile *file, const char *name, struct error *err)
{
    struct words names = {0};
    for (size_t i = 0; i < file->n_sample_type && i < MOST_SUGGESTIONS; i++)
        words_take(&names, pprof_text(file, file->sample_type[i]->type, LONGEST_NAME));
    error_input(err,
                "no sample type is called \"%s\"; did you mean \"%s\"? (tare inspect lists them)",
                name, words_nearest(&names, name));
    words_release(&names);
    return false;
}

bool pprof_column_named(const Pprof__Profile *file, const char *name,
                        const struct profile_type **type, struct pprof_columns *out,
                        struct error *err)
{
    size_t column = 0;
    while (column < file->n_sample_type &&
           !pprof_text_is(file, file->sample_type[column]->type, name))
        column++;
    if (column == file->n_sample_type)
        return refuse_name(file, name, err);
    double scale;
    const char *unit = unit_of(file, column, &scale);
    *type = *type ? *type : profile_type_of(PROFILE_OTHER, unit);
    if (unit && !((*type)->weight_unit && strcmp(unit, (*type)->weight_unit) == 0))
        return error_input(err, "%s is in %s, and %s is not; leave out --type", name, unit,
                           (*type)->name);
    *out = (struct pprof_columns){0};
    add_part(unit ? &out->weight : &out->count, column, scale, false);
    return true;
}

double pprof_figure_in(const Pprof__Sample *sample, const struct pprof_figure *figure)
{
    double sum = 0;
    for (size_t i = 0; i < figure->part_count; i++)
        sum += (double)sample->value[figure->columns[i]] * figure->scales[i];
    return sum;
}
