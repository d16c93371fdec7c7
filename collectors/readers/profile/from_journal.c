#include <stdlib.h>

#include "base/memory.h"
#include "collectors/readers/profile/journal_lines.h"
#include "collectors/readers/profile/profile.h"

#define SOURCE "tare's agent"

/* From the file's numbers to ours. */
struct translation {
    uint32_t *numbers;
    size_t count;
};

struct reading {
    struct profiles *profiles;
    struct translation names, stacks;
    double dropped[PROFILE_KIND_COUNT];
    bool has_ended, skips_capture[PROFILE_KIND_COUNT];
};

static void append(struct translation *translation, uint32_t number)
{
    translation->numbers = memory_grow(translation->numbers, translation->count, sizeof number);
    translation->numbers[translation->count++] = number;
}

static uint32_t translate(const struct translation *translation, int64_t number)
{
    return number && (size_t)number <= translation->count ? translation->numbers[number - 1] : 0;
}

static bool add_stack(struct reading *reading, const struct journal_line *line)
{
    uint32_t names[JOURNAL_MOST_NUMBERS];
    for (size_t i = 0; i < line->count; i++) {
        names[i] = translate(&reading->names, line->numbers[i]);
        if (!names[i])
            return false;
    }
    append(&reading->stacks, profiles_stack(reading->profiles, names, line->count));
    return true;
}

static bool add_row(struct reading *reading, const struct journal_line *line)
{
    struct profiles *profiles = reading->profiles;
    const int64_t *numbers = line->numbers;
    struct profile_key key = {translate(&reading->stacks, numbers[1]),
                              translate(&reading->names, numbers[2]),
                              translate(&reading->names, numbers[3])};
    bool is_inside = line->record == JOURNAL_ROW ? !reading->skips_capture[line->kind]
                                                 : profile_span_holds(&profiles->span, numbers[0]);
    if (!key.stack || !profiles->wanted[line->kind] || !is_inside)
        return key.stack != 0;
    size_t length;
    if (key.class)
        key.class =
            profiles_class_name(profiles, jfr_numbered(&profiles->names, key.class, &length));
    profile_add(&profiles->of[line->kind].rows, key,
                (struct profile_amount){(double)numbers[4] / 1000, (double)numbers[5]});
    return true;
}

static bool shows_one_moment(enum profile_kind kind)
{
    return kind == PROFILE_HEAP || kind == PROFILE_PEAK_HEAP || kind == PROFILE_THREADS;
}

static bool add_line(const struct journal_line *line, void *context)
{
    struct reading *reading = context;
    struct profile *profile = &reading->profiles->of[line->kind];
    struct profile_span *span = &reading->profiles->span;
    /* A file of version 0.1.0 has no start, so its first time stands for it. */
    if (!span->start_epoch_ns && (line->record == JOURNAL_START || line->record == JOURNAL_SAMPLE ||
                                  line->record == JOURNAL_CAPTURE))
        span->start_epoch_ns = line->numbers[0];
    switch (line->record) {
    case JOURNAL_NAME:
        append(&reading->names, profiles_name(reading->profiles, line->text));
        break;
    case JOURNAL_STACK:
        return add_stack(reading, line);
    case JOURNAL_TYPE:
        profile->source = shows_one_moment(line->kind) ? NULL : SOURCE;
        profile->has_counts = true;
        profile->has_weights = profile_types[line->kind].weight_column != NULL;
        profile->has_traces = line->numbers[1];
        profile->has_threads = line->numbers[2];
        profile->has_classes = line->numbers[3];
        break;
    case JOURNAL_SAMPLE:
    case JOURNAL_ROW:
        return add_row(reading, line);
    case JOURNAL_CAPTURE:
        reading->skips_capture[line->kind] = !profile_span_holds(span, line->numbers[0]);
        if (reading->skips_capture[line->kind])
            break;
        profile->source = SOURCE;
        profile_rows_release(&profile->rows);
        break;
    case JOURNAL_LOST:
        reading->dropped[line->kind] += (double)line->numbers[0];
        break;
    default:
        reading->has_ended |= line->record == JOURNAL_END;
    }
    return true;
}

bool profiles_read_journal(struct profiles *profiles, struct input *input, struct error *err)
{
    struct reading *reading = memory_new(1, sizeof *reading);
    reading->profiles = profiles;
    bool ok = journal_read(input, add_line, reading, err);
    for (int kind = 0; kind < PROFILE_KIND_COUNT; kind++) {
        struct words *warnings = &profiles->of[kind].warnings;
        if (reading->dropped[kind])
            words_take(warnings,
                       text_format("the agent dropped %.0f samples; use a longer interval",
                                   reading->dropped[kind]));
        if (!reading->has_ended)
            words_add(warnings, "the file has no end, as when its JVM was killed or still runs");
    }
    free(reading->names.numbers);
    free(reading->stacks.numbers);
    free(reading);
    return ok;
}
