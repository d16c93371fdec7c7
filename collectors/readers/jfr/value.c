#include "collectors/readers/jfr/value.h"

#include "base/units.h"
#include "collectors/readers/jfr/skip.h"

static const struct jfr_value null = {.kind = JFR_NULL};

static const enum jfr_kind kinds[] = {
    [JFR_STRUCT] = JFR_OBJECT, [JFR_BOOLEAN] = JFR_TRUTH, [JFR_BYTE] = JFR_INTEGER,
    [JFR_CHAR] = JFR_INTEGER,  [JFR_SHORT] = JFR_INTEGER, [JFR_INT] = JFR_INTEGER,
    [JFR_LONG] = JFR_INTEGER,  [JFR_FLOAT] = JFR_REAL,    [JFR_DOUBLE] = JFR_REAL,
    [JFR_STRING] = JFR_TEXT,
};

static struct jfr_cursor cursor_of(struct jfr_value value)
{
    return (struct jfr_cursor){value.at, value.end, &value.chunk->fault};
}

static bool move_to_entry(struct jfr_value *value, uint64_t key)
{
    struct jfr_chunk *chunk = value->chunk;
    const struct jfr_entry *entry = jfr_pools_find(chunk, value->type, key);
    if (entry) {
        value->entry = entry->number;
        value->at = chunk->bytes + entry->offset;
        value->end = chunk->bytes + chunk->size; /* indexing has checked its true end */
    }
    return entry != NULL;
}

/* Follows keys and wrappers from a position that holds one value of `type`, or the key of one. */
static struct jfr_value settle(struct jfr_value value, bool is_key)
{
    for (int hops = 0;; hops++) {
        struct jfr_cursor cursor = cursor_of(value);
        if (hops > JFR_MOST_NESTING)
            jfr_fail(&cursor, "constants refer to each other in a circle");
        uint64_t key = is_key ? jfr_read_varint(&cursor) : 0;
        if (!jfr_ok(&cursor) || (is_key && !move_to_entry(&value, key)))
            break;
        value.kind = kinds[value.type->encoding];
        if (value.type->is_wrapper) {
            const struct jfr_field *inner = value.type->fields;
            value.type = inner->type;
            is_key = inner->is_pooled;
            if (!inner->is_array)
                continue;
            value.kind = JFR_ARRAY;
            value.holds_keys = inner->is_pooled;
        } else if (value.kind == JFR_TEXT) {
            cursor = cursor_of(value);
            uint64_t form = jfr_read_fixed(&cursor, 1);
            if (form == JFR_STRING_NULL)
                break;
            if (form == JFR_STRING_POOLED) {
                value.at = cursor.at;
                is_key = true;
                continue;
            }
        }
        return value;
    }
    return (struct jfr_value){.kind = JFR_NULL, .field = value.field};
}

static inline struct jfr_value field_at(struct jfr_chunk *chunk, const struct jfr_cursor *cursor,
                                        const struct jfr_field *field)
{
    /* Most fields are numbers, which have nothing to follow. */
    enum jfr_kind kind = field->is_array ? JFR_ARRAY : kinds[field->type->encoding];
    if (field->is_array ||
        (!field->is_pooled && !field->type->is_wrapper && kind != JFR_TEXT && jfr_ok(cursor)))
        return (struct jfr_value){kind,        0,     field->is_pooled, chunk,
                                  field->type, field, cursor->at,       cursor->end};
    return settle((struct jfr_value){kind, 0, field->is_pooled, chunk, field->type, field,
                                     cursor->at, cursor->end},
                  field->is_pooled);
}

struct jfr_value jfr_event_value(const struct jfr_event *event)
{
    return (struct jfr_value){.kind = JFR_OBJECT,
                              .chunk = event->chunk,
                              .type = event->type,
                              .at = event->body,
                              .end = event->end};
}

uint64_t jfr_key(const struct jfr_event *event, const struct jfr_field *field)
{
    struct jfr_cursor cursor = {event->body, event->end, &event->chunk->fault};
    jfr_skip_fields(&cursor, event->type->fields, field);
    return jfr_read_varint(&cursor);
}

struct jfr_value jfr_lookup(struct jfr_chunk *chunk, const struct jfr_type *type, uint64_t key)
{
    struct jfr_value value = {.chunk = chunk, .type = type};
    return move_to_entry(&value, key) ? settle(value, false) : null;
}

static struct jfr_value jfr_get_field(struct jfr_value object, const struct jfr_field *field)
{
    if (object.kind != JFR_OBJECT || !field)
        return null;
    struct jfr_cursor cursor = cursor_of(object);
    jfr_skip_fields(&cursor, object.type->fields, field);
    return field_at(object.chunk, &cursor, field);
}

