#include "measure/evidence.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/recording.h"
#include "measure/proof.h"
#include "plan/flags.h"

/* The JVM's remarks on its flags come before anything that the program prints. */
#define FLAG_REMARK_LINES 200
/* A recording has a clock of its own. */
#define CLOCK_SLACK_SECONDS 0.1

struct evidence_watch evidence_watch(const struct profiler_plan *profiler, const char *folder)
{
    struct watched_file *files = memory_new(profiler->proof_count + 1, sizeof *files);
    for (size_t i = 0; i < profiler->proof_count; i++) {
        files[i].path = flags_fill_folder(profiler->proofs[i].file, folder);
        stat(files[i].path, &files[i].before);
    }
    return (struct evidence_watch){profiler, files};
}

static bool counts_untimed(const struct proof_plan *proof)
{
    return proof->kind == PROOF_COUNTED && proof->is_untimed;
}

static double count_so_far(const struct proof_plan *proof, const struct watched_file *file)
{
    struct error not_written_yet;
    return proof->count(proof, file->path, INT64_MIN, INT64_MAX, &not_written_yet);
}

void evidence_open_window(struct evidence_watch *watch)
{
    for (size_t i = 0; i < watch->profiler->proof_count; i++) {
        struct watched_file *file = &watch->files[i];
        if (stat(file->path, &file->at_opening) == 0 && counts_untimed(&watch->profiler->proofs[i]))
            file->count_at_opening = count_so_far(&watch->profiler->proofs[i], file);
    }
}

void evidence_release(struct evidence_watch *watch)
{
    for (size_t i = 0; watch->files && i < watch->profiler->proof_count; i++)
        free(watch->files[i].path);
    free(watch->files);
}

const char *evidence_recording(const struct evidence_watch *watch)
{
    for (size_t i = 0; i < watch->profiler->proof_count; i++)
        if (watch->profiler->proofs[i].kind != PROOF_TIMES)
            return watch->files[i].path;
    return NULL;
}

static bool is_unchanged(const struct stat *now, const struct stat *then)
{
    return now->st_ino == then->st_ino && now->st_size == then->st_size &&
           now->st_ctim.tv_sec == then->st_ctim.tv_sec &&
           now->st_ctim.tv_nsec == then->st_ctim.tv_nsec;
}

static bool check_written(const struct watched_file *file, struct error *err)
{
    struct stat now;
    if (stat(file->path, &now) != 0)
        return error_set(err, "it wrote no %s", file->path);
    if (is_unchanged(&now, &file->before))
        return error_set(err, "%s is left from earlier, and this launch did not write to it",
                         file->path);
    return now.st_size > 0 || error_set(err, "%s is empty", file->path);
}

static bool has_grown(const struct proof_plan *proof, const struct watched_file *file)
{
    struct stat now;
    if (counts_untimed(proof))
        return count_so_far(proof, file) > file->count_at_opening;
    return (proof->kind != PROOF_WRITTEN && proof->kind != PROOF_FILE) ||
           (stat(file->path, &now) == 0 && !is_unchanged(&now, &file->at_opening));
}

/* A profiler that has stopped costs as little as one that never started. */
static bool check_lasted(const struct evidence_watch *watch, size_t index,
                         const struct subject *subject, struct error *err)
{
    const struct watched_file *file = &watch->files[index];
    bool was_due = subject->seconds >= 2 * watch->profiler->period_seconds;
    if (was_due && !has_grown(&watch->profiler->proofs[index], file))
        return error_set(err,
                         "the evidence in %s stopped before the timed window; if the agent is "
                         "alive and writes only now and then, give its period",
                         file->path);
    double early_seconds = recording_span(file->path, subject).early_stop_seconds;
    return early_seconds < CLOCK_SLACK_SECONDS ||
           error_set(err, "%s ends %s before the timed window does; let it record until exit",
                     file->path, units_seconds(early_seconds).text);
}

/* A user's own program may print errors that are no fault of the profiler. */
static bool check_output(const char *output_path, bool is_users, struct error *err)
{
    FILE *output = fopen(output_path, "re");
    if (!output)
        return error_set(err, "cannot read %s: %m", output_path);
    char line[512];
    bool ok = true;
    for (int i = 0; ok && i < FLAG_REMARK_LINES && fgets(line, sizeof line, output); i++) {
        line[strcspn(line, "\n")] = '\0';
        const char *remark = strcasestr(line, "VM warning: Ignoring option");
        if (remark)
            ok = error_set(err, "the JVM ignored a flag (%s)", remark);
        else if (strstr(line, "[WARN] Unknown argument") || (!is_users && strstr(line, "[ERROR]")))
            ok = error_set(err, "it complained (%s)", line);
    }
    fclose(output);
    return ok;
}

bool evidence_check(const struct evidence_watch *watch, const struct subject *subject,
                    const char *output_path, json_t *record, struct error *err)
{
    const struct profiler_plan *profiler = watch->profiler;
    json_object_set_new(record, "evidence", json_object());
    bool ok =
        !profiler->adds_something || check_output(output_path, subject->is_users_program, err);
    for (size_t i = 0; ok && i < profiler->proof_count; i++)
        ok = check_written(&watch->files[i], err) &&
             proof_count(&profiler->proofs[i], watch->files[i].path, subject, record, err) &&
             (subject->whole_process || check_lasted(watch, i, subject, err));
    return ok;
}

static bool is_sample(const struct profiler_plan *profiler, const char *kind)
{
    static const char *const samples[] = {"jdk.ExecutionSample",      "jdk.NativeMethodSample",
                                          "jdk.CPUTimeSample",        "jdk.ObjectAllocationSample",
                                          "profiler.WallClockSample", PROOF_TIMES_KIND,
                                          PROOF_COUNTED_KIND};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        found |= strcmp(kind, samples[i]) == 0;
    for (size_t i = 0; i < profiler->proof_count; i++)
        found |= words_contain(&profiler->proofs[i].events, kind);
    return found;
}

json_int_t evidence_samples(const struct profiler_plan *profiler, json_t *counts)
{
    json_int_t samples = 0;
    const char *kind;
    json_t *count;
    json_object_foreach (counts, kind, count)
        samples += is_sample(profiler, kind) ? json_integer_value(count) : 0;
    return samples;
}

static const char *note_without_counts(const struct profiler_plan *profiler)
{
    return !profiler->adds_something ? "nothing was added, so no samples were checked"
           : !profiler->proof_count
               ? "the JVM took the flags; no samples were checked"
               : "every launch wrote the evidence file; no samples were checked";
}

json_t *evidence_summarise(const struct profiler_plan *profiler, json_t *counts)
{
    json_int_t events = 0, samples = evidence_samples(profiler, counts);
    const char *kind;
    json_t *count;
    json_object_foreach (counts, kind, count)
        events += json_integer_value(count);
    if (!events)
        return json_pack("{sn ss}", "samples", "note", note_without_counts(profiler));
    bool is_untimed = false;
    for (size_t i = 0; i < profiler->proof_count; i++)
        is_untimed |= profiler->proofs[i].is_untimed;
    return json_pack("{sI ss sO}", "samples", samples ? samples : events, "note",
                     is_untimed ? "samples or exports, some from outside the timed windows"
                     : samples  ? "samples inside the timed windows"
                                : "events inside the timed windows, none of them from a sampler",
                     "events", counts);
}
