/* A round in which the JVMs pass the profiler back and forth, so that their own difference cancels.
 *
 *   1. Neither has it: their difference alone.
 *   2. The profiled side has it loaded and running: that, and the whole cost.
 *   3. Both have it loaded, and it runs in each in turn: their difference, give or take the cost of
 *      running it.
 *
 * A profiler that must start with its JVM has only the third. */
#pragma once

#include "schedule/window.h"

/* For warm launches whose profiler is off. It takes about this long. */
bool trading_time(struct group *group, struct member *profiled, double seconds,
                  struct core_use *use, struct error *err);
