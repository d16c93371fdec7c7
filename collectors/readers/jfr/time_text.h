/* Times and durations in ISO 8601, spelt as java.time does, so that they equal `jfr print --json`.
 */
#pragma once

#include "base/units.h"
#include "collectors/readers/jfr/value.h"

/* Such as 2024-05-01T12:30:00.250+02:00 or PT1M0.5S, for an integer whose field is a time. */
struct short_text jfr_time_text(struct jfr_value value);

struct short_text jfr_date_text(int64_t epoch_ns, int32_t utc_offset_seconds);
