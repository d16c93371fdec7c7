/* A ten-byte sample becomes tens of kilobytes of JSON, nearly all of it the same few methods and
 * threads. So the text of small pool entries is kept and copied, and no tree is built. Jansson
 * could not hold an unsigned long either; it still quotes every string. */
#include "collectors/readers/jfr/json_lines.h"

#include <errno.h>
#include <float.h>
#include <jansson.h>
#include <math.h>

#include "collectors/readers/jfr/memo.h"
#include "collectors/readers/jfr/time_text.h"

#define MOST_KEPT_ENTRY_BYTES (8 << 10)
#define MOST_KEPT_BYTES (16 << 20)
#define BEING_WRITTEN UINT64_MAX

struct writer {
    struct jfr_buffer out, text;
    size_t stack_depth;
    size_t event_start; /* in `out` */
    uint64_t circles_cut;

    /* Each place is an offset into `kept` in its high half, and a length in its low half. */
    struct jfr_buffer kept;
    struct jfr_memo entry_places;
    uint64_t **name_places; /* by type: its fields' names, then its own */
};

#define put_literal(writer, text) jfr_buffer_add(&(writer)->out, text, sizeof(text) - 1)

static void put_value(struct writer *writer, struct jfr_value value, int depth);

static uint64_t keep(struct writer *writer, size_t start)
{
    size_t length = writer->out.length - start, offset = writer->kept.length;
    if (length > MOST_KEPT_ENTRY_BYTES || offset > MOST_KEPT_BYTES)
        return 0;
    jfr_buffer_add(&writer->kept, writer->out.bytes + start, length);
    return (uint64_t)offset << 32 | length;
}

static void put_kept(struct writer *writer, uint64_t place)
{
    if (writer->kept.bytes)
        jfr_buffer_add(&writer->out, writer->kept.bytes + (place >> 32), (uint32_t)place);
}

static int put_piece(const char *bytes, size_t length, void *out)
{
    jfr_buffer_add(out, bytes, length);
    return 0;
}

void jfr_add_json_string(struct jfr_buffer *out, const char *bytes, size_t length)
{
    json_t *string = json_stringn_nocheck(bytes, length);
    json_dump_callback(string, put_piece, out, JSON_ENCODE_ANY);
    json_decref(string);
}

/* The name of a field, or of the type itself for the index after its last. */
static void put_name(struct writer *writer, const struct jfr_type *type, size_t index)
{
    uint64_t **places = &writer->name_places[type->index];
    if (!*places)
        *places = memory_new(type->field_count + 1, sizeof **places);
    if ((*places)[index]) {
        put_kept(writer, (*places)[index]);
        return;
    }
    size_t start = writer->out.length;
    const char *name = index < type->field_count ? type->fields[index].name : type->name;
    jfr_add_json_string(&writer->out, name, strlen(name));
    (*places)[index] = keep(writer, start);
}

static void put_text(struct writer *writer, struct jfr_value value)
{
    writer->text.length = 0;
    if (value.kind == JFR_TEXT)
        jfr_add_text(value, JFR_MOST_JSON_BYTES, &writer->text);
    else
        jfr_add_character(&writer->text, (uint32_t)jfr_integer(value));
    const char *text = jfr_buffer_text(&writer->text);
    jfr_add_json_string(&writer->out, text, writer->text.length);
}

static void put_time(struct writer *writer, struct jfr_value value)
{
    struct short_text time = jfr_time_text(value);
    put_literal(writer, "\"");
    jfr_buffer_add(&writer->out, time.text, strlen(time.text));
    put_literal(writer, "\"");
}

static void put_integer(struct writer *writer, struct jfr_value value)
{
    int64_t number = jfr_integer(value);
    bool negative = number < 0 && !value.field->is_unsigned;
    char digits[24], *end = digits + sizeof digits, *at = end;
    for (uint64_t rest = negative ? -(uint64_t)number : (uint64_t)number; rest || at == end;
         rest /= 10)
        *--at = (char)('0' + rest % 10);
    if (negative)
        *--at = '-';
    jfr_buffer_add(&writer->out, at, end - at);
}

/* With the fewest digits that read back as the same float or double. */
static void put_real(struct writer *writer, struct jfr_value value)
{
    double real = jfr_real(value);
    bool narrow = value.type->encoding == JFR_FLOAT;
    char text[32] = "null";
    for (int digits = narrow ? FLT_DIG : DBL_DIG; isfinite(real) && digits <= DBL_DECIMAL_DIG;
         digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if ((narrow ? strtof(text, NULL) : strtod(text, NULL)) == real)
            break;
    }
    jfr_buffer_add(&writer->out, text, strlen(text));
    if (isfinite(real) && !strpbrk(text, ".e"))
        put_literal(writer, ".0");
}

