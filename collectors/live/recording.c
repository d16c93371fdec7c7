/* How much a profiler writes. A file's size over the launch's time would not do for a rate: a short
 * JFR recording is mostly metadata and start-up events, which a long one holds only once. */
#include "collectors/live/recording.h"

#include <math.h>
#include <sys/stat.h>

#include "base/units.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/value.h"

#define SIZE_READING "recording_bytes"
#define RATE_READING "recording_bytes_per_second"

struct tally {
    const struct subject *subject;
    double bytes;
    double first_seconds, last_seconds; /* of the recording, since the window opened */
};

static bool add_span(struct jfr_chunk *chunk, void *context, struct error *err)
{
    struct tally *tally = context;
    double start_ns = (double)chunk->header.start_epoch_ns - (double)tally->subject->from_epoch_ns;
    tally->first_seconds = fmin(tally->first_seconds, start_ns / NS_PER_SECOND);
    tally->last_seconds =
        fmax(tally->last_seconds, (start_ns + (double)chunk->header.duration_ns) / NS_PER_SECOND);
    return true;
}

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
    return add_span(chunk, context, err);
}

static bool read_tally(const char *path, const struct subject *subject,
                       bool (*add)(struct jfr_chunk *, void *, struct error *), struct tally *out)
{
    struct error err;
    struct words missing = {0};
    *out = (struct tally){subject, 0, INFINITY, -INFINITY};
    struct input *input = input_open(path, &err);
    bool found, ok = input && input_next(input, &found, &err) && found &&
                     jfr_read(input, add, out, &missing, &err);
    input_close(input);
    words_release(&missing);
    return ok && isfinite(out->first_seconds);
}

static double seconds_inside(const struct tally *tally)
{
    return fmin(tally->last_seconds, tally->subject->seconds) - fmax(tally->first_seconds, 0);
}

struct recorded_span recording_span(const char *path, const struct subject *subject)
{
    struct tally tally;
    if (!path || !read_tally(path, subject, add_span, &tally))
        return (struct recorded_span){subject->seconds, 0};
    return (struct recorded_span){seconds_inside(&tally), subject->seconds - tally.last_seconds};
}

static void finish(void *state, const struct subject *subject, struct launch_record *record)
{
    struct stat status;
    if (!subject->recording || stat(subject->recording, &status) != 0)
        return;
    readings_set(&record->readings, SIZE_READING, (double)status.st_size);

    struct tally tally;
    if (!read_tally(subject->recording, subject, add_chunk, &tally))
        readings_set_unavailable(&record->readings, RATE_READING,
                                 "only a JFR recording says when it was written");
    else if (seconds_inside(&tally) <= 0)
        readings_set_unavailable(&record->readings, RATE_READING,
                                 "the recording holds no part of the window");
    else
        readings_set(&record->readings, RATE_READING, tally.bytes / seconds_inside(&tally));
}

const struct collector recording_collector = {.finish = finish};
