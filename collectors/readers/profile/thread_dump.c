#include "collectors/readers/profile/thread_dump.h"

#include <stdlib.h>

#include "collectors/readers/jfr/buffer.h"

#define FRAME_START "\tat "
#define STATE_START "   java.lang.Thread.State:"
/* What follows repeats the stacks of the threads in a deadlock. */
#define DEADLOCK_START "Found one Java-level deadlock"

struct dumped_thread {
    uint32_t name;
    bool is_java;
    struct jfr_buffer frames;
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void finish(struct profiles *profiles, struct profile_rows *rows,
                   struct dumped_thread *thread)
{
    if (thread->is_java) {
        uint32_t stack = profiles_stack(profiles, (uint32_t *)thread->frames.bytes,
                                        thread->frames.length / sizeof stack);
        profile_add(rows, (struct profile_key){stack, thread->name},
                    (struct profile_amount){.count = 1});
    }
    thread->is_java = false;
    thread->frames.length = 0;
}

void thread_dump_add(struct profiles *profiles, struct profile_rows *rows, char *text)
{
    struct dumped_thread thread = {0};
    for (char *line; (line = strsep(&text, "\r\n")) && !starts_with(line, DEADLOCK_START);) {
        char *last_quote = strrchr(line, '"');
        if (*line == '"' && last_quote > line) {
            finish(profiles, rows, &thread);
            *last_quote = '\0';
            thread.name = profiles_name(profiles, line + 1);
        } else if (starts_with(line, FRAME_START)) {
            line[strcspn(line, "(")] = '\0';
            uint32_t name = profiles_name(profiles, line + strlen(FRAME_START));
            jfr_buffer_add(&thread.frames, &name, sizeof name);
        }
        thread.is_java |= starts_with(line, STATE_START);
    }
    finish(profiles, rows, &thread);
    free(thread.frames.bytes);
}
