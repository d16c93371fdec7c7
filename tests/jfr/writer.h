/* Writes small recordings for tests, from the format's description and with none of the reader's
 * code. Types are declared as text, and values are put as they lie on the wire. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/words.h"

#define START_EPOCH_NS 1700000000000000000LL /* 2023-11-14T22:13:20Z */
#define START_TICKS 5000

struct bytes {
    uint8_t *at;
    size_t size;
};

/* Zero is the start. A tick is a nanosecond, and a chunk lasts a second. */
struct writer {
    struct bytes file;
    /* Of the chunk being written. */
    int second;
    size_t start, last_pools;
    struct words declarations, type_names;
    uint64_t first_id;
};

static inline void put_byte(struct bytes *out, uint64_t byte)
{
    out->at = memory_grow(out->at, out->size, 1);
    out->at[out->size++] = (uint8_t)byte;
}

static inline void put_bytes(struct bytes *out, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        put_byte(out, ((const uint8_t *)bytes)[i]);
}

static inline void put_varint(struct bytes *out, uint64_t number)
{
    for (int i = 0; i < 8 && number > 0x7f; i++, number >>= 7)
        put_byte(out, number | 0x80);
    put_byte(out, number);
}

#define put_varints(out, ...)                                                                      \
    do {                                                                                           \
        const uint64_t numbers[] = {__VA_ARGS__};                                                  \
        for (size_t nth = 0; nth < COUNT_OF(numbers); nth++)                                       \
            put_varint(out, numbers[nth]);                                                         \
    } while (0)

static inline void put_string(struct bytes *out, const char *text)
{
    put_varints(out, 3, strlen(text));
    put_bytes(out, text, strlen(text));
}

static inline void set_big_endian(uint8_t *at, uint64_t number)
{
    for (int i = 7; i >= 0; i--, number >>= 8)
        at[i] = (uint8_t)number;
}

static inline size_t index_of(struct words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return i;
    words_add(words, word);
    return words->count - 1;
}

static inline uint64_t type_id(struct writer *writer, const char *name)
{
    return writer->first_id + index_of(&writer->type_names, name);
}

/* "NAME FIELD:TYPE ...", with ! before the name of an event and = before that of a simple type.
 * After a type, * means pooled, [] an array, and @Timespan=TICKS is an annotation. */
static inline void declare(struct writer *writer, const char *declaration)
{
    words_add(&writer->declarations, declaration);
}

static inline void begin_chunk(struct writer *writer, uint64_t first_id)
{
    static const uint8_t header[68] = {'F', 'L', 'R', 0, 0, 2, 0, 1, [67] = 1};
    static const char *const built_in[] = {
        "boolean",
        "byte",
        "char",
        "short",
        "int",
        "long",
        "float",
        "double",
        "java.lang.String",
        "jdk.jfr.Timestamp",
        "jdk.jfr.Timespan",
        "jdk.jfr.Unsigned",
    };
    writer->start = writer->file.size;
    writer->last_pools = 0;
    writer->first_id = first_id;
    put_bytes(&writer->file, header, sizeof header);
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        declare(writer, built_in[i]);
}

/* Its size is padded to four bytes, as a JVM's are. Gives its offset, for end_event. */
static inline size_t begin_event_of_id(struct writer *writer, uint64_t id)
{
    size_t offset = writer->file.size;
    put_varints(&writer->file, 0, 0, 0, 0, id);
    return offset;
}

static inline size_t begin_event(struct writer *writer, const char *type)
{
    return begin_event_of_id(writer, type_id(writer, type));
}

static inline void end_event(struct writer *writer, size_t offset)
{
    size_t size = writer->file.size - offset;
    for (int i = 0; i < 4; i++, size >>= 7)
        writer->file.at[offset + i] = (uint8_t)((size & 0x7f) | (i < 3 ? 0x80 : 0));
}

/* An event whose fields are all varints. */
#define put_event(writer, type, ...)                                                               \
    do {                                                                                           \
        size_t event_offset = begin_event(writer, type);                                           \
        put_varints(&(writer)->file, __VA_ARGS__);                                                 \
        end_event(writer, event_offset);                                                           \
    } while (0)

/* An event with one pool. Put each entry's key and value, then call end_event. */
static inline size_t begin_pool(struct writer *writer, const char *type, size_t entries)
{
    size_t offset = begin_event_of_id(writer, 1);
    uint64_t delta = writer->last_pools ? writer->last_pools - offset : 0;
    put_varints(&writer->file, 0, 0, delta, 0, 1, type_id(writer, type), entries);
    writer->last_pools = offset;
    return offset;
}

