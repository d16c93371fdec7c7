/* A message is the sum of its parts, so each sample is packed and written on its own. A frame's
 * location and function both take the index of its name as their id. */
#include "reports/export/pprof.h"

#include <pprof.pb-c.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/profile_type.h"

struct writer {
    ProtobufCBuffer buffer; /* first, for append */
    gzFile out;
    json_t *indexes, *frames; /* by text */
    int64_t text_count;
};

static void append(ProtobufCBuffer *buffer, size_t size, const uint8_t *bytes)
{
    gzwrite(((struct writer *)buffer)->out, bytes, (unsigned)size);
}

#define MESSAGE(Name, name, ...)                                                                   \
    (&(Pprof__##Name){PROTOBUF_C_MESSAGE_INIT(&pprof__##name##__descriptor), __VA_ARGS__})
#define write_part(writer, ...)                                                                    \
    pprof__profile__pack_to_buffer(MESSAGE(Profile, profile, __VA_ARGS__), &(writer)->buffer)

static int64_t index_of(struct writer *writer, const char *text)
{
    const json_t *known = json_object_get(writer->indexes, text);
    if (known)
        return json_integer_value(known);
    json_object_set_new(writer->indexes, text, json_integer(writer->text_count));
    ProtobufCBinaryData entry = {strlen(text), (uint8_t *)text};
    write_part(writer, .n_string_table = 1, .string_table = &entry);
    return writer->text_count++;
}

static uint64_t location_of(struct writer *writer, const char *frame)
{
    const char *name = *frame ? frame : "(unknown)";
    int64_t index = index_of(writer, name);
    uint64_t id = (uint64_t)index;
    if (json_object_get(writer->frames, name))
        return id;
    json_object_set_new(writer->frames, name, json_true());
    Pprof__Line *line = MESSAGE(Line, line, .function_id = id);
    Pprof__Location *location = MESSAGE(Location, location, .id = id, .n_line = 1, .line = &line);
    Pprof__Function *function = MESSAGE(Function, function, .id = id, .name = index);
    write_part(writer, .n_location = 1, .location = &location, .n_function = 1,
               .function = &function);
    return id;
}

static void write_row(struct writer *writer, const json_t *row, const struct words *keys)
{
    static const char *const label_keys[] = {"thread", "class"};
    Pprof__Label labels[COUNT_OF(label_keys)], *label_list[COUNT_OF(label_keys)];
    size_t label_count = 0;
    for (size_t i = 0; i < COUNT_OF(label_keys); i++) {
        const char *text = document_get_text(row, label_keys[i]);
        if (!text)
            continue;
        labels[i] = *MESSAGE(Label, label, .key = index_of(writer, label_keys[i]));
        labels[i].str = index_of(writer, text);
        label_list[label_count++] = &labels[i];
    }
    int64_t values[2];
    for (size_t i = 0; i < keys->count; i++)
        values[i] = json_integer_value(json_object_get(row, keys->items[i]));
    const json_t *frames = json_object_get(row, "frames");
    uint64_t *locations = memory_new(json_array_size(frames), sizeof *locations);
    for (size_t i = 0; i < json_array_size(frames); i++)
        locations[i] = location_of(writer, json_string_value(json_array_get(frames, i)));
    Pprof__Sample *sample = MESSAGE(Sample, sample, .n_location_id = json_array_size(frames),
                                    .location_id = locations, .n_value = keys->count,
                                    .value = values, .n_label = label_count, .label = label_list);
    write_part(writer, .n_sample = 1, .sample = &sample);
    free(locations);
}

static void write_column(struct writer *writer, const char *name, const char *unit, const char *key,
                         struct words *keys)
{
    Pprof__ValueType *column = MESSAGE(ValueType, value_type, .type = index_of(writer, name));
    column->unit = index_of(writer, unit);
    write_part(writer, .n_sample_type = 1, .sample_type = &column,
               .default_sample_type = strcmp(key, "value") == 0 ? column->type : 0);
    words_add(keys, key);
}

/* Gives the key of each column's figure in a row. */
static struct words write_columns(struct writer *writer, const json_t *snapshot)
{
    const struct profile_type *type =
        profile_type_of(document_get_text(snapshot, "type"), document_get_text(snapshot, "unit"));
    const char *also = document_get_text(snapshot, "also");
    bool is_count = document_text_is(snapshot, "unit", type->count_unit);
    bool is_unscaled = is_count && type->mode == PROFILE_MODE_ALLOCATIONS;
    struct words keys = {0};
    if (is_count || also)
        write_column(writer, is_unscaled ? "sample" : type->count_column, "count",
                     is_count ? "value" : also, &keys);
    if (!is_count || also)
        write_column(writer, type->weight_column, type->weight_unit, is_count ? also : "value",
                     &keys);
    return keys;
}

static void write_facts(struct writer *writer, const json_t *snapshot)
{
    json_t *facts = json_copy((json_t *)snapshot);
    json_object_del(facts, "rows");
    char *text = json_dumps(facts, JSON_COMPACT);
    int64_t comment = index_of(writer, text);
    write_part(writer, .n_comment = 1, .comment = &comment);
    free(text);
    json_decref(facts);
}

bool pprof_write(const json_t *snapshot, int fd, struct error *err)
{
    struct writer writer = {{append}, gzdopen(fd, "wb"), json_object(), json_object(), 0};
    index_of(&writer, "");
    struct words keys = write_columns(&writer, snapshot);
    write_facts(&writer, snapshot);
    const json_t *rows = json_object_get(snapshot, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++)
        write_row(&writer, json_array_get(rows, i), &keys);
    words_release(&keys);
    json_decref(writer.indexes);
    json_decref(writer.frames);
    int status;
    gzerror(writer.out, &status);
    return (gzclose(writer.out) == Z_OK && status == Z_OK) || error_set(err, "cannot write: %m");
}
