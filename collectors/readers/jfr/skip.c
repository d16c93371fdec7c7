#include "collectors/readers/jfr/skip.h"

static void skip_struct(struct jfr_cursor *cursor, const struct jfr_type *type, int depth)
{
    if (depth > JFR_MOST_NESTING)
        jfr_fail(cursor, "structures nest more than 32 deep");
    else if (depth > 0 && !type->field_count) /* it would let work grow without taking bytes */
        jfr_fail(cursor, "a field holds a structure that has no fields");
    for (size_t i = 0; i < type->field_count && jfr_ok(cursor); i++)
        jfr_skip_field(cursor, &type->fields[i], depth + 1);
}

void jfr_skip_inline(struct jfr_cursor *cursor, const struct jfr_type *type, int depth)
{
    switch (type->encoding) {
    case JFR_STRUCT:
        skip_struct(cursor, type, depth);
        break;
    case JFR_BOOLEAN:
    case JFR_BYTE:
        jfr_read_fixed(cursor, 1);
        break;
    case JFR_FLOAT:
        jfr_read_fixed(cursor, 4);
        break;
    case JFR_DOUBLE:
        jfr_read_fixed(cursor, 8);
        break;
    case JFR_STRING:
        jfr_skip_string(cursor);
        break;
    default:
        jfr_read_varint(cursor);
    }
}

void jfr_skip_field(struct jfr_cursor *cursor, const struct jfr_field *field, int depth)
{
    if (field->is_varint) {
        jfr_read_varint(cursor);
        return;
    }
    size_t count = field->is_array ? jfr_read_count(cursor) : 1;
    if (field->is_pooled)
        jfr_skip_varints(cursor, count);
    else if (field->type->all_varints) /* stack frames, the bulk of most pools */
        jfr_skip_varints(cursor, count * field->type->field_count);
    else
        for (; count && jfr_ok(cursor); count--)
            jfr_skip_inline(cursor, field->type, depth);
}
