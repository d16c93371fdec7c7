#include "launch/evidence.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/evidence_counts.h"
#include "collectors/live/recording.h"
#include "plan/flags.h"

/* The JVM's remarks on its flags come before anything that the program prints. */
#define FLAG_REMARK_LINES 200
/* A recording has a clock of its own. */
#define CLOCK_SLACK_SECONDS 0.1

struct evidence_watch evidence_watch(const struct profiler *profiler, const char *folder)
{
    struct watched_file *files = memory_new(profiler->evidence_count + 1, sizeof *files);
    for (size_t i = 0; i < profiler->evidence_count; i++) {
        files[i].path = placeholders_fill_folder(profiler->evidence[i].file, folder);
        stat(files[i].path, &files[i].before);
    }
    return (struct evidence_watch){profiler, files};
}

static bool counts_untimed(const struct evidence_rule *rule)
{
    return rule->kind == EVIDENCE_COUNTED && rule->is_untimed;
}

static double count_so_far(const struct evidence_rule *rule, const struct watched_file *file)
{
    struct error not_written_yet;
    return rule->count(rule, file->path, INT64_MIN, INT64_MAX, &not_written_yet);
}

void evidence_open_window(struct evidence_watch *watch)
{
    for (size_t i = 0; i < watch->profiler->evidence_count; i++) {
        struct watched_file *file = &watch->files[i];
        if (stat(file->path, &file->at_opening) == 0 &&
            counts_untimed(&watch->profiler->evidence[i]))
            file->count_at_opening = count_so_far(&watch->profiler->evidence[i], file);
    }
}

void evidence_release(struct evidence_watch *watch)
{
    for (size_t i = 0; watch->files && i < watch->profiler->evidence_count; i++)
        free(watch->files[i].path);
    free(watch->files);
}

const char *evidence_recording(const struct evidence_watch *watch)
{
    for (size_t i = 0; i < watch->profiler->evidence_count; i++)
        if (watch->profiler->evidence[i].kind != EVIDENCE_TIMES)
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

static bool has_grown(const struct evidence_rule *rule, const struct watched_file *file)
{
    struct stat now;
    if (counts_untimed(rule))
        return count_so_far(rule, file) > file->count_at_opening;
    return (rule->kind != EVIDENCE_WRITTEN && rule->kind != EVIDENCE_FILE) ||
           (stat(file->path, &now) == 0 && !is_unchanged(&now, &file->at_opening));
}

/* A profiler that has stopped costs as little as one that never started. */
static bool check_lasted(const struct evidence_watch *watch, size_t index,
                         const struct subject *subject, struct error *err)
{
    const struct watched_file *file = &watch->files[index];
    bool was_due = subject->seconds >= 2 * watch->profiler->period_seconds;
    if (was_due && !has_grown(&watch->profiler->evidence[index], file))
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
                    const char *output_path, struct launch_record *record, struct error *err)
{
    const struct profiler *profiler = watch->profiler;
    bool ok = !profiler->adds_something ||
              check_output(output_path, subject->arm->workload.is_users, err);
    for (size_t i = 0; ok && i < profiler->evidence_count; i++)
        ok = check_written(&watch->files[i], err) &&
             evidence_count(&profiler->evidence[i], watch->files[i].path, subject, record, err) &&
             (subject->whole_process || check_lasted(watch, i, subject, err));
    return ok;
}
