/* Everything in a result that held or did not, in one form. */
#pragma once

#include <jansson.h>

/* A list of {"name", "status": "passed|failed|error|skipped", "message", "seconds"}, where a
 * comparison also has its "overhead". An unfinished run has an error for that. */
json_t *checks_of(const json_t *result);
