#include "collectors/jfr/fold.h"

#include "collectors/jfr/json_lines.h"
#include "collectors/jfr/memo.h"
#include "collectors/jfr/numbering.h"
#include "collectors/jfr/stacks.h"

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
    for (struct jfr_event event; jfr_next_event(chunk, &event);) {
        const struct source *source = &sources[event.type->index];
        uint32_t stack = jfr_stacks_find(fold->stacks, &event, source->stack_field);
        if (stack)
            row_for(fold, source->type, stack)->count++;
    }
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
    struct jfr_memo starts, lengths;
};

static void put_method(struct jfr_buffer *line, struct quoted_names *quoted,
                       const struct jfr_stacks *stacks, uint32_t method)
{
    uint64_t *start = jfr_memo_at(&quoted->starts, method);
    uint64_t *length = jfr_memo_at(&quoted->lengths, method);
    if (!*length) {
        const char *name = jfr_stacks_method_name(stacks, method);
        *start = quoted->text.length;
        jfr_add_json_string(&quoted->text, name, strlen(name));
        *length = quoted->text.length - *start;
    }
    jfr_buffer_add(line, quoted->text.bytes + *start, *length);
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
            put_method(&lines, &quoted, fold->stacks, stack.methods[i]);
            put(&lines, i + 1 < stack.depth ? "," : "]}\n");
            if (lines.length > JFR_FLUSH_BYTES)
                flush(&lines, out);
        }
    }
    flush(&lines, out);
    jfr_memo_clear(&quoted.starts);
    jfr_memo_clear(&quoted.lengths);
    free(quoted.text.bytes);
    free(lines.bytes);
    free(rows);
}
