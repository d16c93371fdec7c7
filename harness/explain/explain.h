/* Says in which code one arm uses more CPU per operation than the baseline, or less. It reads the
 * CPU profiles of launches that have ended, and launches nothing. */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"

/* Of each arm. Two would not show even a fifth more CPU in one method. */
#define EXPLAIN_FEWEST_LAUNCHES 3

struct explain_launch {
    const char *path; /* of a profile with whole traces, times and CPU time, as tare:cpu's has */
    int64_t from_epoch_ns, to_epoch_ns;
    double operations; /* done in that window */
};

struct explain_arm {
    const struct explain_launch *launches;
    size_t count;
};

/* An object to merge into a comparison. Each SHARE is of the baseline's CPU per operation, with an
 * interval. Both lists have the largest first, and so savings last. They leave out what may be
 * noise.
 *
 *   "explanation":            [{"frame", "share": SHARE}]
 *   "explanation_by_package": [{"package", "share": SHARE}]
 *   "explanation_flame":      [{"depth", "frame", "baseline", "profiled", "share": SHARE or null}]
 *   "explanation_warnings":   what the profiles lack
 *
 * The flame graph's nodes include their callees, which follow them. "baseline" and "profiled" are
 * their widths in each arm, as shares too. NULL on failure. */
json_t *explain_difference(struct explain_arm baseline, struct explain_arm profiled,
                           struct error *err);