struct jfr_value jfr_get(struct jfr_value object, const char *name)
{
    if (object.kind != JFR_OBJECT)
        return null;
    return jfr_get_field(object, jfr_field_by_name(object.type, name));
}

struct jfr_members jfr_members(struct jfr_value parent)
{
    struct jfr_members members = {.parent = parent};
    if (parent.kind == JFR_OBJECT || parent.kind == JFR_ARRAY) {
        members.cursor = cursor_of(parent);
        members.count =
            parent.kind == JFR_ARRAY ? jfr_read_count(&members.cursor) : parent.type->field_count;
    }
    return members;
}

bool jfr_next_member(struct jfr_members *members, struct jfr_value *member)
{
    if (members->next == members->count)
        return false;
    const struct jfr_value *parent = &members->parent;
    struct jfr_cursor start = members->cursor;
    if (parent->kind == JFR_OBJECT) {
        const struct jfr_field *field = &parent->type->fields[members->next];
        jfr_skip_field(&members->cursor, field, 1);
        *member = field_at(parent->chunk, &start, field);
    } else {
        if (parent->holds_keys)
            jfr_read_varint(&members->cursor);
        else
            jfr_skip_inline(&members->cursor, parent->type, 1);
        struct jfr_value element = *parent;
        element.entry = 0;
        element.at = start.at;
        *member = settle(element, parent->holds_keys);
    }
    members->next++;
    return jfr_ok(&start);
}

int64_t jfr_integer(struct jfr_value value)
{
    if (value.kind != JFR_INTEGER && value.kind != JFR_TRUTH)
        return 0;
    struct jfr_cursor cursor = cursor_of(value);
    bool is_byte = value.type->encoding <= JFR_BYTE;
    uint64_t bits = is_byte ? jfr_read_fixed(&cursor, 1) : jfr_read_varint(&cursor);
    bool is_unsigned = value.field && value.field->is_unsigned;
    switch (value.type->encoding) {
    case JFR_BOOLEAN:
        return bits != 0;
    case JFR_BYTE:
        return is_unsigned ? (int64_t)bits : (int8_t)bits;
    case JFR_CHAR:
        return (uint16_t)bits;
    case JFR_SHORT:
        return is_unsigned ? (int64_t)(uint16_t)bits : (int16_t)bits;
    case JFR_INT:
        return is_unsigned ? (int64_t)(uint32_t)bits : (int32_t)bits;
    default:
        return (int64_t)bits;
    }
}

double jfr_real(struct jfr_value value)
{
    if (value.kind != JFR_REAL)
        return 0;
    struct jfr_cursor cursor = cursor_of(value);
    if (value.type->encoding == JFR_FLOAT) {
        union {
            uint32_t bits;
            float real;
        } narrow = {(uint32_t)jfr_read_fixed(&cursor, 4)};
        return narrow.real;
    }
    union {
        uint64_t bits;
        double real;
    } wide = {jfr_read_fixed(&cursor, 8)};
    return wide.real;
}

/* In doubles, as the JDK does it, so that both round to the same nanosecond. */
static bool ticks_to_ns(const struct jfr_header *header, int64_t ticks, int64_t *ns)
{
    double scaled = (double)ticks / ((double)header->ticks_per_second / NS_PER_SECOND);
    if (!(scaled > -0x1p63 && scaled < 0x1p63))
        return false;
    *ns = (int64_t)scaled;
    return true;
}

bool jfr_nanoseconds(struct jfr_value value, int64_t *ns)
{
    if (value.kind != JFR_INTEGER || !value.field || value.field->time == JFR_NOT_TIME)
        return false;
    const struct jfr_header *header = &value.chunk->header;
    int64_t amount = jfr_integer(value);
    if (amount == INT64_MIN || amount == INT64_MAX)
        return false;
    if (value.field->unit_ns)
        return !__builtin_mul_overflow(amount, value.field->unit_ns, ns);
    if (value.field->time == JFR_TIMESPAN)
        return ticks_to_ns(header, amount, ns);
    return !__builtin_sub_overflow(amount, value.chunk->origin.ticks, &amount) &&
           ticks_to_ns(header, amount, &amount) &&
           !__builtin_add_overflow(amount, value.chunk->origin.epoch_ns, ns);
}

void jfr_add_text(struct jfr_value value, size_t most_characters, struct jfr_buffer *out)
{
    if (value.kind == JFR_TEXT) {
        struct jfr_cursor cursor = cursor_of(value);
        jfr_read_string(&cursor, most_characters, out);
    }
}

char *jfr_name(struct jfr_value value)
{
    struct jfr_buffer text = {0};
    jfr_add_text(value, JFR_MOST_NAME_CHARACTERS, &text);
    return value.kind == JFR_TEXT ? jfr_buffer_text(&text) : NULL;
}
