#include "collectors/jfr/stacks.h"

#include "collectors/jfr/memo.h"
#include "collectors/jfr/numbering.h"
#include "collectors/jfr/skip.h"

#define UNKNOWN_METHOD "(unknown)"

struct jfr_stacks {
    struct jfr_numbering names; /* of methods, and of their parts */
    struct jfr_numbering stacks;
    uint32_t unknown_method;
    size_t most_frames;

    struct jfr_chunk *chunk;
    /* By pool entry: the number of a stack, of a method, and of a class's name. */
    struct jfr_memo known_stacks, known_methods, known_classes;
    struct jfr_buffer frames, text;
};

struct jfr_stacks *jfr_stacks_create(size_t most_frames)
{
    struct jfr_stacks *stacks = memory_new(1, sizeof *stacks);
    stacks->most_frames = most_frames;
    stacks->unknown_method = jfr_number(&stacks->names, UNKNOWN_METHOD, strlen(UNKNOWN_METHOD));
    return stacks;
}

void jfr_stacks_enter(struct jfr_stacks *stacks, struct jfr_chunk *chunk)
{
    stacks->chunk = chunk;
    jfr_memo_clear(&stacks->known_stacks);
    jfr_memo_clear(&stacks->known_methods);
    jfr_memo_clear(&stacks->known_classes);
}

void jfr_stacks_destroy(struct jfr_stacks *stacks)
{
    jfr_stacks_enter(stacks, NULL);
    jfr_numbering_release(&stacks->names);
    jfr_numbering_release(&stacks->stacks);
    free(stacks->frames.bytes);
    free(stacks->text.bytes);
    free(stacks);
}

static const struct jfr_field *key_field(const struct jfr_type *type, const char *name)
{
    const struct jfr_field *field = jfr_field_by_name(type, name);
    return field && field->is_pooled && !field->is_array ? field : NULL;
}

const struct jfr_field *jfr_stack_field(const struct jfr_type *type)
{
    return key_field(type, "stackTrace");
}

static uint32_t number_text(struct jfr_stacks *stacks)
{
    return jfr_number(&stacks->names, jfr_buffer_text(&stacks->text), stacks->text.length);
}

static const char *class_name(struct jfr_stacks *stacks, struct jfr_value class)
{
    uint64_t *known = jfr_memo_at(&stacks->known_classes, class.entry);
    if (!class.entry || !*known) {
        stacks->text.length = 0;
        jfr_add_text(jfr_get(class, "name"), JFR_MOST_NAME_CHARACTERS, &stacks->text);
        for (char *slash = jfr_buffer_text(&stacks->text); (slash = strchr(slash, '/'));)
            *slash = '.';
        *known = number_text(stacks);
    }
    return jfr_stacks_method_name(stacks, (uint32_t)*known);
}

static uint32_t number_method(struct jfr_stacks *stacks, struct jfr_value method)
{
    struct jfr_value name = jfr_get(method, "name");
    if (name.kind != JFR_TEXT)
        return stacks->unknown_method;
    const char *class = class_name(stacks, jfr_get(method, "type"));
    stacks->text.length = 0;
    jfr_buffer_add(&stacks->text, class, strlen(class));
    if (*class) /* a native frame may have none */
        jfr_buffer_add(&stacks->text, ".", 1);
    jfr_add_text(name, JFR_MOST_NAME_CHARACTERS, &stacks->text);
    return number_text(stacks);
}

static uint32_t find_method(struct jfr_stacks *stacks, const struct jfr_type *type, uint64_t key)
{
    const struct jfr_entry *entry = jfr_pools_find(stacks->chunk, type, key);
    if (!entry)
        return stacks->unknown_method;
    uint64_t *known = jfr_memo_at(&stacks->known_methods, entry->number);
    if (!*known)
        *known = number_method(stacks, jfr_lookup(stacks->chunk, type, key));
    return (uint32_t)*known;
}

/* Frames are most of the work, so they are read from the wire rather than as values. */
static uint32_t number_stack(struct jfr_stacks *stacks, struct jfr_value trace)
{
    struct jfr_value frames = jfr_get(trace, "frames");
    if (frames.kind != JFR_ARRAY || frames.holds_keys || frames.type->encoding != JFR_STRUCT)
        return 0;
    const struct jfr_field *method = key_field(frames.type, "method");
    struct jfr_members members = jfr_members(frames);
    size_t depth = members.count < stacks->most_frames ? members.count : stacks->most_frames;
    if (!method || !depth)
        return 0;
    const struct jfr_field *end = frames.type->fields + frames.type->field_count;
    struct jfr_cursor cursor = members.cursor;
    stacks->frames.length = 0;
    for (size_t i = 0; i < depth && jfr_ok(&cursor); i++) {
        jfr_skip_fields(&cursor, frames.type->fields, method);
        uint32_t number = find_method(stacks, method->type, jfr_read_varint(&cursor));
        jfr_skip_fields(&cursor, method + 1, end);
        jfr_buffer_add(&stacks->frames, &number, sizeof number);
    }
    if (!jfr_ok(&cursor))
        return 0;
    return jfr_number(&stacks->stacks, stacks->frames.bytes, stacks->frames.length);
}

uint32_t jfr_stacks_find(struct jfr_stacks *stacks, const struct jfr_event *event,
                         const struct jfr_field *field)
{
    uint64_t key = jfr_key(event, field);
    const struct jfr_entry *entry = jfr_pools_find(stacks->chunk, field->type, key);
    if (!entry || stacks->chunk->fault.cause)
        return 0;
    uint64_t *known = jfr_memo_at(&stacks->known_stacks, entry->number);
    if (!*known) /* plus 1, as an empty stack's 0 is worth remembering too */
        *known = number_stack(stacks, jfr_lookup(stacks->chunk, field->type, key)) + 1ULL;
    return (uint32_t)(*known - 1);
}

struct jfr_stack jfr_stacks_get(const struct jfr_stacks *stacks, uint32_t stack)
{
    size_t length;
    const uint32_t *methods = jfr_numbered(&stacks->stacks, stack, &length);
    return (struct jfr_stack){length / sizeof *methods, methods};
}

const char *jfr_stacks_method_name(const struct jfr_stacks *stacks, uint32_t method)
{
    size_t length;
    return jfr_numbered(&stacks->names, method, &length);
}
