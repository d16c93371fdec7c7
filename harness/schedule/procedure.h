/* Measures rounds until the answer is known. */
#pragma once

#include "schedule/round.h"

struct procedure_progress {
    const char *phase;
    size_t pair;         /* the one that is running, counted from 1 */
    double seconds_left; /* at most, or as expected for an exact count; NaN if unknown */
};

struct procedure_hooks {
    void *context;
    /* Gives an answer to each order. Several run side by side. */
    void (*measure)(void *context, struct round_order *orders, size_t count,
                    struct round_answer *answers);
    /* Called often, also inside the window, so it must return at once. */
    void (*tick)(void *context, const struct procedure_progress *progress);
    /* Before the first round and after each. Returning false ends the comparison. */
    bool (*publish)(void *context, const struct outcome *outcome, struct error *err);
};

/* A JVM's failure is part of the outcome, and no error. */
bool procedure_run(const struct comparison_plan *plan, uint64_t seed,
                   const struct procedure_hooks *hooks, struct error *err);

bool procedure_is_over(const struct outcome *outcome);
