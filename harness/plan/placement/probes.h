/* What to time on a machine, and where: a pure function of its topology. */
#pragma once

#include "plan/placement/placement.h"

/* A list of {"name", "group", "kernel", "bytes", "cpus", "memory_node", "steps", "unit"}, where
 * "steps" is the number of things that one iteration of the kernel does. One that this machine
 * cannot run has "unavailable" instead. */
json_t *probes_plan(const struct placement *placement);
