#include "collectors/readers/jfr/fold.h"

#include "collectors/readers/jfr/json_lines.h"
#include "collectors/readers/jfr/memo.h"
#include "collectors/readers/jfr/stacks.h"

#define MOST_TALLIES (1 << 16)

struct row {
    uint32_t type, stack;
    uint64_t count;
};

struct jfr_fold {
    struct jfr_stacks *stacks;
    struct jfr_numbering type_names;
    struct jfr_numbering row_keys; /* a type and a stack */
    struct row *rows;
    /* By stack, the row last counted. A stack nearly always belongs to one type of event. */
    struct jfr_memo last_rows;
};

struct source {
    const struct jfr_field *stack_field;
    uint32_t type;
};

struct jfr_fold *jfr_fold_create(size_t stack_depth)
{
    struct jfr_fold *fold = memory_new(1, sizeof *fold);
    fold->stacks = jfr_stacks_create(stack_depth);
    return fold;
}

void jfr_fold_destroy(struct jfr_fold *fold)
{
    jfr_stacks_destroy(fold->stacks);
    jfr_numbering_release(&fold->type_names);
    jfr_numbering_release(&fold->row_keys);
    jfr_memo_clear(&fold->last_rows);
    free(fold->rows);
    free(fold);
}

/* Events of one type with one stack key. */
struct tally {
    uint64_t key;
    uint32_t type_index, count;
};

struct batch {
    const struct source *sources; /* by type */
    struct tally tallies[JFR_BATCH];
    size_t count;
};

static struct row *row_for(struct jfr_fold *fold, uint32_t type, uint32_t stack)
{
    uint64_t *last = jfr_memo_at(&fold->last_rows, stack);
    if (!*last || fold->rows[*last - 1].type != type) {
        uint32_t key[] = {type, stack}, before = fold->row_keys.count;
        *last = jfr_number(&fold->row_keys, key, sizeof key);
        if (*last > before) {
            fold->rows = memory_grow(fold->rows, before, sizeof *fold->rows);
            fold->rows[before] = (struct row){type, stack, 0};
        }
    }
    return &fold->rows[*last - 1];
}

static void add_batch(struct jfr_fold *fold, struct batch *batch)
{
    struct jfr_stack_key keys[JFR_BATCH] = {0};
    uint32_t stacks[JFR_BATCH];
    const struct tally *tallies = batch->tallies;
    for (size_t i = 0; i < batch->count; i++)
        keys[i] = (struct jfr_stack_key){batch->sources[tallies[i].type_index].stack_field,
                                         tallies[i].key};
    jfr_stacks_find(fold->stacks, keys, batch->count, stacks);
    for (size_t i = 0; i < batch->count; i++)
        __builtin_prefetch(jfr_memo_at(&fold->last_rows, stacks[i]));
    for (size_t i = 0; i < batch->count; i++)
        if (stacks[i])
            row_for(fold, batch->sources[tallies[i].type_index].type, stacks[i])->count +=
                tallies[i].count;
    batch->count = 0;
}

static void add_tally(struct jfr_fold *fold, struct batch *batch, struct tally tally)
{
    if (tally.count)
        batch->tallies[batch->count++] = tally;
    if (batch->count == JFR_BATCH)
        add_batch(fold, batch);
}

/* Following a key misses the CPU's caches several times, so events are first tallied by key. A JVM
 * hands out keys in sequence, and their low bits rarely collide; when they do, the older goes on.
 */
static void add_events(struct jfr_fold *fold, struct jfr_chunk *chunk, const struct source *sources)
{
    struct batch batch = {.sources = sources};
    size_t slots = 1;
    while (slots < MOST_TALLIES && slots < chunk->size / 64)
        slots *= 2;
    struct tally *tallies = memory_new(slots, sizeof *tallies);
    for (struct jfr_event event; jfr_next_event(chunk, &event);) {
        uint32_t type_index = event.type->index;
        uint64_t key = jfr_key(&event, sources[type_index].stack_field);
        struct tally *tally = &tallies[(key + type_index * 40503ULL) & (slots - 1)];
        if (tally->key != key || tally->type_index != type_index) {
            add_tally(fold, &batch, *tally);
            *tally = (struct tally){key, type_index, 0};
        }
        tally->count++;
    }
    for (size_t i = 0; i < slots; i++)
        add_tally(fold, &batch, tallies[i]);
    add_batch(fold, &batch);
    free(tallies);
}

