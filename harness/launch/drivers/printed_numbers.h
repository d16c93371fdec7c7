/* Times and counts in other programs' output. A number that could be misread is refused. */
#pragma once

#include "base/pattern.h"

struct iteration {
    double operations; /* 0 if the line is not an iteration's */
    double seconds;
    double resolution_seconds; /* what its last printed digit is worth */
    struct span benchmark;     /* in the line; empty if the pattern has no such group */
};

/* The time is in the group "time" or the first, and a group "count" may give the operations. With
 * `unit_seconds` at 0, the unit is read from after the number. The line ends with a NUL.
 * It is an error if a group "failed" takes part. */
bool printed_iteration(struct pattern *pattern, const char *line, double unit_seconds,
                       struct iteration *out, struct error *err);

/* The number in the group "count" or the first. It is an error if there is none. */
bool printed_count(struct pattern *pattern, const char *text, double *count, struct error *err);
