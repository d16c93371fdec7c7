/* What a GC log says of one stretch of time, such as a launch's timed window. */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"

/* What the log says of [from_epoch_ns, to_epoch_ns): a new JSON object {"collections": N,
 * "pauses": N, "pause_seconds": total, "worst_pause_seconds": X, "causes": {CAUSE: COLLECTIONS}}.
 * A collection or a pause belongs to the window in which it starts, and counts in full. A log with
 * no collection gives zeros. "lines_not_understood": N is added if the log has any. NULL if the
 * file is no GC log, or lacks dates or pauses. */
/* ZGC adds "stall_seconds". Two collections or more add "allocated_bytes_per_second", between
 * them, and the "growth_bytes_per_second" of what they left in the heap. */
/* To `pause_lines`, unless it is NULL, it adds the first pauses as "SECONDS_IN LENGTH CAUSE". */
json_t *gclog_window(const char *path, int64_t from_epoch_ns, int64_t to_epoch_ns,
                     json_t *pause_lines, struct error *err);
