/* Measures a whole plan into one folder, saving the result after every pair. */
#pragma once

#include "run/comparison.h"
#include "run/inputs.h"

/* None may keep the entry. */
struct run_listener {
    void *context;
    void (*begin)(void *context, size_t comparisons_and_tests);
    void (*tick)(void *context, const json_t *entry, const struct procedure_progress *progress);
    /* After each save; the entry's "stopped_by" is set the last time. */
    void (*update)(void *context, const json_t *entry);
    void (*skip)(void *context, const json_t *entry);
    void (*test_done)(void *context, const json_t *entry);
};

/* A scenario's test, which takes its turn between the comparisons. */
struct run_test {
    char *name;
    char *jdk_version; /* of the JDK that it names, or NULL */
    size_t comparisons_before;
    void *scenario;
    size_t number; /* in its scenario */
    /* Gives its entry in the result, whatever became of the test. */
    json_t *(*run)(const struct run_test *test, const char *folder, struct error *err);
};

struct run_tests {
    struct run_test *items;
    size_t count;
};

struct run_options {
    const char *out; /* NULL for a new folder */
    const struct words *command_line;
    const struct run_tests *tests; /* NULL outside a scenario */
    json_t *fields;                /* for the result; may be NULL */
    struct inputs *inputs;         /* gains what each entry depended on; NULL outside a scenario */
    bool resume;
    size_t shard, shard_count; /* from 1; both 0 for the whole plan */
    /* Each may add to the result, before and after the comparisons. Either may be NULL. */
    bool (*before)(void *context, json_t *result, const struct placement *placement,
                   struct error *err);
    void (*after)(json_t *result);
    void *context;
    bool measures_elsewhere; /* `before` brings every entry */
};

/* Whether the comparison or test at this place in the plan is this shard's. */
bool run_has_turn(const struct run_options *options, size_t index);
/* After so many tests and comparisons. */
bool run_test_is_next(const struct run_tests *tests, size_t tested, size_t measured);
bool run_resolve(struct plan *plan, const struct run_tests *tests,
                 const struct placement *placement, struct error *err);

/* Sets `result` to what was measured, even on failure; to NULL if measuring never began. An
 * interrupt is no failure here: the result says so. */
bool run_measure(struct plan *plan, const struct run_options *options,
                 const struct run_listener *listener, json_t **result, struct error *err);
