/* A type is told by its columns' names. tare's own files also hold the snapshot's facts, as JSON in
 * their first comment. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/document.h"
#include "collectors/readers/jfr/memo.h"
#include "collectors/readers/jfr/metadata.h"
#include "collectors/readers/profile/pprof_columns.h"
#include "collectors/readers/profile/profile.h"

/* One location can hold many inlined frames, and every sample can name it again. */
#define MOST_FRAMES_IN_ALL (1 << 27)
#define LONGEST_COMMENT (1 << 20)

struct reading {
    struct profiles *profiles;
    Pprof__Profile *file;
    struct pprof_columns columns[PROFILE_KIND_COUNT];
    struct jfr_memo names; /* by index in the string table */
    struct jfr_buffer frames;
    size_t frames_in_all;
};

static bool find_named_type(struct reading *reading, struct error *err)
{
    struct profiles *profiles = reading->profiles;
    bool is_other = profiles->event_kind == PROFILE_KIND_COUNT;
    enum profile_kind kind = is_other ? PROFILE_OTHER_PLACE : profiles->event_kind;
    const struct profile_type *type = is_other ? NULL : &profile_types[kind];
    struct pprof_columns *columns = &reading->columns[kind];
    if (profiles->weight_field)
        return error_input(err, "--weight is for JFR's events; a sample type has its own values");
    if (!pprof_column_named(reading->file, profiles->event, &type, columns, err))
        return false;
    profiles->of[kind] =
        (struct profile){profiles->event, columns->count.part_count, columns->weight.part_count,
                         .has_traces = true, .other = is_other ? type : NULL};
    return true;
}

static bool find_types(struct reading *reading, struct error *err)
{
    const Pprof__Profile *file = reading->file;
    char *comment = pprof_text(file, file->n_comment ? file->comment[0] : 0, LONGEST_COMMENT);
    json_t *facts = json_loads(comment, 0, NULL);
    bool is_ours = json_object_get(facts, "config") && json_object_get(facts, "left_out");
    bool ok = !is_ours || profiles_adopt(reading->profiles, facts, err);
    json_decref(facts);
    free(comment);
    for (enum profile_kind kind = 0; ok && kind < PROFILE_KIND_COUNT; kind++) {
        struct profile *profile = &reading->profiles->of[kind];
        /* Its columns are those of heap, so nothing but our comment can tell the two apart. */
        if (is_ours ? !profile->saved : kind == PROFILE_PEAK_HEAP)
            continue;
        struct pprof_columns columns = reading->columns[kind] =
            pprof_columns_for(file, profile_type_in(kind, profile), is_ours);
        profile->has_counts = columns.count.part_count;
        profile->has_weights = columns.weight.part_count;
        profile->has_traces |= !is_ours;
        if (!is_ours && (profile->has_counts || profile->has_weights))
            profile->source = "pprof";
    }
    return ok;
}

static uint32_t name_at(struct reading *reading, int64_t index)
{
    if (index <= 0 || (size_t)index >= reading->file->n_string_table)
        return 0;
    uint64_t *known = jfr_memo_at(&reading->names, (uint32_t)index);
    if (!*known) {
        char *text = pprof_text(reading->file, index, 8UL * JFR_MOST_NAME_CHARACTERS);
        *known = profiles_name(reading->profiles, text);
        free(text);
    }
    return (uint32_t)*known;
}

static int compare_locations(const void *left, const void *right)
{
    uint64_t a = (*(Pprof__Location *const *)left)->id, b = (*(Pprof__Location *const *)right)->id;
    return (a > b) - (a < b);
}

static int compare_functions(const void *left, const void *right)
{
    uint64_t a = (*(Pprof__Function *const *)left)->id, b = (*(Pprof__Function *const *)right)->id;
    return (a > b) - (a < b);
}

static void add_frame(struct reading *reading, uint32_t name, uint64_t address)
{
    char text[32];
    if (!name) {
        snprintf(text, sizeof text, "0x%" PRIx64, address);
        name = profiles_name(reading->profiles, text);
    }
    jfr_buffer_add(&reading->frames, &name, sizeof name);
    reading->frames_in_all++;
}

static bool add_location(struct reading *reading, uint64_t id)
{
    const Pprof__Profile *file = reading->file;
    Pprof__Location *sought = &(Pprof__Location){.id = id}, **location = NULL;
    if (file->n_location)
        location =
            bsearch(&sought, file->location, file->n_location, sizeof(void *), compare_locations);
    if (location && !(*location)->n_line)
        add_frame(reading, 0, (*location)->address);
    for (size_t i = 0; location && i < (*location)->n_line; i++) {
        Pprof__Function *key = &(Pprof__Function){.id = (*location)->line[i]->function_id};
        Pprof__Function **function =
            file->n_function
                ? bsearch(&key, file->function, file->n_function, sizeof(void *), compare_functions)
                : NULL;
        add_frame(reading, function ? name_at(reading, (*function)->name) : 0,
                  (*location)->address);
    }
    return location != NULL;
}

static uint32_t label_of(struct reading *reading, const Pprof__Sample *sample, const char *key)
{
    for (size_t i = 0; i < sample->n_label; i++)
        if (pprof_text_is(reading->file, sample->label[i]->key, key))
            return name_at(reading, sample->label[i]->str);
    return 0;
}

static bool add_sample(struct reading *reading, const Pprof__Sample *sample, struct error *err)
{
    reading->frames.length = 0;
    for (size_t i = 0; i < sample->n_location_id; i++) {
        if (!add_location(reading, sample->location_id[i]))
            return error_input(err, "a sample names a location that is missing; fetch it again");
        if (reading->frames_in_all > MOST_FRAMES_IN_ALL)
            return error_input(err, "the limit is %d frames in all; trim it with pprof",
                               MOST_FRAMES_IN_ALL);
    }
    struct profile_key key = {profiles_stack(reading->profiles, (uint32_t *)reading->frames.bytes,
                                             reading->frames.length / sizeof(uint32_t)),
                              label_of(reading, sample, "thread"),
                              label_of(reading, sample, "class")};
    for (int kind = 0; kind < PROFILE_KIND_COUNT; kind++) {
        struct profile *profile = &reading->profiles->of[kind];
        const struct pprof_columns *at = &reading->columns[kind];
        if (!profile->source)
            continue;
        profile->has_threads |= key.thread != 0;
        profile->has_classes |= key.class != 0;
        profile_add(&profile->rows, key,
                    (struct profile_amount){pprof_figure_in(sample, &at->count),
                                            pprof_figure_in(sample, &at->weight)});
    }
    return true;
}

bool profiles_read_pprof(struct profiles *profiles, struct input *input, struct error *err)
{
    Pprof__Profile *file = pprof_load(input, err);
    if (!file)
        return false;
    if (file->n_location)
        qsort(file->location, file->n_location, sizeof(void *), compare_locations);
    if (file->n_function)
        qsort(file->function, file->n_function, sizeof(void *), compare_functions);
    struct reading reading = {.profiles = profiles, .file = file};
    bool ok = (profiles->event ? find_named_type : find_types)(&reading, err);
    for (size_t i = 0; ok && i < file->n_sample; i++)
        ok = add_sample(&reading, file->sample[i], err);
    jfr_memo_clear(&reading.names);
    free(reading.frames.bytes);
    pprof__profile__free_unpacked(file, NULL);
    return ok || error_context(err, "%s", input_name(input));
}
