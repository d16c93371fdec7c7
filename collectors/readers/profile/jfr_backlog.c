#include "collectors/readers/profile/jfr_backlog.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* Of each, the earliest. */
struct jfr_backlog_thread {
    int64_t counter_ns, sample_ns;
    double counter_bytes, sample_bytes;
    struct profile_key sample_key;
};

static struct jfr_backlog_thread *thread_of(struct jfr_backlog *backlog,
                                            const struct jfr_event *event, const char *field_name)
{
    const struct jfr_field *field = jfr_field_by_name(event->type, field_name);
    uint64_t key = field && field->is_varint ? jfr_key(event, field) : 0;
    uint32_t known = backlog->keys.count, number = jfr_number(&backlog->keys, &key, sizeof key);
    if (number > known) {
        backlog->threads = memory_grow(backlog->threads, known, sizeof *backlog->threads);
        backlog->threads[known] = (struct jfr_backlog_thread){INT64_MAX, INT64_MAX};
    }
    return &backlog->threads[number - 1];
}

void jfr_backlog_add_counter(struct jfr_backlog *backlog, const struct jfr_event *event)
{
    struct jfr_value value = jfr_event_value(event);
    struct jfr_backlog_thread *thread = thread_of(backlog, event, "thread");
    const struct jfr_header *header = &event->chunk->header;
    int64_t ns;
    /* They are read again as the chunk ends. */
    if (!jfr_nanoseconds(jfr_get(value, "startTime"), &ns) || ns >= thread->counter_ns ||
        (double)ns > (double)header->start_epoch_ns + (double)header->duration_ns / 2)
        return;
    thread->counter_ns = ns;
    thread->counter_bytes = fmax(0, (double)jfr_integer(jfr_get(value, "allocated")));
}

void jfr_backlog_add_sample(struct jfr_backlog *backlog, const struct jfr_event *event,
                            struct profile_key key, double bytes)
{
    struct jfr_backlog_thread *thread = thread_of(backlog, event, "eventThread");
    int64_t ns;
    if (!jfr_nanoseconds(jfr_get(jfr_event_value(event), "startTime"), &ns) ||
        ns >= thread->sample_ns)
        return;
    thread->sample_ns = ns;
    thread->sample_bytes = bytes;
    thread->sample_key = key;
}

void jfr_backlog_subtract(const struct jfr_backlog *backlog, struct profile_rows *rows)
{
    for (uint32_t i = 0; i < backlog->keys.count; i++) {
        const struct jfr_backlog_thread *thread = &backlog->threads[i];
        double bytes = fmin(thread->counter_bytes, thread->sample_bytes);
        if (bytes > 0)
            profile_add(rows, thread->sample_key, (struct profile_amount){.weight = -bytes});
    }
}

void jfr_backlog_release(struct jfr_backlog *backlog)
{
    jfr_numbering_release(&backlog->keys);
    free(backlog->threads);
}
