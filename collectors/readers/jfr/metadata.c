/* The metadata event is a table of strings and a tree of elements that index it:
 * root > metadata > class > field > annotation, and root > region. No tree is built. Since an
 * element may name a class declared later, ids are linked to types once all are read. */
#include "collectors/readers/jfr/metadata.h"

#include <stdlib.h>

#include "base/units.h"

#define MOST_SMALL_IDS 8192
#define MOST_UTC_OFFSET_SECONDS (18 * 3600LL)

/* The attributes that matter, NULL where absent. */
struct element {
    const char *tag;
    const char *name, *id, *class, *super_type, *simple, *pooled, *dimension, *value, *gmt_offset,
        *dst;
};

struct annotation {
    struct jfr_field *fields; /* set once its class is read, as the array moves until then */
    size_t field;
    uint64_t class_id;
    const char *value;
};

struct parser {
    struct jfr_cursor *cursor;
    struct jfr_metadata *metadata;
    size_t *string_offsets, string_count;
    struct annotation *annotations;
    size_t annotation_count;
};

static bool is(const char *text, const char *expected)
{
    return text && text[0] == expected[0] && strcmp(text, expected) == 0;
}

static int64_t number(const char *text)
{
    return text ? strtoll(text, NULL, 10) : 0;
}

static void read_strings(struct parser *parser)
{
    struct jfr_cursor *cursor = parser->cursor;
    struct jfr_buffer *names = &parser->metadata->names;
    parser->string_count = jfr_read_count(cursor);
    parser->string_offsets = memory_new(parser->string_count, sizeof(size_t));
    for (size_t i = 0; i < parser->string_count && jfr_ok(cursor); i++) {
        struct jfr_cursor string = *cursor;
        jfr_skip_string(cursor);
        parser->string_offsets[i] = names->length;
        jfr_read_string(&string, JFR_MOST_NAME_CHARACTERS, names);
        jfr_buffer_add(names, "", 1);
    }
}

static const char *read_word(struct parser *parser)
{
    uint64_t index = jfr_read_varint(parser->cursor);
    if (index >= parser->string_count)
        jfr_fail(parser->cursor, "the metadata refers to a string that it lacks");
    if (!jfr_ok(parser->cursor))
        return "";
    return parser->metadata->names.bytes + parser->string_offsets[index];
}

static struct element read_attributes(struct parser *parser)
{
    struct element element = {.tag = read_word(parser)};
    const struct {
        const char *key, **value;
    } known[] = {
        {"class", &element.class},
        {"value", &element.value},
        {"name", &element.name},
        {"id", &element.id},
        {"superType", &element.super_type},
        {"simpleType", &element.simple},
        {"constantPool", &element.pooled},
        {"dimension", &element.dimension},
        {"gmtOffset", &element.gmt_offset},
        {"dst", &element.dst},
    };
    for (size_t left = jfr_read_count(parser->cursor); left && jfr_ok(parser->cursor); left--) {
        const char *key = read_word(parser), *value = read_word(parser);
        for (size_t i = 0; i < COUNT_OF(known); i++)
            if (is(key, known[i].key)) {
                *known[i].value = value;
                break;
            }
    }
    return element;
}

static enum jfr_encoding encoding_of(const char *type_name)
{
    static const char *const names[] = {
        [JFR_BOOLEAN] = "boolean", [JFR_BYTE] = "byte",     [JFR_CHAR] = "char",
        [JFR_SHORT] = "short",     [JFR_INT] = "int",       [JFR_LONG] = "long",
        [JFR_FLOAT] = "float",     [JFR_DOUBLE] = "double", [JFR_STRING] = "java.lang.String",
    };
    for (enum jfr_encoding encoding = JFR_BOOLEAN; encoding <= JFR_STRING; encoding++)
        if (is(type_name, names[encoding]))
            return encoding;
    return JFR_STRUCT;
}

