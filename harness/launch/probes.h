/* Readings that a JVM must be asked for, which stops it. So it is asked only outside its windows.
 * The plan names them: "memory" and "native". */
#pragma once

#include "launch/state.h"

/* What cannot be read is unavailable, and no failure. */
void probes_run(struct launch *launch);
/* Also the stall that attaching the profiler caused. */
void probes_add_readings(const struct launch *launch, struct readings *readings);
