#include "measure/evidence.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "collectors/jfr/count.h"
#include "jvm/flags.h"

#define TIMES_KIND "burns"
/* The JVM's remarks on its flags come before anything that the program prints. */
#define FLAG_REMARK_LINES 200

static struct watched_file watch_file(const char *path, const char *folder)
{
    struct watched_file file = {.path = path ? flags_fill_folder(path, folder) : NULL};
    if (file.path)
        stat(file.path, &file.before);
    return file;
}

struct evidence_watch evidence_watch(const struct profiler_plan *profiler, const char *folder)
{
    return (struct evidence_watch){profiler->evidence, watch_file(profiler->evidence_file, folder),
                                   watch_file(profiler->required_file, folder)};
}

void evidence_release(struct evidence_watch *watch)
{
    free(watch->own.path);
    free(watch->required.path);
}

static bool check_written(const struct watched_file *file, struct error *err)
{
    struct stat now;
    if (!file->path)
        return true;
    if (stat(file->path, &now) != 0)
        return error_set(err, "it wrote no %s", file->path);
    if (now.st_ino == file->before.st_ino && now.st_ctim.tv_sec == file->before.st_ctim.tv_sec &&
        now.st_ctim.tv_nsec == file->before.st_ctim.tv_nsec)
        return error_set(err, "%s is left from earlier, and this launch did not write to it",
                         file->path);
    return now.st_size > 0 || error_set(err, "%s is empty", file->path);
}

static bool check_flags_taken(const char *output_path, struct error *err)
{
    FILE *output = fopen(output_path, "re");
    if (!output)
        return error_set(err, "cannot read %s: %m", output_path);
    char line[512];
    bool taken = true;
    for (int i = 0; taken && i < FLAG_REMARK_LINES && fgets(line, sizeof line, output); i++) {
        const char *remark = strcasestr(line, "VM warning: Ignoring option");
        if (remark)
            taken =
                error_set(err, "the JVM ignored a flag (%.*s)", (int)strcspn(remark, "\n"), remark);
    }
    fclose(output);
    return taken;
}

static json_t *count_times(const char *path, int64_t from_epoch_ns, int64_t to_epoch_ns)
{
    json_int_t count = 0;
    FILE *file = fopen(path, "re");
    for (char line[32]; file && fgets(line, sizeof line, file);)
        count += atoll(line) >= from_epoch_ns && atoll(line) < to_epoch_ns;
    if (file)
        fclose(file);
    return count ? json_pack("{sI}", TIMES_KIND, count) : json_object();
}

json_t *evidence_check(const struct evidence_watch *watch, const char *output_path,
                       int64_t from_epoch_ns, int64_t to_epoch_ns, struct error *err)
{
    if ((watch->kind != EVIDENCE_NOTHING && !check_flags_taken(output_path, err)) ||
        !check_written(&watch->own, err) || !check_written(&watch->required, err))
        return NULL;
    const char *path = watch->own.path;
    json_t *counts;
    if (watch->kind == EVIDENCE_TIMES)
        counts = count_times(path, from_epoch_ns, to_epoch_ns);
    else if (watch->kind == EVIDENCE_JFR ||
             (watch->kind == EVIDENCE_FILE && jfr_is_recording(path)))
        counts = jfr_count_events(path, from_epoch_ns, to_epoch_ns, err);
    else
        return json_object();
    if (counts && json_object_size(counts) == 0) {
        error_set(err, "%s holds no event from the timed window; are any switched on?", path);
        json_decref(counts);
        return NULL;
    }
    return counts;
}

static bool is_sample(const char *kind)
{
    static const char *const samples[] = {"jdk.ExecutionSample", "jdk.NativeMethodSample",
                                          "jdk.CPUTimeSample", "jdk.ObjectAllocationSample",
                                          TIMES_KIND};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        if (strcmp(kind, samples[i]) == 0)
            return true;
    return false;
}

static const char *note_without_counts(enum evidence_kind kind)
{
    switch (kind) {
    case EVIDENCE_NOTHING:
        return "nothing was added, so no samples were checked";
    case EVIDENCE_FLAGS:
        return "the JVM took the flags; no samples were checked";
    case EVIDENCE_FILE:
        return "every launch wrote the evidence file; no samples were checked";
    default:
        return "no launch gave any";
    }
}

json_t *evidence_summarise(const struct profiler_plan *profiler, json_t *counts)
{
    json_int_t events = 0, samples = 0;
    const char *kind;
    json_t *count;
    json_object_foreach (counts, kind, count) {
        events += json_integer_value(count);
        samples += is_sample(kind) ? json_integer_value(count) : 0;
    }
    if (!events)
        return json_pack("{sn ss}", "samples", "note", note_without_counts(profiler->evidence));
    return json_pack("{sI ss sO}", "samples", samples ? samples : events, "note",
                     samples ? "samples inside the timed windows"
                             : "events inside the timed windows, none of them from a sampler",
                     "events", counts);
}