static void add_field(struct parser *parser, struct jfr_type *type, const struct element *element)
{
    if (!element->name || !element->class)
        jfr_fail(parser->cursor, "the metadata has a field without a name or a type");
    else if (number(element->dimension) > 1)
        jfr_fail(parser->cursor, "the metadata has an array of more than one dimension");
    else if (type->field_count == JFR_MOST_FIELDS)
        jfr_fail(parser->cursor, "a type has more than 4096 fields");
    if (!jfr_ok(parser->cursor))
        return;
    type->fields = memory_grow(type->fields, type->field_count, sizeof *type->fields);
    type->fields[type->field_count++] = (struct jfr_field){
        .name = element->name,
        .type_id = (uint64_t)number(element->class),
        .is_pooled = is(element->pooled, "true"),
        .is_array = number(element->dimension) == 1,
    };
}

static void add_annotation(struct parser *parser, size_t field, const struct element *element)
{
    parser->annotations =
        memory_grow(parser->annotations, parser->annotation_count, sizeof *parser->annotations);
    parser->annotations[parser->annotation_count++] = (struct annotation){
        .field = field, .class_id = (uint64_t)number(element->class), .value = element->value};
}

static void add_type(struct parser *parser, struct jfr_type type, const struct element *element)
{
    struct jfr_metadata *metadata = parser->metadata;
    if (!element->name || !element->id)
        jfr_fail(parser->cursor, "the metadata has a class without a name or an id");
    type.name = element->name;
    type.id = (uint64_t)number(element->id);
    type.encoding = encoding_of(type.name);
    type.is_event = is(element->super_type, "jdk.jfr.Event") && type.encoding == JFR_STRUCT;
    type.is_wrapper = element->simple && type.encoding == JFR_STRUCT && type.field_count == 1;
    metadata->types = memory_grow(metadata->types, metadata->type_count, sizeof type);
    metadata->types[metadata->type_count++] = type;
}

static void set_region(struct jfr_metadata *metadata, const struct element *element)
{
    double seconds = ((double)number(element->gmt_offset) + (double)number(element->dst)) / 1000;
    if (seconds >= -MOST_UTC_OFFSET_SECONDS && seconds <= MOST_UTC_OFFSET_SECONDS)
        metadata->utc_offset_seconds = (int32_t)seconds;
}

/* `type` is the class that the element is in, if any. */
static void read_element(struct parser *parser, const char *parent, struct jfr_type *type,
                         int depth)
{
    struct jfr_cursor *cursor = parser->cursor;
    if (depth > JFR_MOST_NESTING) {
        jfr_fail(cursor, "the metadata nests more than 32 deep");
        return;
    }
    struct element element = read_attributes(parser);
    struct jfr_type declared = {0};
    size_t first_annotation = parser->annotation_count;
    bool is_class = !type && is(element.tag, "class");
    if (type && is(parent, "class") && is(element.tag, "field"))
        add_field(parser, type, &element);
    else if (type && type->field_count && is(parent, "field") && is(element.tag, "annotation"))
        add_annotation(parser, type->field_count - 1, &element);
    else if (is(element.tag, "region"))
        set_region(parser->metadata, &element);

    for (size_t left = jfr_read_count(cursor); left && jfr_ok(cursor); left--)
        read_element(parser, element.tag, is_class ? &declared : type, depth + 1);

    if (is_class) {
        for (size_t i = first_annotation; i < parser->annotation_count; i++)
            parser->annotations[i].fields = declared.fields;
        add_type(parser, declared, &element);
    }
}

static int compare_ids(const void *left, const void *right)
{
    uint64_t a = ((const struct jfr_type *)left)->id, b = ((const struct jfr_type *)right)->id;
    return (a > b) - (a < b);
}

struct jfr_type *jfr_search_types(const struct jfr_metadata *metadata, uint64_t id)
{
    struct jfr_type key = {.id = id};
    return bsearch(&key, metadata->types, metadata->type_count, sizeof key, compare_ids);
}

