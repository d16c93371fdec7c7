#include "measure/accuracy.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "collectors/live/recording.h"
#include "collectors/readers/profile/snapshot.h"
#include "measure/evidence.h"
#include "measure/pairs.h"
#include "plan/flags.h"

static json_t *fold_file(const char *file, const char *folder, const json_t *request,
                         struct error *err)
{
    char *path = flags_fill_folder(file, folder);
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
                       json_t *record)
{
    struct error err = {0};
    const char *type = profile_types[profile->kind].name;
    json_t *request = json_pack("{ss}", "type", type);
    json_t *snapshot = fold_file(profile->file, folder, request, &err);
    json_t *shares = shares_in(snapshot, truths);
    if (!json_object_get(record, "shares"))
        json_object_set_new(record, "shares", json_object());
    json_object_set_new(
        json_object_get(record, "shares"), type,
        shares ? shares : document_text(snapshot ? "no sample is in a known method" : err.message));
    json_decref(request);
    json_decref(snapshot);
}

static void add_sample_rates(const struct profiler_plan *profiler, const struct subject *subject,
                             json_t *record)
{
    static const char *const due_reading = "samples_due_per_second";
    double samples = (double)evidence_samples(profiler, json_object_get(record, "evidence"));
    if (!samples || profiler->profile_count != 1 || profiler->proofs[0].is_untimed)
        return;
    reading_set(record, "samples_per_second",
                samples / recording_span(subject->recording, subject).seconds);
    const double rates[SAMPLING_BASIS_COUNT] = {
        [SAMPLING_UNKNOWN] = NAN,
        [SAMPLING_PER_CPU_SECOND] = subject->cpu_seconds / subject->seconds,
        [SAMPLING_PER_SECOND] = 1,
        [SAMPLING_PER_BYTE] =
            document_get_number(json_object_get(record, "readings"), "allocated_bytes_per_second"),
    };
    double due = rates[profiler->profiles[0].basis] / profiler->profiles[0].interval;
    if (isfinite(due))
        reading_set(record, due_reading, due);
    else
        reading_unavailable(record, due_reading, "this workload does not count what is sampled");
}

static bool save_snapshot(const struct profiler_plan *profiler, const char *recording,
                          const char *folder, json_t *record, struct error *err)
{
    json_t *snapshot = fold_file(recording, folder, profiler->snapshot, err);
    char *path = text_format("%s/snapshot.json", folder);
    bool ok = snapshot && files_replace_json(path, snapshot, err);
    json_object_set_new(record, "snapshot", document_take_text(path));
    json_decref(snapshot);
    return ok;
}

bool accuracy_examine(const struct comparison_plan *plan, enum side side, const char *folder,
                      const struct subject *subject, json_t *record, struct error *err)
{
    const struct profiler_plan *profiler = &plan->profilers[side];
    add_sample_rates(profiler, subject, record);
    for (size_t i = 0; i < profiler->profile_count; i++) {
        const struct profile_plan *profile = &profiler->profiles[i];
        json_t *truths = json_object_get(plan->workload.shares, profile_types[profile->kind].name);
        if (truths)
            add_shares(profile, truths, folder, record);
    }
    return !profiler->snapshot || !subject->recording ||
           save_snapshot(profiler, subject->recording, folder, record, err);
}

static json_t *shares_of(const json_t *pairs, size_t index, enum side side)
{
    return json_object_get(json_object_get(json_array_get(pairs, index), side_names[side]),
                           "shares");
}

static json_t *summarise_type(const json_t *pairs, enum side side, const char *type, json_t *truths)
{
    size_t count = json_array_size(pairs);
    for (size_t i = 0; i < count; i++)
        if (!json_is_object(json_object_get(shares_of(pairs, i, side), type)))
            return json_pack("{ss sO}", "type", type, "unavailable",
                             json_object_get(shares_of(pairs, i, side), type));
    json_t *methods = json_object(), *truth;
    double *found = memory_new(count, sizeof *found);
    struct interval worst = {0};
    const char *method, *worst_method = NULL;
    json_object_foreach (truths, method, truth) {
        for (size_t i = 0; i < count; i++)
            found[i] =
                document_get_number(json_object_get(shares_of(pairs, i, side), type), method);
        struct interval share = interval_of_mean(found, count, PLAIN_ALPHA);
        json_object_set_new(methods, method,
                            json_pack("{sO so}", "truth", truth, "found", interval_json(share)));
        /* The worst is picked from all the methods, so its interval must hold for all at once. */
        share = interval_of_mean(found, count, PLAIN_ALPHA / (double)json_object_size(truths));
        double known = json_number_value(truth);
        if (!worst_method || fabs(share.estimate - known) > fabs(worst.estimate)) {
            worst =
                (struct interval){share.estimate - known, share.low - known, share.high - known};
            worst_method = method;
        }
    }
    free(found);
    return json_pack("{ss ss so so}", "type", type, "worst_method", worst_method, "error",
                     interval_json(worst), "methods", methods);
}

json_t *accuracy_summarise(const json_t *pairs, const struct comparison_plan *plan, enum side side)
{
    json_t *first = shares_of(pairs, 0, side), *unused;
    if (!first || json_array_size(pairs) < FEWEST_PAIRS)
        return NULL;
    json_t *list = json_array();
    const char *type;
    json_object_foreach (first, type, unused)
        json_array_append_new(
            list, summarise_type(pairs, side, type, json_object_get(plan->workload.shares, type)));
    return list;
}
