/* How much a profiler writes. A file's size over the launch's time would not do for a rate: a short
 * JFR recording is mostly metadata and start-up events, which a long one holds only once. */
#include <sys/stat.h>

#include "collectors/live/collector.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/value.h"

#define SIZE_READING "recording_bytes"
#define RATE_READING "recording_bytes_per_second"

struct tally {
    const struct subject *subject;
    double bytes;
};

static bool add_chunk(struct jfr_chunk *chunk, void *context, struct error *err)
{
    struct tally *tally = context;
    for (size_t i = 0; i < chunk->metadata.type_count; i++)
        chunk->metadata.types[i].wanted = true;
    for (struct jfr_event event; jfr_next_event(chunk, &event);) {
        int64_t start_ns;
        if (jfr_nanoseconds(jfr_get(jfr_event_value(&event), "startTime"), &start_ns) &&
            start_ns >= tally->subject->from_epoch_ns && start_ns < tally->subject->to_epoch_ns)
            tally->bytes += (double)event.size_bytes;
    }
    return true;
}

static void finish(void *state, const struct subject *subject, json_t *record)
{
    struct stat status;
    if (!subject->recording || stat(subject->recording, &status) != 0)
        return;
    reading_set(record, SIZE_READING, (double)status.st_size);

    struct error err;
    struct words missing = {0};
    struct tally tally = {subject, 0};
    struct input *input = input_open(subject->recording, &err);
    bool found;
    if (input && input_next(input, &found, &err) && found &&
        jfr_read(input, add_chunk, &tally, &missing, &err))
        reading_set(record, RATE_READING, tally.bytes / subject->seconds);
    else
        reading_unavailable(record, RATE_READING, "only a JFR recording says when it was written");
    input_close(input);
    words_release(&missing);
}

const struct collector recording_collector = {.finish = finish};
