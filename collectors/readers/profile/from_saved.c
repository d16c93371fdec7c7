/* Reads back the JSON that snapshot.c makes. */
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "collectors/readers/profile/profile.h"

struct source {
    struct input *input;
    struct error *err;
};

static size_t read_more(void *buffer, size_t size, void *context)
{
    struct source *source = context;
    size_t got;
    return input_read(source->input, buffer, size, &got, source->err) ? got : (size_t)-1;
}

static bool add_row(struct profiles *profiles, struct profile *profile, const json_t *row,
                    const char *count_key, const char *weight_key)
{
    const json_t *frames = json_object_get(row, "frames");
    size_t depth = json_array_size(frames);
    uint32_t *names = memory_new(depth + 1, sizeof *names);
    bool ok = depth && json_is_integer(json_object_get(row, "value"));
    for (size_t i = 0; ok && i < depth; i++) {
        names[i] = profiles_name(profiles, json_string_value(json_array_get(frames, i)));
        ok = names[i] != 0;
    }
    if (ok)
        profile_add(&profile->rows,
                    (struct profile_key){profiles_stack(profiles, names, depth),
                                         profiles_name(profiles, document_get_text(row, "thread")),
                                         profiles_name(profiles, document_get_text(row, "class"))},
                    (struct profile_amount){json_number_value(json_object_get(row, count_key)),
                                            json_number_value(json_object_get(row, weight_key))});
    free(names);
    return ok;
}

static bool add_snapshot(struct profiles *profiles, json_t *saved, struct error *err)
{
    if (json_object_get(saved, "unavailable"))
        return true;
    struct profile *profile = profiles_adopt(profiles, saved, err);
    if (!profile)
        return false;
    bool is_count = document_text_is(saved, "unit",
                                     profile_type_in(profile - profiles->of, profile)->count_unit);
    bool has_both = json_is_string(json_object_get(saved, "also"));
    profile->has_counts = is_count || has_both;
    profile->has_weights = !is_count || has_both;
    const json_t *rows = json_object_get(saved, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (!add_row(profiles, profile, json_array_get(rows, i), is_count ? "value" : "count",
                     is_count ? "nanoseconds" : "value"))
            return error_input(err, "row %zu needs frames and a whole number as its value", i + 1);
    return true;
}

bool profiles_read_saved(struct profiles *profiles, struct input *input, struct error *err)
{
    json_error_t fault;
    json_t *document = json_load_callback(read_more, &(struct source){input, err}, 0, &fault);
    if (!document)
        return error_input(err, "%s, line %d: %s; save the snapshot again", input_name(input),
                           fault.line, fault.text);
    json_t *several = json_object_get(document, "snapshots");
    bool ok = several || add_snapshot(profiles, document, err);
    for (size_t i = 0; ok && i < json_array_size(several); i++)
        ok = add_snapshot(profiles, json_array_get(several, i), err);
    json_decref(document);
    return ok || error_context(err, "%s", input_name(input));
}
