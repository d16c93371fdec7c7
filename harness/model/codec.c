#include "model/codec.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"

#define LARGEST_EXACT_WHOLE 9007199254740992.0

#define MEMBER(type, record, offset) ((type *)((char *)(record) + (offset)))

/* Lua cannot tell an empty list from an empty object. */
static bool is_list(const json_t *value)
{
    return json_is_array(value) || (json_is_object(value) && !json_object_size(value));
}

static bool read_words(const json_t *list, struct words *words)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_string(json_array_get(list, i)))
            return false;
        words_add(words, json_string_value(json_array_get(list, i)));
    }
    return is_list(list);
}

bool codec_read_readings(const json_t *object, struct readings *readings)
{
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)object, name, value) {
        if (json_is_string(value))
            readings_set_unavailable(readings, name, json_string_value(value));
        else
            readings_set(readings, name, json_is_number(value) ? json_number_value(value) : NAN);
    }
    return json_is_object(object);
}

static bool read_choice(const json_t *value, const char *const *choices, int *choice)
{
    for (*choice = 0; json_is_string(value) && choices[*choice]; ++*choice)
        if (strcmp(choices[*choice], json_string_value(value)) == 0)
            return true;
    *choice = 0;
    return false;
}

static bool read_plain(const struct field *field, const json_t *value, void *member)
{
    double number = json_is_number(value) ? json_number_value(value) : NAN;
    switch (field->type) {
    case FIELD_NUMBER:
        *(double *)member = number;
        return json_is_number(value) || json_is_null(value);
    case FIELD_WHOLE:
        *(int *)member = fabs(number) <= INT_MAX ? (int)number : 0;
        return *(int *)member == number;
    case FIELD_TRUTH:
        *(bool *)member = json_is_true(value);
        return json_is_boolean(value);
    case FIELD_MAYBE:
        *(enum maybe *)member = json_is_true(value)    ? MAYBE_YES
                                : json_is_false(value) ? MAYBE_NO
                                                       : MAYBE_UNKNOWN;
        return json_is_boolean(value) || json_is_null(value);
    case FIELD_TEXT:
        *(char **)member = text_copy(json_string_value(value));
        return json_is_string(value) || json_is_null(value);
    case FIELD_WORDS:
        return read_words(value, member);
    case FIELD_READINGS:
        return codec_read_readings(value, member);
    case FIELD_CHOICE:
        return read_choice(value, field->choices, member);
    default:
        *(json_t **)member = json_is_null(value) ? NULL : json_incref((json_t *)value);
        return true;
    }
}

static bool read_list(const struct field *field, const json_t *list, void *record,
                      struct error *err)
{
    char **items = MEMBER(char *, record, field->offset);
    size_t *count = MEMBER(size_t, record, field->count_offset), size = field->shape->size;
    bool ok = is_list(list) || error_input(err, "it is not a list");
    for (; ok && *count < json_array_size(list); ++*count) {
        *items = memory_grow(*items, *count, size);
        ok = codec_read(field->shape, json_array_get(list, *count),
                        memset(*items + *count * size, 0, size), err);
    }
    return ok;
}

static bool read_field(const struct field *field, const json_t *value, void *record,
                       struct error *err)
{
    void *member = MEMBER(void, record, field->offset);
    if (field->type == FIELD_LIST)
        return read_list(field, value, record, err);
    if (field->type == FIELD_PART)
        return codec_read(field->shape, value, member, err);
    return read_plain(field, value, member) || error_input(err, "it has the wrong type of value");
}

static json_t *fallback_of(const struct field *field)
{
    return field->fallback ? json_loads(field->fallback, JSON_DECODE_ANY, NULL) : NULL;
}

static void read_fallback(const struct field *field, void *record)
{
    json_t *fallback = fallback_of(field);
    if (field->type == FIELD_PART)
        codec_blank(field->shape, MEMBER(void, record, field->offset));
    else if (fallback)
        read_field(field, fallback, record, &(struct error){0});
    else if (field->type == FIELD_NUMBER)
        *MEMBER(double, record, field->offset) = NAN;
    json_decref(fallback);
}

