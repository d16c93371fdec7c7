/* Measures one comparison on this machine, and keeps its entry in the result up to date. */
#pragma once

#include "plan/resolve.h"
#include "schedule/procedure.h"

struct comparison_listener {
    void *context;
    /* Called often, also inside the window, so it must return at once. */
    void (*tick)(void *context, const struct procedure_progress *progress);
    /* The comparison's entry for the result: before the first pair, after each, and at the end,
     * when its "stopped_by" is set. Returning false ends the comparison. */
    bool (*update)(void *context, json_t *entry, struct error *err);
};

/* A JVM's failure is part of the entry, and no error. */
bool comparison_measure(const struct comparison_plan *plan, const struct placement *placement,
                        const char *folder, uint64_t seed,
                        const struct comparison_listener *listener, struct error *err);
