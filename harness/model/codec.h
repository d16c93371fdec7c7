/* The one codec. A shape lists a struct's fields, and from that the struct is written as JSON, read
 * strictly, and freed. A field that is missing is an error, unless the shape states its default. */
#pragma once

#include "base/json_type.h"
#include "base/words.h"
#include "model/readings.h"

/* In JSON: null, false and true. */
enum maybe {
    MAYBE_UNKNOWN,
    MAYBE_NO,
    MAYBE_YES
};

enum field_type {
    FIELD_NUMBER, /* NaN is null */
    FIELD_WHOLE,
    FIELD_TRUTH,
    FIELD_MAYBE,
    FIELD_TEXT,
    FIELD_WORDS,
    FIELD_READINGS,
    FIELD_DOCUMENT, /* JSON that is only passed on */
    FIELD_CHOICE,
    FIELD_PART,
    FIELD_LIST,
};

struct field {
    const char *key; /* NULL ends the shape */
    enum field_type type;
    size_t offset;
    const char *fallback; /* as JSON. A field that has this value is not written. */
    const char *const *choices;
    const struct shape *shape;
    size_t count_offset;
};

struct shape {
    size_t size;
    const struct field *fields;
};

extern const struct shape comparison_plan_shape, round_shape, launch_record_shape, failure_shape,
    round_answer_shape;

/* `record` is zeroed. Release it even on failure. */
bool codec_read(const struct shape *shape, const json_t *object, void *record, struct error *err);
bool codec_read_readings(const json_t *object, struct readings *readings);
json_t *codec_write(const struct shape *shape, const void *record);
json_t *codec_write_list(const struct shape *shape, const void *records, size_t count);
json_t *codec_write_readings(const struct readings *readings);
/* Gives each field of a zeroed record its default, and any other number NaN. */
void codec_blank(const struct shape *shape, void *record);
/* Frees what it holds, and zeroes it. */
void codec_release(const struct shape *shape, void *record);

/* For writing a shape, after #define RECORD as the struct. The member's C type gives the field's.
 */
#define REQUIRED NULL
/* clang-format off */
#define SHAPE(name, ...) \
    const struct shape name = {sizeof(RECORD), (const struct field[]){__VA_ARGS__, {0}}}
#define FIELD(key, member, fallback) \
    {key, _Generic(((RECORD *)0)->member, double: FIELD_NUMBER, int: FIELD_WHOLE, \
                   bool: FIELD_TRUTH, enum maybe: FIELD_MAYBE, char *: FIELD_TEXT, \
                   struct words: FIELD_WORDS, struct readings: FIELD_READINGS, \
                   json_t *: FIELD_DOCUMENT), offsetof(RECORD, member), fallback}
#define CHOICE(key, member, fallback, names) \
    {key, FIELD_CHOICE, offsetof(RECORD, member), fallback, names}
#define PART(key, member, of) {key, FIELD_PART, offsetof(RECORD, member), .shape = &(of)}
#define OPTIONAL_PART(key, member, of) \
    {key, FIELD_PART, offsetof(RECORD, member), "{}", .shape = &(of)}
#define LIST(key, member, count, fallback, of) \
    {key, FIELD_LIST, offsetof(RECORD, member), fallback, NULL, &(of), offsetof(RECORD, count)}
/* clang-format on */