void codec_blank(const struct shape *shape, void *record)
{
    for (const struct field *field = shape->fields; field->key; field++)
        read_fallback(field, record);
}

bool codec_read(const struct shape *shape, const json_t *object, void *record, struct error *err)
{
    if (!json_is_object(object))
        return error_input(err, "it is not an object");
    for (const struct field *field = shape->fields; field->key; field++) {
        const json_t *value = json_object_get(object, field->key);
        if (!value && !field->fallback)
            return error_input(err, "\"%s\" is missing", field->key);
        if (!value)
            read_fallback(field, record);
        else if (!read_field(field, value, record, err))
            return error_context(err, "\"%s\"", field->key);
    }
    return true;
}

/* Counts stay whole numbers. */
static json_t *write_number(double value)
{
    return value == floor(value) && fabs(value) < LARGEST_EXACT_WHOLE
               ? json_integer((json_int_t)value)
               : document_number(value);
}

json_t *codec_write_readings(const struct readings *readings)
{
    json_t *object = json_object();
    for (size_t i = 0; i < readings->count; i++) {
        const struct reading *one = &readings->items[i];
        json_t *name = document_text(one->name);
        json_object_set_new(object, json_string_value(name),
                            one->why_not ? document_text(one->why_not) : write_number(one->value));
        json_decref(name);
    }
    return object;
}

json_t *codec_write_list(const struct shape *shape, const void *records, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, codec_write(shape, MEMBER(void, records, i * shape->size)));
    return list;
}

static json_t *write_field(const struct field *field, const void *record)
{
    void *member = MEMBER(void, record, field->offset);
    switch (field->type) {
    case FIELD_NUMBER:
        return write_number(*(double *)member);
    case FIELD_WHOLE:
        return json_integer(*(int *)member);
    case FIELD_TRUTH:
        return json_boolean(*(bool *)member);
    case FIELD_MAYBE:
        return *(enum maybe *)member ? json_boolean(*(enum maybe *)member == MAYBE_YES)
                                     : json_null();
    case FIELD_TEXT:
        return document_text(*(char **)member);
    case FIELD_WORDS:
        return document_words(member);
    case FIELD_READINGS:
        return codec_write_readings(member);
    case FIELD_CHOICE:
        return json_string(field->choices[*(int *)member]);
    case FIELD_PART:
        return codec_write(field->shape, member);
    case FIELD_LIST:
        return codec_write_list(field->shape, *(void **)member,
                                *MEMBER(size_t, record, field->count_offset));
    default:
        return *(json_t **)member ? json_incref(*(json_t **)member) : json_null();
    }
}

json_t *codec_write(const struct shape *shape, const void *record)
{
    json_t *object = json_object();
    for (const struct field *field = shape->fields; field->key; field++) {
        json_t *value = write_field(field, record), *fallback = fallback_of(field);
        if (!json_equal(value, fallback))
            json_object_set(object, field->key, value);
        json_decref(value);
        json_decref(fallback);
    }
    return object;
}

static void release_field(const struct field *field, void *record)
{
    void *member = MEMBER(void, record, field->offset);
    if (field->type == FIELD_LIST)
        for (size_t i = 0; i < *MEMBER(size_t, record, field->count_offset); i++)
            codec_release(field->shape, *(char **)member + i * field->shape->size);
    if (field->type == FIELD_TEXT || field->type == FIELD_LIST)
        free(*(void **)member);
    else if (field->type == FIELD_WORDS)
        words_release(member);
    else if (field->type == FIELD_READINGS)
        readings_release(member);
    else if (field->type == FIELD_DOCUMENT)
        json_decref(*(json_t **)member);
    else if (field->type == FIELD_PART)
        codec_release(field->shape, member);
}

void codec_release(const struct shape *shape, void *record)
{
    for (const struct field *field = shape->fields; field->key; field++)
        release_field(field, record);
    memset(record, 0, shape->size);
}