void jfr_fold_add(struct jfr_fold *fold, struct jfr_chunk *chunk)
{
    struct source *sources = memory_new(chunk->metadata.type_count, sizeof *sources);
    for (size_t i = 0; i < chunk->metadata.type_count; i++) {
        struct jfr_type *type = &chunk->metadata.types[i];
        sources[i].stack_field = jfr_stack_field(type);
        type->wanted = type->wanted && sources[i].stack_field;
        if (type->wanted)
            sources[i].type = jfr_number(&fold->type_names, type->name, strlen(type->name));
    }
    jfr_stacks_enter(fold->stacks, chunk);
    add_events(fold, chunk, sources);
    free(sources);
}

static int compare_rows(const void *left, const void *right)
{
    const struct row *a = left, *b = right;
    if (a->count != b->count)
        return a->count < b->count ? 1 : -1;
    if (a->stack != b->stack)
        return a->stack < b->stack ? -1 : 1;
    return (a->type > b->type) - (a->type < b->type);
}

/* Each name is quoted once, however many stacks hold it. */
struct quoted_names {
    struct jfr_buffer text;
    struct jfr_memo places; /* an offset, and a length in the low 16 bits */
};

/* With a comma after it. */
static void put_method(struct jfr_buffer *line, struct quoted_names *quoted,
                       const struct jfr_stacks *stacks, uint32_t method)
{
    _Static_assert(2UL * JFR_MOST_NAME_CHARACTERS * sizeof "\\u0000" < UINT16_MAX, "a name fits");
    uint64_t *place = jfr_memo_at(&quoted->places, method);
    if (!*place) {
        const char *name = jfr_stacks_method_name(stacks, method);
        uint64_t start = quoted->text.length;
        jfr_add_json_string(&quoted->text, name, strlen(name));
        jfr_buffer_add(&quoted->text, ",", 1);
        *place = start << 16 | (quoted->text.length - start);
    }
    jfr_buffer_add(line, jfr_buffer_text(&quoted->text) + (*place >> 16), (uint16_t)*place);
}

static void put(struct jfr_buffer *line, const char *text)
{
    jfr_buffer_add(line, text, strlen(text));
}

static void flush(struct jfr_buffer *lines, FILE *out)
{
    if (lines->length)
        fwrite(lines->bytes, 1, lines->length, out);
    lines->length = 0;
}

void jfr_fold_write(const struct jfr_fold *fold, FILE *out)
{
    size_t row_count = fold->row_keys.count;
    struct row *rows = memory_new(row_count, sizeof *rows);
    for (size_t i = 0; i < row_count; i++)
        rows[i] = fold->rows[i];
    qsort(rows, row_count, sizeof *rows, compare_rows);

    struct quoted_names quoted = {0};
    struct jfr_buffer lines = {0};
    for (const struct row *row = rows; row < rows + row_count; row++) {
        size_t length;
        const char *type = jfr_numbered(&fold->type_names, row->type, &length);
        char count[64];
        snprintf(count, sizeof count, ",\"count\":%ju,\"frames\":[", (uintmax_t)row->count);
        put(&lines, "{\"type\":");
        jfr_add_json_string(&lines, type, length);
        put(&lines, count);
        struct jfr_stack stack = jfr_stacks_get(fold->stacks, row->stack);
        for (size_t i = 0; i < stack.depth; i++) {
            if (lines.length > JFR_FLUSH_BYTES)
                flush(&lines, out);
            put_method(&lines, &quoted, fold->stacks, stack.methods[i]);
        }
        lines.length--; /* the last comma */
        put(&lines, "]}\n");
    }
    flush(&lines, out);
    jfr_memo_clear(&quoted.places);
    free(quoted.text.bytes);
    free(lines.bytes);
    free(rows);
}
