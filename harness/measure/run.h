/* Measures a whole plan into one folder, saving the result after every pair. */
#pragma once

#include "measure/comparison.h"

/* None may keep the entry. */
struct run_listener {
    void *context;
    void (*begin)(void *context, size_t comparison_count);
    void (*tick)(void *context, const json_t *entry, const struct comparison_progress *progress);
    /* After each pair; the entry's "stopped_by" is set the last time. */
    void (*update)(void *context, const json_t *entry);
    void (*skip)(void *context, const json_t *entry);
};

/* Sets `result` to what was measured, even on failure; to NULL if measuring never began. `out` may
 * be NULL. An interrupt is no failure here: the result says so. */
bool run_measure(struct plan *plan, const char *out, const struct words *command_line,
                 const struct run_listener *listener, json_t **result, struct error *err);