static void put_members(struct writer *writer, struct jfr_value parent, int depth)
{
    struct jfr_members members = jfr_members(parent);
    bool is_object = parent.kind == JFR_OBJECT;
    if (!is_object && members.count > writer->stack_depth &&
        strcmp(parent.type->name, "jdk.types.StackFrame") == 0)
        members.count = writer->stack_depth;
    jfr_buffer_add(&writer->out, is_object ? "{" : "[", 1);
    for (struct jfr_value member; jfr_next_member(&members, &member);) {
        if (members.next > 1)
            put_literal(writer, ",");
        if (is_object) {
            put_name(writer, parent.type, members.next - 1);
            put_literal(writer, ":");
        }
        put_value(writer, member, depth + 1);
        if (writer->out.length - writer->event_start > JFR_MOST_JSON_BYTES)
            jfr_fail(&members.cursor, "an event expands to more than 64 MiB of JSON");
    }
    jfr_buffer_add(&writer->out, is_object ? "}" : "]", 1);
}

static void put_afresh(struct writer *writer, struct jfr_value value, int depth)
{
    switch (value.kind) {
    case JFR_NULL:
        put_literal(writer, "null");
        break;
    case JFR_TRUTH:
        if (jfr_integer(value))
            put_literal(writer, "true");
        else
            put_literal(writer, "false");
        break;
    case JFR_INTEGER:
        if (value.type->encoding == JFR_CHAR)
            put_text(writer, value);
        else if (value.field->time != JFR_NOT_TIME)
            put_time(writer, value);
        else
            put_integer(writer, value);
        break;
    case JFR_REAL:
        put_real(writer, value);
        break;
    case JFR_TEXT:
        put_text(writer, value);
        break;
    default:
        if (depth > JFR_MOST_JSON_NESTING)
            jfr_fail(&(struct jfr_cursor){value.at, value.end, &value.chunk->fault},
                     "an event's constants nest more than 1024 deep");
        else
            put_members(writer, value, depth);
    }
}

static void put_value(struct writer *writer, struct jfr_value value, int depth)
{
    /* How a number is written depends on the field that refers to it. */
    if (!value.entry || value.kind == JFR_INTEGER) {
        put_afresh(writer, value, depth);
        return;
    }
    uint64_t *place = jfr_memo_at(&writer->entry_places, value.entry);
    if (*place == BEING_WRITTEN) {
        put_literal(writer, "null");
        writer->circles_cut++;
    } else if (*place) {
        put_kept(writer, *place);
    } else {
        *place = BEING_WRITTEN;
        size_t start = writer->out.length;
        uint64_t circles_before = writer->circles_cut;
        put_afresh(writer, value, depth);
        /* Where a circle is cut depends on where it was entered. */
        *jfr_memo_at(&writer->entry_places, value.entry) =
            writer->circles_cut == circles_before ? keep(writer, start) : 0;
    }
}

static void put_event(struct writer *writer, const struct jfr_event *event)
{
    writer->event_start = writer->out.length;
    put_literal(writer, "{\"type\":");
    put_name(writer, event->type, event->type->field_count);
    put_literal(writer, ",\"values\":");
    put_value(writer, jfr_event_value(event), 0);
    put_literal(writer, "}\n");
    if (event->chunk->fault.cause)
        writer->out.length = writer->event_start;
}

static bool flush(struct writer *writer, FILE *out, struct error *err)
{
    size_t length = writer->out.length;
    writer->out.length = 0;
    return !length || fwrite(writer->out.bytes, 1, length, out) == length ||
           error_set(err, "cannot write the events: %s", strerror(errno));
}

bool jfr_write_json_lines(struct jfr_chunk *chunk, size_t stack_depth, FILE *out, struct error *err)
{
    size_t type_count = chunk->metadata.type_count;
    struct writer writer = {.stack_depth = stack_depth,
                            .name_places = memory_new(type_count, sizeof(uint64_t *))};
    bool ok = true;
    for (struct jfr_event event; ok && jfr_next_event(chunk, &event);) {
        put_event(&writer, &event);
        ok = writer.out.length < JFR_FLUSH_BYTES || flush(&writer, out, err);
    }
    ok = ok && flush(&writer, out, err);

    for (size_t i = 0; i < type_count; i++)
        free(writer.name_places[i]);
    free(writer.name_places);
    jfr_memo_clear(&writer.entry_places);
    free(writer.kept.bytes);
    free(writer.text.bytes);
    free(writer.out.bytes);
    return ok;
}
