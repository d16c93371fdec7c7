/* The requests that a user's load counts, but that the server did not serve. */
#pragma once

#include "base/units.h"
#include "base/words.h"

/* A healthy server drops the odd connection. */
#define MOST_FAILED_SHARE 0.01
/* A server may open its port a moment before it can serve. */
#define COLD_NS (2 * NS_PER_SECOND)

/* wrk takes a redirect for a success. If the load is wrk, this writes a script that counts them,
 * saves its percentiles and runs the user's own, and adds it to the command. */
bool load_errors_watch_redirects(struct words *command, const char *folder, struct error *err);

/* Takes the failures that wrk's or ab's summary lists off the count. Fails if they are many. */
bool load_errors_subtract(const char *summary, double *requests, struct error *err);
