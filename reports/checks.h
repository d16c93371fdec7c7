/* Everything in a result that held or did not, in one form. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* A list of {"name", "standing", "exit_code", "message"}, with "seconds" if it was timed and a
 * comparison's "overhead". A comparison stands "within", "over", "undecided" or "no budget", and a
 * test or cause "passed" or "failed". Any may be "error" or "skipped". A run that is unfinished, or
 * all skipped, has an error for that, and a wrong calibration a failure. */
json_t *checks_of(const json_t *result);

/* The names of the planned entries that this run or shard never began, or null for each if it noted
 * none. */
json_t *checks_never_ran(const json_t *result);
/* "3 of the 4 never ran: …", or NULL if there are none. The caller frees it. */
char *checks_describe_never_ran(const json_t *result);

bool checks_were_all_skipped(const json_t *result, const json_t *checks);
int checks_count(const json_t *checks, const char *standing);
bool checks_holds(const json_t *check);
/* "1 within budget, 0 over, 2 undecided, 0 without a budget, 1 skipped". The caller frees it. */
char *checks_tally(const json_t *checks);
/* What the worst of a result's checks makes tare exit with. */
enum exit_code checks_exit_code(const json_t *result);