/* A pool of one entry whose fields are all varints, or a string. */
#define put_constant(writer, type, key, ...)                                                       \
    do {                                                                                           \
        size_t pool_offset = begin_pool(writer, type, 1);                                          \
        put_varints(&(writer)->file, key, __VA_ARGS__);                                            \
        end_event(writer, pool_offset);                                                            \
    } while (0)

static inline void put_text_constant(struct writer *writer, const char *type, uint64_t key,
                                     const char *text)
{
    size_t offset = begin_pool(writer, type, 1);
    put_varint(&writer->file, key);
    put_string(&writer->file, text);
    end_event(writer, offset);
}

struct metadata_writer {
    struct writer *writer;
    struct words strings;
    struct bytes tree;
};

/* `attributes` are keys and values in turn; a NULL value leaves its key out. */
static inline void put_element(struct metadata_writer *out, const char *tag,
                               const char *const attributes[static 8], size_t children)
{
    size_t count = 0;
    for (int i = 0; i < 8; i += 2)
        count += attributes[i + 1] != NULL;
    put_varints(&out->tree, index_of(&out->strings, tag), count);
    for (int i = 0; i < 8; i++)
        if (attributes[i | 1])
            put_varint(&out->tree, index_of(&out->strings, attributes[i]));
    put_varint(&out->tree, children);
}

static inline char *id_text(struct writer *writer, const char *format, const char *name)
{
    char *type = text_format(format, name);
    type[strcspn(type, "*[=")] = '\0';
    char *id = text_format("%ju", (uintmax_t)type_id(writer, type));
    free(type);
    return id;
}

static inline void put_field(struct metadata_writer *out, char *text)
{
    const char *name = strsep(&text, ":"), *type = strsep(&text, "@");
    char *id = id_text(out->writer, "%s", type);
    put_element(out, "field",
                (const char *[8]){"name", name, "class", id, "constantPool",
                                  strchr(type, '*') ? "true" : NULL, "dimension",
                                  strchr(type, '[') ? "1" : NULL},
                text != NULL);
    free(id);
    if (!text)
        return;
    id = id_text(out->writer, "jdk.jfr.%s", strsep(&text, "="));
    put_element(out, "annotation", (const char *[8]){"class", id, "value", text}, 0);
    free(id);
}

static inline void put_class(struct metadata_writer *out, char *text)
{
    size_t fields = 0;
    for (const char *at = text; *at; at++)
        fields += *at == ' ';
    const char *super_type = *text == '!' ? "jdk.jfr.Event" : NULL;
    const char *simple = *text == '=' ? "true" : NULL;
    const char *name = strsep(&text, " ") + (super_type || simple);
    char *id = id_text(out->writer, "%s", name);
    put_element(
        out, "class",
        (const char *[8]){"name", name, "id", id, "superType", super_type, "simpleType", simple},
        fields);
    free(id);
    while (text)
        put_field(out, strsep(&text, " "));
}

/* Writes the metadata and fills in the header. */
static inline void end_chunk(struct writer *writer)
{
    struct metadata_writer out = {.writer = writer};
    put_element(&out, "root", (const char *[8]){0}, 2);
    put_element(&out, "metadata", (const char *[8]){0}, writer->declarations.count);
    for (size_t i = 0; i < writer->declarations.count; i++)
        put_class(&out, writer->declarations.items[i]);
    put_element(&out, "region", (const char *[8]){"gmtOffset", "0"}, 0);

    size_t metadata = begin_event_of_id(writer, 0);
    put_varints(&writer->file, 0, 0, 1, out.strings.count);
    for (size_t i = 0; i < out.strings.count; i++)
        put_string(&writer->file, out.strings.items[i]);
    put_bytes(&writer->file, out.tree.at, out.tree.size);
    end_event(writer, metadata);

    const uint64_t second_ns = 1000000000, start_ns = writer->second++ * second_ns;
    const uint64_t header[] = {
        writer->file.size - writer->start,
        writer->last_pools ? writer->last_pools - writer->start : 0,
        metadata - writer->start,
        START_EPOCH_NS + start_ns,
        second_ns,
        START_TICKS + start_ns,
        second_ns,
    };
    for (size_t i = 0; i < COUNT_OF(header); i++)
        set_big_endian(writer->file.at + writer->start + 8 + 8 * i, header[i]);
    free(out.tree.at);
    words_release(&out.strings);
    words_release(&writer->declarations);
    words_release(&writer->type_names);
}
