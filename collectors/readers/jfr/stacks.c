#include "collectors/readers/jfr/stacks.h"

#include "collectors/readers/jfr/memo.h"
#include "collectors/readers/jfr/skip.h"

#define UNKNOWN_METHOD "(unknown)"
#define RECENT_BITS 13
#define USUAL_STACK_BYTES 512 /* 64 frames */

/* A method's key as it lies on the wire, so that most frames need no decoding and no lookup. */
struct recent_method {
    uint64_t key_bytes;
    uint32_t era, number;
};

struct jfr_stacks {
    struct jfr_numbering names; /* of methods, and of their parts */
    struct jfr_numbering stacks;
    uint32_t unknown_method;
    size_t most_frames;

    struct jfr_chunk *chunk;
    /* By pool entry: the number of a stack, of a method, and of a class's name. */
    struct jfr_memo known_stacks, known_methods, known_classes;
    struct jfr_buffer frames[JFR_BATCH], text;

    struct recent_method recent[1 << RECENT_BITS];
    const struct jfr_type *recent_type;
    uint32_t era; /* a new one for each chunk and type of method empties `recent` */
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
    stacks->recent_type = NULL;
    jfr_memo_clear(&stacks->known_stacks);
    jfr_memo_clear(&stacks->known_methods);
    jfr_memo_clear(&stacks->known_classes);
}

void jfr_stacks_destroy(struct jfr_stacks *stacks)
{
    jfr_stacks_enter(stacks, NULL);
    jfr_numbering_release(&stacks->names);
    jfr_numbering_release(&stacks->stacks);
    for (size_t i = 0; i < JFR_BATCH; i++)
        free(stacks->frames[i].bytes);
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

static inline uint32_t recent_method(struct jfr_stacks *stacks, const uint8_t *at,
                                     uint64_t key_bytes)
{
    struct recent_method *recent =
        &stacks->recent[key_bytes * 0x9e3779b97f4a7c15U >> (64 - RECENT_BITS)];
    if (recent->key_bytes != key_bytes || recent->era != stacks->era) {
        uint64_t key = jfr_read_varint(&(struct jfr_cursor){at, at + 8, &stacks->chunk->fault});
        *recent = (struct recent_method){key_bytes, stacks->era,
                                         find_method(stacks, stacks->recent_type, key)};
    }
    return recent->number;
}

/* Reads frames while each is as every JVM writes it: a method's key, then three more varints, and
 * neither part over eight bytes. Gives how many it read. */
static size_t read_usual_frames(struct jfr_stacks *stacks, struct jfr_cursor *cursor,
                                uint32_t *numbers, size_t most)
{
    const uint8_t *at = cursor->at, *end = cursor->end;
    size_t count = 0;
    for (; count < most && end - at >= 16; count++) {
        uint64_t word = jfr_word_at(at), key_ends = jfr_varint_ends(word);
        if (!key_ends)
            break;
        const uint8_t *rest = at + __builtin_ctzll(key_ends) / 8 + 1;
        uint64_t ends = jfr_varint_ends(jfr_word_at(rest));
        ends &= ends - 1;
        ends &= ends - 1;
        if (!ends)
            break;
        numbers[count] = recent_method(stacks, at, word & (key_ends ^ (key_ends - 1)));
        at = rest + __builtin_ctzll(ends) / 8 + 1;
    }
    cursor->at = at;
    return count;
}

/* Frames are most of the work, so they are read from the wire rather than as values. */
static struct jfr_run read_frames(struct jfr_stacks *stacks, struct jfr_value trace,
                                  struct jfr_buffer *room)
{
    struct jfr_value frames = jfr_get(trace, "frames");
    if (frames.kind != JFR_ARRAY || frames.holds_keys || frames.type->encoding != JFR_STRUCT)
        return (struct jfr_run){0};
    const struct jfr_field *method = key_field(frames.type, "method");
    struct jfr_members members = jfr_members(frames);
    size_t depth = members.count < stacks->most_frames ? members.count : stacks->most_frames;
    if (!method || !depth)
        return (struct jfr_run){0};
    const struct jfr_field *end = frames.type->fields + frames.type->field_count;
    struct jfr_cursor cursor = members.cursor;
    stacks->era += stacks->recent_type != method->type;
    stacks->recent_type = method->type;
    uint32_t *numbers = (uint32_t *)jfr_buffer_room(room, depth * sizeof *numbers);
    bool is_usual =
        frames.type->all_varints && frames.type->field_count == 4 && method == frames.type->fields;
    for (size_t i = 0; i < depth && jfr_ok(&cursor); i++) {
        if (is_usual && (i += read_usual_frames(stacks, &cursor, numbers + i, depth - i)) == depth)
            break;
        jfr_skip_fields(&cursor, frames.type->fields, method);
        numbers[i] = find_method(stacks, method->type, jfr_read_varint(&cursor));
        jfr_skip_fields(&cursor, method + 1, end);
    }
    return (struct jfr_run){numbers, jfr_ok(&cursor) ? depth * sizeof *numbers : 0};
}

/* Step by step for the whole batch, so that the cache misses of each step overlap. */
void jfr_stacks_find(struct jfr_stacks *stacks, const struct jfr_stack_key *keys, size_t count,
                     uint32_t *numbers)
{
    struct jfr_chunk *chunk = stacks->chunk;
    uint32_t entries[JFR_BATCH] = {0};
    for (size_t i = 0; i < count; i++)
        jfr_pools_prefetch(&chunk->pools, keys[i].field->type, keys[i].key);
    for (size_t i = 0; i < count; i++) {
        const struct jfr_entry *entry = jfr_pools_find(chunk, keys[i].field->type, keys[i].key);
        if (!entry)
            continue;
        entries[i] = entry->number;
        size_t left = chunk->size - entry->offset;
        jfr_prefetch(chunk->bytes + entry->offset,
                     left < USUAL_STACK_BYTES ? left : USUAL_STACK_BYTES);
        __builtin_prefetch(jfr_memo_at(&stacks->known_stacks, entry->number));
    }
    struct jfr_run runs[JFR_BATCH] = {0};
    for (size_t i = 0; i < count; i++)
        if (entries[i] && !*jfr_memo_at(&stacks->known_stacks, entries[i]))
            runs[i] = read_frames(stacks, jfr_lookup(chunk, keys[i].field->type, keys[i].key),
                                  &stacks->frames[i]);
    jfr_number_all(&stacks->stacks, runs, count, numbers);
    for (size_t i = 0; i < count; i++) {
        uint64_t *known = jfr_memo_at(&stacks->known_stacks, entries[i]);
        if (!*known) /* plus 1, as an empty stack's 0 is worth remembering too */
            *known = numbers[i] + 1ULL;
        numbers[i] = (uint32_t)(*known - 1);
    }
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
