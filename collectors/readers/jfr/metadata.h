/* The types that one chunk declares. Ids and layouts differ from chunk to chunk and from JDK to
 * JDK, so find types and fields by name, and keep no pointer to them past their chunk. */
#pragma once

#include "collectors/readers/jfr/wire.h"

/* Limits, each far above what any writer produces. */
#define JFR_MOST_NESTING 32 /* of metadata elements, and of structures stored inline */
#define JFR_MOST_NAME_CHARACTERS 1024
#define JFR_MOST_FIELDS 4096

enum jfr_encoding {
    JFR_STRUCT,
    JFR_BOOLEAN,
    JFR_BYTE,
    JFR_CHAR,
    JFR_SHORT,
    JFR_INT,
    JFR_LONG,
    JFR_FLOAT,
    JFR_DOUBLE,
    JFR_STRING,
};

enum jfr_time {
    JFR_NOT_TIME,
    JFR_TIMESTAMP,
    JFR_TIMESPAN
};

struct jfr_field {
    const char *name;
    const struct jfr_type *type;
    uint64_t type_id;
    bool is_pooled, is_array, is_unsigned;
    bool is_varint; /* one varint on the wire: a single pool key or integer */
    enum jfr_time time;
    int64_t unit_ns; /* of a time; 0 for the chunk's ticks */
};

struct jfr_type {
    const char *name;
    uint64_t id;
    uint32_t index; /* in jfr_metadata.types */
    enum jfr_encoding encoding;
    bool is_event;
    bool is_wrapper;  /* of one field, and stands for it: a Symbol is its string */
    bool all_varints; /* it has fields, and each is_varint */
    struct jfr_field *fields;
    size_t field_count;

    bool wanted;    /* set it to have jfr_next_event stop at these events */
    uint64_t count; /* events that jfr_next_event has passed, wanted or not */
    /* If `least` is set, it stops only where this field is that large. It needs `all_varints`. */
    const struct jfr_field *sieve;
    uint64_t least;
};

struct jfr_metadata {
    uint64_t id;            /* changes when the JVM declares more types */
    struct jfr_type *types; /* by id */
    size_t type_count;
    int32_t utc_offset_seconds; /* of the JVM's time zone */

    struct jfr_type **small_ids; /* a direct index for the ids that the JDK hands out */
    size_t small_id_count;
    struct jfr_buffer names;
};

/* Reads the body of a metadata event. Release it even after a fault. */
void jfr_metadata_read(struct jfr_cursor *cursor, struct jfr_metadata *out);
void jfr_metadata_release(struct jfr_metadata *metadata);

struct jfr_type *jfr_search_types(const struct jfr_metadata *metadata, uint64_t id);

/* Both give NULL if there is none. */
static inline struct jfr_type *jfr_type_by_id(const struct jfr_metadata *metadata, uint64_t id)
{
    return id < metadata->small_id_count ? metadata->small_ids[id] : jfr_search_types(metadata, id);
}
const struct jfr_field *jfr_field_by_name(const struct jfr_type *type, const char *name);
