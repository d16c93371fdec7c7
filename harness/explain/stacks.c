#include "explain/stacks.h"

#include "collectors/readers/profile/difference.h"

static const char *text_in(const struct profiles *profiles, uint32_t name)
{
    size_t length;
    return jfr_numbered(&profiles->names, name, &length);
}

const char *explain_text_of(const struct explain_stacks *stacks, uint32_t name)
{
    return text_in(&stacks->texts, name);
}

/* The JIT and the GC have no Java frames, so their threads stand in: "GC Thread#3" as "(GC
 * Thread)". */
static uint32_t stack_of_thread(struct profiles *texts, const char *thread)
{
    size_t length = strlen(thread);
    while (length && strchr("0123456789#- ", thread[length - 1]))
        length--;
    char *text = text_format("(%.*s)", (int)length, thread);
    uint32_t name = profiles_name(texts, text);
    free(text);
    return profiles_stack(texts, &name, 1);
}

static void add_rows(struct explain_stacks *stacks, struct profiles *read, double operations,
                     int arm)
{
    const struct profile_rows *rows = &read->of[PROFILE_CPU].rows;
    uint32_t no_frames = profiles_stack(read, NULL, 0);
    struct jfr_memo known = {0};
    for (uint32_t i = 0; i < rows->keys.count; i++) {
        struct profile_key key = profile_key_at(rows, i);
        uint32_t stack = key.stack == no_frames && key.thread
                             ? stack_of_thread(&stacks->texts, text_in(read, key.thread))
                             : profiles_common_stack(&stacks->texts, read, key.stack, &known);
        stacks->rows = memory_grow(stacks->rows, stacks->row_count, sizeof *stacks->rows);
        stacks->rows[stacks->row_count++] =
            (struct explain_row){stack, stacks->launch_count, rows->amounts[i].weight / operations,
                                 rows->amounts[i].count};
        size_t bytes;
        const uint32_t *names = jfr_numbered(&stacks->texts.stacks, stack, &bytes);
        for (size_t depth = 0; depth < bytes / sizeof *names; depth++)
            *jfr_memo_at(&stacks->arms, names[depth]) |= 1U << arm;
    }
    jfr_memo_clear(&known);
    stacks->launch_count++;
}

static bool check_launch(const struct explain_launch *launch, const struct profile *cpu,
                         struct error *err)
{
    if (!(launch->operations > 0))
        return error_set(err, "%s: no operation ended in its window; use a longer one",
                         launch->path);
    if (!cpu->rows.keys.count)
        return error_set(err, "%s has no CPU sample in its window; use a longer one", launch->path);
    return (cpu->has_traces && cpu->has_counts && cpu->has_weights &&
            profile_sum(&cpu->rows).weight > 0) ||
           error_set(err, "%s lacks whole traces or CPU time; record it with tare:cpu",
                     launch->path);
}

bool explain_stacks_read(struct explain_stacks *stacks, const struct explain_launch *launch,
                         int arm, struct error *err)
{
    struct profiles read = {
        .wanted[PROFILE_CPU] = true,
        .span = {{SPAN_SINCE_1970, launch->from_epoch_ns}, {SPAN_SINCE_1970, launch->to_epoch_ns}}};
    const struct profile *cpu = &read.of[PROFILE_CPU];
    bool ok = profiles_read_file(&read, launch->path, err) && check_launch(launch, cpu, err);
    if (ok)
        add_rows(stacks, &read, launch->operations, arm);
    for (size_t i = 0; i < cpu->warnings.count; i++)
        if (!words_contain(&stacks->warnings, cpu->warnings.items[i]))
            words_add(&stacks->warnings, cpu->warnings.items[i]);
    profiles_release(&read);
    return ok;
}

void explain_stacks_release(struct explain_stacks *stacks)
{
    profiles_release(&stacks->texts);
    free(stacks->rows);
    jfr_memo_clear(&stacks->arms);
    words_release(&stacks->warnings);
}

static bool is_of_jdk(const char *frame)
{
    static const char *const roots[] = {"java.", "javax.", "jdk.", "sun.", "com.sun."};
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        if (strncmp(frame, roots[i], strlen(roots[i])) == 0)
            return true;
    return false;
}

uint32_t explain_frame_charged(struct explain_stacks *stacks, uint32_t stack)
{
    const uint64_t both_arms = 3;
    size_t bytes;
    const uint32_t *names = jfr_numbered(&stacks->texts.stacks, stack, &bytes);
    for (size_t depth = 0; depth < bytes / sizeof *names; depth++)
        if (!is_of_jdk(explain_text_of(stacks, names[depth])))
            return names[*jfr_memo_at(&stacks->arms, names[depth]) == both_arms ? 0 : depth];
    return names[0];
}

uint32_t explain_package_of(struct explain_stacks *stacks, uint32_t frame)
{
    char *text = text_copy(explain_text_of(stacks, frame)), *dot = NULL;
    for (int parts = 0; parts < 2 && (dot = strrchr(text, '.')); parts++)
        *dot = '\0';
    uint32_t package =
        *text == '(' ? frame : profiles_name(&stacks->texts, dot ? text : "(no package)");
    free(text);
    return package;
}
