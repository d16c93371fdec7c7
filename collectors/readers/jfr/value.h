/* A value inside an event, decoded only as far as it is asked about.
 *
 * Pool keys are followed and wrappers opened on the way, so a GC's cause is simply a string. What
 * is absent, null or damaged is a JFR_NULL value, which every function accepts: calls can be
 * chained, and the reader reports damage when the chunk ends. Values last as long as their chunk.
 */
#pragma once

#include "collectors/readers/jfr/chunk.h"

enum jfr_kind {
    JFR_NULL,
    JFR_TRUTH,   /* jfr_integer gives 0 or 1 */
    JFR_INTEGER, /* also a char, a time and a duration: see `type` and `field` */
    JFR_REAL,
    JFR_TEXT,
    JFR_ARRAY,
    JFR_OBJECT,
};

struct jfr_value {
    enum jfr_kind kind;
    /* The number of the pool entry that it is, else 0. Pool entries are shared and may refer to
     * each other in a circle, so whoever walks a whole value must watch these. */
    uint32_t entry;
    bool holds_keys; /* an array whose elements are in a pool */
    struct jfr_chunk *chunk;
    const struct jfr_type *type;   /* of an array, that of its elements */
    const struct jfr_field *field; /* that holds it; NULL for an event */
    const uint8_t *at, *end;
};

struct jfr_value jfr_event_value(const struct jfr_event *event);

/* An object's field. */
struct jfr_value jfr_get(struct jfr_value object, const char *name);

/* An object's fields or an array's elements, in order. */
struct jfr_members {
    struct jfr_value parent;
    struct jfr_cursor cursor;
    size_t next, count;
};
struct jfr_members jfr_members(struct jfr_value parent);
bool jfr_next_member(struct jfr_members *members, struct jfr_value *member);

/* Both give 0 for other kinds. An unsigned long beyond INT64_MAX is negative, as in Java. */
int64_t jfr_integer(struct jfr_value value);
double jfr_real(struct jfr_value value);

/* A timestamp in ns since 1970, or a timespan in ns. False for any other value, and for the extreme
 * values with which JFR says "not available" and "forever". */
bool jfr_nanoseconds(struct jfr_value value, int64_t *ns);

/* Adds text as valid UTF-8, which may hold NULs; adds nothing for other kinds. */
void jfr_add_text(struct jfr_value value, size_t most_characters, struct jfr_buffer *out);
/* A copy, cut to JFR_MOST_NAME_CHARACTERS, that the caller frees; NULL for other kinds. */
char *jfr_name(struct jfr_value value);

/* The key in a pooled field, which tells threads or stacks apart without a lookup. */
uint64_t jfr_key(const struct jfr_event *event, const struct jfr_field *field);
/* The entry of a type's constant pool. */
struct jfr_value jfr_lookup(struct jfr_chunk *chunk, const struct jfr_type *type, uint64_t key);
