#include "collectors/live/evidence_counts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "collectors/readers/jfr/count.h"
#include "collectors/readers/profile/jfr_settings.h"
#include "collectors/readers/profile/journal_lines.h"

struct tally {
    int64_t from_epoch_ns, to_epoch_ns;
    struct readings counts, *lost;
    bool has_ended;
};

static bool is_inside(const struct tally *tally, int64_t epoch_ns)
{
    return epoch_ns >= tally->from_epoch_ns && epoch_ns < tally->to_epoch_ns;
}

static void count_times(struct tally *tally, const char *path)
{
    FILE *file = fopen(path, "re");
    for (char line[32]; file && fgets(line, sizeof line, file);)
        readings_add(&tally->counts, EVIDENCE_TIMES_KIND, is_inside(tally, atoll(line)));
    if (file)
        fclose(file);
}

static bool count_journal_line(const struct journal_line *line, void *context)
{
    struct tally *tally = context;
    if (line->record == JOURNAL_SAMPLE || line->record == JOURNAL_SEEN) {
        char kind[32];
        snprintf(kind, sizeof kind, "tare.%s", profile_types[line->kind].name);
        readings_add(&tally->counts, kind, is_inside(tally, line->numbers[0]));
    } else if (line->record == JOURNAL_LOST) {
        readings_add(tally->lost, "dropped", (double)line->numbers[0]);
        readings_add(tally->lost, "not_walkable", (double)line->numbers[1]);
    }
    tally->has_ended |= line->record == JOURNAL_END;
    return true;
}

static bool count_journal(struct tally *tally, const char *path, struct launch_record *record,
                          struct error *err)
{
    tally->lost = &record->lost_samples;
    readings_set(tally->lost, "dropped", 0);
    readings_set(tally->lost, "not_walkable", 0);
    struct input *input = input_open(path, err);
    bool found, ok = input && input_next(input, &found, err) &&
                     journal_read(input, count_journal_line, tally, err);
    input_close(input);
    return ok &&
           (tally->has_ended || error_set(err, "%s was not finished; is the disk full?", path));
}

static bool count_recording(struct tally *tally, const char *path, struct launch_record *record,
                            struct error *err)
{
    json_t *counts = jfr_count_events(path, tally->from_epoch_ns, tally->to_epoch_ns, err);
    if (!counts)
        return false;
    codec_read_readings(counts, &tally->counts);
    json_decref(counts);
    struct jfr_settings settings = jfr_settings_of(path);
    if (settings.engine[0] && !record->sampler)
        record->sampler = text_copy(settings.engine);
    return true;
}

static bool count_all(const struct evidence_rule *rule, struct tally *tally, const char *path,
                      struct launch_record *record, struct error *err)
{
    if (rule->kind == EVIDENCE_TIMES) {
        count_times(tally, path);
        return true;
    }
    if (rule->kind == EVIDENCE_JOURNAL)
        return count_journal(tally, path, record, err);
    if (rule->kind != EVIDENCE_COUNTED)
        return count_recording(tally, path, record, err);
    double count = rule->count(rule, path, tally->from_epoch_ns, tally->to_epoch_ns, err);
    readings_add(&tally->counts, EVIDENCE_COUNTED_KIND, count > 0 ? count : 0);
    return count >= 0;
}

static bool complain_of_none(const struct evidence_rule *rule, const char *path, struct error *err)
{
    char *events = words_join(&rule->events, " or ");
    error_set(err, "%s holds no %s%s; %s", path, *events ? events : "event",
              rule->is_untimed ? "" : " from the timed window",
              rule->hint ? rule->hint : "are any switched on?");
    free(events);
    return false;
}

bool evidence_count(const struct evidence_rule *rule, const char *path,
                    const struct subject *subject, struct launch_record *record, struct error *err)
{
    if (rule->kind == EVIDENCE_WRITTEN || (rule->kind == EVIDENCE_FILE && !jfr_is_recording(path)))
        return true;
    struct tally tally = {rule->is_untimed ? INT64_MIN : subject->from_epoch_ns,
                          rule->is_untimed ? INT64_MAX : subject->to_epoch_ns};
    bool ok = count_all(rule, &tally, path, record, err);
    size_t kinds = 0;
    for (size_t i = 0; i < tally.counts.count; i++) {
        const struct reading *kind = &tally.counts.items[i];
        if (rule->events.count && !words_contain(&rule->events, kind->name))
            continue;
        readings_add(&record->evidence, kind->name, kind->value);
        kinds++;
    }
    readings_release(&tally.counts);
    /* A recording shows by its own times that it ran. */
    bool may_be_empty = subject->is_one_trade && rule->kind == EVIDENCE_JFR;
    return ok && (kinds || may_be_empty || complain_of_none(rule, path, err));
}

static bool is_sample(const struct profiler *profiler, const char *kind)
{
    static const char *const samples[] = {"jdk.ExecutionSample",      "jdk.NativeMethodSample",
                                          "jdk.CPUTimeSample",        "jdk.ObjectAllocationSample",
                                          "profiler.WallClockSample", EVIDENCE_TIMES_KIND,
                                          EVIDENCE_COUNTED_KIND};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        found |= strcmp(kind, samples[i]) == 0;
    for (size_t i = 0; i < profiler->evidence_count; i++)
        found |= words_contain(&profiler->evidence[i].events, kind);
    return found;
}

double evidence_samples(const struct profiler *profiler, const struct readings *counts)
{
    double samples = 0;
    for (size_t i = 0; i < counts->count; i++)
        samples += is_sample(profiler, counts->items[i].name) ? counts->items[i].value : 0;
    return samples;
}
