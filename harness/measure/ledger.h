/* A result's comparisons, skips and tests, each under its place in the plan. */
#pragma once

#include <jansson.h>

#include "base/error.h"

enum ledger_list {
    LEDGER_COMPARISONS,
    LEDGER_SKIPPED,
    LEDGER_TESTS,
    LEDGER_LISTS
};

/* NULL if there is none. */
json_t *ledger_find(const json_t *result, enum ledger_list list, size_t index);
/* Masks its secrets, sets its "index", and puts it in that order, in place of any that has the
 * same. */
void ledger_put(json_t *result, enum ledger_list list, size_t index, json_t *entry);

/* Takes over the finished entries of another part of the same plan. */
bool ledger_adopt(json_t *result, const json_t *part, bool with_invalid, struct error *err);
/* The same for a part that was measured elsewhere, whose machine and time it also notes. */
bool ledger_merge(json_t *result, const json_t *part, struct error *err);
/* Gives that run's kind of machine to each comparison that has none. */
void ledger_note_machine(const json_t *result, const json_t *measured_in);
size_t ledger_count(const json_t *result);

/* Adds what follows from all the comparisons together. */
void ledger_close(json_t *result);
