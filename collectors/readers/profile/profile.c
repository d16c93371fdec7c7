#include "collectors/readers/profile/profile.h"

#include <stdlib.h>

#include "base/document.h"
#include "collectors/readers/jfr/wire.h"

uint32_t profiles_name(struct profiles *profiles, const char *text)
{
    if (!text)
        return 0;
    struct jfr_buffer repaired = {0};
    jfr_add_utf8(&repaired, text);
    const char *name = jfr_buffer_text(&repaired);
    uint32_t number = jfr_number(&profiles->names, name, strlen(name));
    free(repaired.bytes);
    return number;
}

uint32_t profiles_class_name(struct profiles *profiles, const char *internal)
{
    static const char codes[] = "ZBCSIJFD";
    static const char *const primitives[] = {"boolean", "byte", "char",  "short",
                                             "int",     "long", "float", "double"};
    if (!internal)
        return 0;
    size_t dimensions = strspn(internal, "[");
    const char *element = internal + dimensions;
    size_t length = strlen(element);
    struct jfr_buffer name = {0};
    if (dimensions && length == 1 && strchr(codes, *element)) {
        element = primitives[strchr(codes, *element) - codes];
        jfr_buffer_add(&name, element, strlen(element));
    } else if (length > 2 && element[0] == 'L' && element[length - 1] == ';') {
        jfr_buffer_add(&name, element + 1, length - 2);
    } else {
        jfr_buffer_add(&name, element, length);
    }
    while (dimensions--)
        jfr_buffer_add(&name, "[]", 2);
    for (char *slash = jfr_buffer_text(&name); (slash = strchr(slash, '/'));)
        *slash = '.';
    uint32_t number = profiles_name(profiles, name.bytes);
    free(name.bytes);
    return number;
}

uint32_t profiles_stack(struct profiles *profiles, const uint32_t *names, size_t depth)
{
    uint32_t placeholder = depth ? 0 : profiles_name(profiles, "(no Java frame)");
    return depth ? jfr_number(&profiles->stacks, names, depth * sizeof *names)
                 : jfr_number(&profiles->stacks, &placeholder, sizeof placeholder);
}

void profile_add(struct profile_rows *rows, struct profile_key key, struct profile_amount amount)
{
    uint32_t known = rows->keys.count, number = jfr_number(&rows->keys, &key, sizeof key);
    if (number > known) {
        rows->amounts = memory_grow(rows->amounts, known, sizeof amount);
        rows->amounts[known] = (struct profile_amount){0};
    }
    rows->amounts[number - 1].count += amount.count;
    rows->amounts[number - 1].weight += amount.weight;
}

struct profile_key profile_key_at(const struct profile_rows *rows, uint32_t index)
{
    size_t bytes;
    return *(const struct profile_key *)jfr_numbered(&rows->keys, index + 1, &bytes);
}

struct profile_amount profile_sum(const struct profile_rows *rows)
{
    struct profile_amount sum = {0};
    for (uint32_t i = 0; i < rows->keys.count; i++) {
        sum.count += rows->amounts[i].count;
        sum.weight += rows->amounts[i].weight;
    }
    return sum;
}

void profile_rows_release(struct profile_rows *rows)
{
    jfr_numbering_release(&rows->keys);
    free(rows->amounts);
    *rows = (struct profile_rows){0};
}

const struct profile_type *profile_type_in(enum profile_kind kind, const struct profile *profile)
{
    return profile->other ? profile->other : &profile_types[kind];
}

bool profile_value_is_count(enum profile_kind kind, const struct profile *profile)
{
    return profile_type_in(kind, profile)->is_about_count ? profile->has_counts
                                                          : !profile->has_weights;
}

struct profile *profiles_adopt(struct profiles *profiles, json_t *saved, struct error *err)
{
    bool is_other = document_text_is(saved, "type", PROFILE_OTHER);
    enum profile_kind kind =
        is_other ? PROFILE_OTHER_PLACE : profile_kind_named(document_get_text(saved, "type"));
    const json_t *config = json_object_get(saved, "config");
    if (document_get_number(saved, "format") > RESULT_FORMAT) {
        error_input(err, "this snapshot is from a newer tare; upgrade to read it");
        return NULL;
    }
    if (kind == PROFILE_KIND_COUNT || !json_is_object(config) || profiles->of[kind].source ||
        !document_get_text(saved, "source")) {
        error_input(err, "this is not a snapshot as tare snapshot saves one");
        return NULL;
    }
    struct profile *profile = &profiles->of[kind];
    profile->saved = json_copy(saved);
    json_object_del(profile->saved, "rows");
    profile->source = document_get_text(profile->saved, "source");
    profile->other =
        is_other ? profile_type_of(PROFILE_OTHER, document_get_text(saved, "unit")) : NULL;
    profile->minus_total = json_number_value(json_object_get(saved, "minus_total"));
    profile->period_ns = json_number_value(json_object_get(saved, "period_nanoseconds"));
    profile->has_traces = document_text_is(config, "granularity", "trace");
    profile->has_threads = json_is_true(json_object_get(config, "by_thread"));
    profile->has_classes = json_is_true(json_object_get(config, "by_type"));
    const json_t *warnings = json_object_get(saved, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        if (json_is_string(json_array_get(warnings, i)))
            words_add(&profile->warnings, json_string_value(json_array_get(warnings, i)));
    return profile;
}

void profiles_release(struct profiles *profiles)
{
    for (int kind = 0; kind < PROFILE_KIND_COUNT; kind++) {
        profile_rows_release(&profiles->of[kind].rows);
        words_release(&profiles->of[kind].warnings);
        json_decref(profiles->of[kind].saved);
    }
    jfr_numbering_release(&profiles->names);
    jfr_numbering_release(&profiles->stacks);
}
