/* The part of a comparison's entry that sums up what its launches read and counted. */
#pragma once

#include "base/interval.h"
#include "model/round.h"

/* In place of an interval. */
json_t *describe_unavailable(const char *because);
/* Of so many rounds. */
json_t *describe_interval(struct interval interval, size_t count);

/* An interval, or why there is none, for "baseline", "profiled" and their "difference". */
json_t *describe_reading(const struct rounds *rounds, const char *name);
/* Sets "readings", "achieved", "evidence", "baseline_evidence", "gc_causes" and "counters". */
void describe_all_readings(json_t *entry, const struct rounds *rounds,
                           const struct comparison_plan *plan);
