/* Reads GC logs and recordings into the summaries that tare inspect prints. */
#pragma once

#include "base/words.h"
#include "collectors/readers/gclog/summary.h"

/* At least one of the two is not NULL. Each has what could be read before any damage, and warns of
 * it. */
struct summaries {
    json_t *recordings, *logs;
    struct error damage; /* its message is empty if there was none */
};

/* Release it even on failure. */
bool summaries_read(const struct words *paths, bool with_timeline, struct summaries *summaries,
                    struct error *err);
/* The same, with a timeline, of one part of the period. */
bool summaries_read_stretch(const struct words *paths, struct gc_stretch stretch,
                            struct summaries *summaries, struct error *err);
void summaries_release(struct summaries *summaries);