static void index_types(struct jfr_metadata *metadata)
{
    qsort(metadata->types, metadata->type_count, sizeof *metadata->types, compare_ids);
    uint64_t largest = metadata->types[metadata->type_count - 1].id;
    metadata->small_id_count = largest < MOST_SMALL_IDS ? largest + 1 : MOST_SMALL_IDS;
    metadata->small_ids = memory_new(metadata->small_id_count, sizeof(struct jfr_type *));
    for (uint32_t i = 0; i < metadata->type_count; i++) {
        struct jfr_type *type = &metadata->types[i];
        type->index = i;
        /* Ids 0 and 1 mean metadata and constant pools, whatever a class says. */
        type->is_event &= type->id > 1;
        if (type->id < metadata->small_id_count)
            metadata->small_ids[type->id] = type;
    }
}

static void link_fields(struct parser *parser, struct jfr_type *type)
{
    type->all_varints = type->encoding == JFR_STRUCT && type->field_count > 0;
    for (struct jfr_field *field = type->fields; field && field < type->fields + type->field_count;
         field++) {
        field->type = jfr_type_by_id(parser->metadata, field->type_id);
        if (!field->type) {
            jfr_fail(parser->cursor, "the metadata has a field of a type that it lacks");
            return;
        }
        bool is_integer = field->type->encoding >= JFR_CHAR && field->type->encoding <= JFR_LONG;
        field->is_varint = !field->is_array && (field->is_pooled || is_integer);
        type->all_varints &= field->is_varint;
    }
}

static void set_time(struct jfr_field *field, enum jfr_time time, const char *unit)
{
    static const struct {
        const char *name;
        int64_t ns;
    } units[] = {
        {"TICKS", 0},
        {"NANOSECONDS", 1},
        {"NANOSECONDS_SINCE_EPOCH", 1},
        {"MICROSECONDS", 1000},
        {"MILLISECONDS", NS_PER_MS},
        {"MILLISECONDS_SINCE_EPOCH", NS_PER_MS},
        {"SECONDS", NS_PER_SECOND},
    };
    if (!unit)
        unit = time == JFR_TIMESPAN ? "NANOSECONDS" : "MILLISECONDS_SINCE_EPOCH";
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (is(unit, units[i].name)) {
            field->time = time;
            field->unit_ns = units[i].ns;
        }
}

static void annotate(const struct jfr_metadata *metadata, const struct annotation *annotation)
{
    struct jfr_field *field = &annotation->fields[annotation->field];
    const struct jfr_type *class = jfr_type_by_id(metadata, annotation->class_id);
    const char *name = class ? class->name : NULL;
    if (is(name, "jdk.jfr.Unsigned"))
        field->is_unsigned = true;
    else if (is(name, "jdk.jfr.Timespan"))
        set_time(field, JFR_TIMESPAN, annotation->value);
    else if (is(name, "jdk.jfr.Timestamp"))
        set_time(field, JFR_TIMESTAMP, annotation->value);
}

void jfr_metadata_read(struct jfr_cursor *cursor, struct jfr_metadata *out)
{
    *out = (struct jfr_metadata){0};
    struct parser parser = {.cursor = cursor, .metadata = out};
    jfr_read_varint(cursor); /* start */
    jfr_read_varint(cursor); /* duration */
    out->id = jfr_read_varint(cursor);
    read_strings(&parser);
    read_element(&parser, NULL, NULL, 0);
    if (!out->type_count)
        jfr_fail(cursor, "the metadata declares no types");
    else if (jfr_ok(cursor))
        index_types(out);
    for (size_t i = 0; i < out->type_count && jfr_ok(cursor); i++)
        link_fields(&parser, &out->types[i]);
    for (size_t i = 0; i < parser.annotation_count && jfr_ok(cursor); i++)
        annotate(out, &parser.annotations[i]);
    free(parser.string_offsets);
    free(parser.annotations);
}

void jfr_metadata_release(struct jfr_metadata *metadata)
{
    for (size_t i = 0; i < metadata->type_count; i++)
        free(metadata->types[i].fields);
    free(metadata->types);
    free(metadata->small_ids);
    free(metadata->names.bytes);
    *metadata = (struct jfr_metadata){0};
}

const struct jfr_field *jfr_field_by_name(const struct jfr_type *type, const char *name)
{
    for (size_t i = 0; i < type->field_count; i++)
        if (is(type->fields[i].name, name))
            return &type->fields[i];
    return NULL;
}
