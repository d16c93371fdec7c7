#include "measure/proof.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "collectors/readers/jfr/count.h"
#include "collectors/readers/profile/jfr_settings.h"
#include "collectors/readers/profile/journal_lines.h"

struct tally {
    int64_t from_epoch_ns, to_epoch_ns;
    json_t *counts, *lost;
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
        jfr_add_count(tally->counts, PROOF_TIMES_KIND, is_inside(tally, atoll(line)));
    if (file)
        fclose(file);
}

static bool count_journal_line(const struct journal_line *line, void *context)
{
    struct tally *tally = context;
    if (line->record == JOURNAL_SAMPLE || line->record == JOURNAL_SEEN) {
        char kind[32];
        snprintf(kind, sizeof kind, "tare.%s", profile_types[line->kind].name);
        jfr_add_count(tally->counts, kind, is_inside(tally, line->numbers[0]));
    } else if (line->record == JOURNAL_LOST) {
        jfr_add_count(tally->lost, "dropped", (uint64_t)line->numbers[0]);
        jfr_add_count(tally->lost, "not_walkable", (uint64_t)line->numbers[1]);
    }
    tally->has_ended |= line->record == JOURNAL_END;
    return true;
}

static bool count_journal(struct tally *tally, const char *path, json_t *record, struct error *err)
{
    tally->lost = json_pack("{si si}", "dropped", 0, "not_walkable", 0);
    json_object_set_new(record, "lost_samples", tally->lost);
    struct input *input = input_open(path, err);
    bool found, ok = input && input_next(input, &found, err) &&
                     journal_read(input, count_journal_line, tally, err);
    input_close(input);
    return ok &&
           (tally->has_ended || error_set(err, "%s was not finished; is the disk full?", path));
}

static bool count_recording(struct tally *tally, const char *path, json_t *record,
                            struct error *err)
{
    json_t *counts = jfr_count_events(path, tally->from_epoch_ns, tally->to_epoch_ns, err);
    if (!counts)
        return false;
    json_object_update_new(tally->counts, counts);
    struct jfr_settings settings = jfr_settings_of(path);
    if (settings.engine[0])
        json_object_set_new(record, "sampler", document_text(settings.engine));
    return true;
}

static bool count_all(const struct proof_plan *proof, struct tally *tally, const char *path,
                      json_t *record, struct error *err)
{
    if (proof->kind == PROOF_TIMES) {
        count_times(tally, path);
        return true;
    }
    if (proof->kind == PROOF_JOURNAL)
        return count_journal(tally, path, record, err);
    if (proof->kind != PROOF_COUNTED)
        return count_recording(tally, path, record, err);
    double count = proof->count(proof, path, tally->from_epoch_ns, tally->to_epoch_ns, err);
    jfr_add_count(tally->counts, PROOF_COUNTED_KIND, count > 0 ? (uint64_t)count : 0);
    return count >= 0;
}

static bool complain_of_none(const struct proof_plan *proof, const char *path, struct error *err)
{
    char *events = words_join(&proof->events, " or ");
    error_set(err, "%s holds no %s%s; %s", path, *events ? events : "event",
              proof->is_untimed ? "" : " from the timed window",
              proof->hint ? proof->hint : "are any switched on?");
    free(events);
    return false;
}

bool proof_count(const struct proof_plan *proof, const char *path, const struct subject *subject,
                 json_t *record, struct error *err)
{
    if (proof->kind == PROOF_WRITTEN || (proof->kind == PROOF_FILE && !jfr_is_recording(path)))
        return true;
    struct tally tally = {proof->is_untimed ? INT64_MIN : subject->from_epoch_ns,
                          proof->is_untimed ? INT64_MAX : subject->to_epoch_ns, json_object()};
    bool ok = count_all(proof, &tally, path, record, err);
    const char *kind;
    json_t *count;
    void *next;
    json_object_foreach_safe(tally.counts, next, kind,
                             count) if (proof->events.count && !words_contain(&proof->events, kind))
        json_object_del(tally.counts, kind);
    ok = ok && (json_object_size(tally.counts) || complain_of_none(proof, path, err));
    document_add_counts(json_object_get(record, "evidence"), tally.counts);
    json_decref(tally.counts);
    return ok;
}
