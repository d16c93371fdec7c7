/* A heap that is touched beyond the memory limit gets a JVM killed, or swapped. */
#pragma once

#include "model/plan.h"

/* Moves a comparison whose schedule is chosen to sequential pairs, or skips it, unless its JVMs fit
 * in this much memory. `asked` is the schedule that the user gave. */
void memory_fit(struct comparison_plan *plan, enum schedule_kind asked, double usable_bytes);
