/* A result's comparisons, skips and tests, each under its place in the plan. */
#pragma once

#include <jansson.h>

#include "base/error.h"

enum entry_list {
    ENTRIES_COMPARISONS,
    ENTRIES_SKIPPED,
    ENTRIES_TESTS,
    ENTRIES_LISTS
};

/* NULL if there is none. */
json_t *entries_find(const json_t *result, enum entry_list list, size_t index);
/* Masks its secrets, sets its "index", and puts it in that order, in place of any that has the
 * same. */
void entries_put(json_t *result, enum entry_list list, size_t index, json_t *entry);

/* Takes over the finished entries of another part of the same plan. */
bool entries_adopt(json_t *result, const json_t *part, bool with_invalid, struct error *err);
/* The same for a part that was measured elsewhere, whose machine and time it also notes. */
bool entries_merge(json_t *result, const json_t *part, struct error *err);
/* Gives that run's kind of machine to each comparison that has none. */
void entries_note_machine(const json_t *result, const json_t *measured_in);
size_t entries_count(const json_t *result);

/* Adds what follows from all the comparisons together. */
void entries_close(json_t *result);
