/* Proof that a profiler ran. One that failed to start costs nothing, and its JVM often exits 0. */
#pragma once

#include <sys/stat.h>

#include "collectors/live/collector.h"
#include "model/profiler.h"

/* A file that the launch must write, and how it was before. tare never deletes a user's file. */
struct watched_file {
    char *path;
    struct stat before, at_opening; /* of the launch, and of its window */
    double count_at_opening;        /* where what is counted has no times */
};

struct evidence_watch {
    const struct profiler *profiler;
    struct watched_file *files; /* one for each proof */
};

/* Call before the launch starts. */
struct evidence_watch evidence_watch(const struct profiler *profiler, const char *folder);
/* Call just before a steady window opens. What was written until then proves nothing about it. */
void evidence_open_window(struct evidence_watch *watch);
void evidence_release(struct evidence_watch *watch);
/* The file that the profiler records into, or NULL. */
const char *evidence_recording(const struct evidence_watch *watch);

/* After the launch has exited. Adds its evidence to the record: counts by kind, which are empty
 * where nothing can be counted. Fails if there is no proof. */
bool evidence_check(const struct evidence_watch *watch, const struct subject *subject,
                    const char *output_path, struct launch_record *record, struct error *err);
