/* Proof that a profiler ran. One that failed to start costs nothing, and its JVM often exits 0. */
#pragma once

#include <jansson.h>
#include <sys/stat.h>

#include "measure/plan.h"

/* A file that the launch must write, and how it was before. tare never deletes a user's file. */
struct watched_file {
    char *path;
    struct stat before;
};

struct evidence_watch {
    enum evidence_kind kind;
    struct watched_file own, required;
};

/* Call before the launch starts. */
struct evidence_watch evidence_watch(const struct profiler_plan *profiler, const char *folder);
void evidence_release(struct evidence_watch *watch);

/* After the launch has exited. Gives its counts inside the window by kind, which is empty where
 * nothing can be counted, or NULL if there is no proof. */
json_t *evidence_check(const struct evidence_watch *watch, const char *output_path,
                       int64_t from_epoch_ns, int64_t to_epoch_ns, struct error *err);

/* The result's "evidence", from the counts of all launches. */
json_t *evidence_summarise(const struct profiler_plan *profiler, json_t *counts);
