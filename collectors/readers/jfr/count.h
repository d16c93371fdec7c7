/* What the harness asks of a launch's recording: proof that the profiler ran. */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"

/* Events whose start lies in [from_epoch_ns, to_epoch_ns), as a new JSON object of counts by event
 * name. An empty or unreadable recording is an error that says so. Holds one chunk in memory. */
json_t *jfr_count_events(const char *path, int64_t from_epoch_ns, int64_t to_epoch_ns,
                         struct error *err);

/* By the magic bytes, after unpacking. */
bool jfr_is_recording(const char *path);

/* Adds to one member of an object of counts, which is left out while it is 0. */
void jfr_add_count(json_t *counts, const char *name, uint64_t more);
