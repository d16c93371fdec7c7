#include "collectors/live/profiles.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "collectors/live/evidence_counts.h"
#include "collectors/live/flame.h"
#include "collectors/live/recording.h"
#include "collectors/readers/profile/snapshot.h"
#include "model/placeholders.h"

static json_t *fold_file(const char *file, const char *folder, const json_t *request,
                         struct error *err)
{
    char *path = placeholders_fill_folder(file, folder);
    json_t *snapshot = snapshot_take(path, request, err);
    free(path);
    return snapshot;
}

/* A row belongs to the known method that is nearest to its leaf. NULL if no row has one. */
static json_t *shares_in(const json_t *snapshot, json_t *truths)
{
    json_t *found = json_object(), *truth;
    const json_t *rows = json_object_get(snapshot, "rows");
    double total = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *frames = json_object_get(row, "frames");
        for (size_t k = 0; k < json_array_size(frames); k++) {
            const char *frame = json_string_value(json_array_get(frames, k));
            if (!json_object_get(truths, frame))
                continue;
            double value = document_get_number(row, "value");
            json_object_set_new(
                found, frame, json_real(json_number_value(json_object_get(found, frame)) + value));
            total += value;
            break;
        }
    }
    json_t *shares = total > 0 ? json_object() : NULL;
    const char *method;
    json_object_foreach (shares ? truths : NULL, method, truth)
        json_object_set_new(shares, method,
                            json_real(json_number_value(json_object_get(found, method)) / total));
    json_decref(found);
    return shares;
}

static void add_shares(const struct profile_plan *profile, json_t *truths, const char *folder,
                       struct launch_record *record)
{
    struct error err = {0};
    const char *type = profile->type;
    json_t *request = json_pack("{ss}", "type", type);
    json_t *snapshot = fold_file(profile->file, folder, request, &err);
    json_t *shares = shares_in(snapshot, truths);
    record->shares = record->shares ? record->shares : json_object();
    json_object_set_new(
        record->shares, type,
        shares ? shares : document_text(snapshot ? "no sample is in a known method" : err.message));
    json_decref(request);
    json_decref(snapshot);
}

static void add_sample_rates(const struct profiler *profiler, const struct subject *subject,
                             struct launch_record *record)
{
    static const char *const due_reading = "samples_due_per_second";
    double samples = evidence_samples(profiler, &record->evidence);
    if (!samples || profiler->profile_count != 1 || profiler->evidence[0].is_untimed)
        return;
    readings_set(&record->readings, "samples_per_second",
                 samples / recording_span(subject->recording, subject).seconds);
    const double rates[SAMPLING_BASIS_COUNT] = {
        [SAMPLING_UNKNOWN] = NAN,
        [SAMPLING_PER_CPU_SECOND] = subject->cpu_seconds / subject->seconds,
        [SAMPLING_PER_SECOND] = 1,
        [SAMPLING_PER_BYTE] = readings_value(&record->readings, "allocated_bytes_per_second"),
        /* All but the sampler's own. */
        [SAMPLING_PER_THREAD_SECOND] = readings_value(&record->readings, "threads") - 1,
    };
    double due = rates[profiler->profiles[0].basis] / profiler->profiles[0].interval;
    if (isfinite(due))
        readings_set(&record->readings, due_reading, due);
    else
        readings_set_unavailable(&record->readings, due_reading,
                                 "this workload does not count what is sampled");
}

static bool save_snapshot(const struct profiler *profiler, const char *recording,
                          const char *folder, struct launch_record *record, struct error *err)
{
    json_t *snapshot = fold_file(recording, folder, profiler->snapshot, err);
    char *path = text_format("%s/snapshot.json", folder);
    bool ok = snapshot && files_replace_json(path, snapshot, err);
    record->snapshot = path;
    json_decref(snapshot);
    return ok;
}

bool profiles_examine(const struct subject *subject, struct launch_record *record,
                      struct error *err)
{
    const struct profiler *profiler = &subject->arm->profiler;
    add_sample_rates(profiler, subject, record);
    for (size_t i = 0; i < profiler->profile_count; i++) {
        const struct profile_plan *profile = &profiler->profiles[i];
        json_t *truths = json_object_get(subject->arm->workload.shares, profile->type);
        if (truths)
            add_shares(profile, truths, subject->folder, record);
    }
    if (subject->keeps_detail)
        record->detail.flame = flame_of(subject);
    return !profiler->snapshot || !subject->recording ||
           save_snapshot(profiler, subject->recording, subject->folder, record, err);
}
