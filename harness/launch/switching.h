/* Starts and stops a profiler in a JVM that is running. */
#pragma once

#include "launch/state.h"

/* Has the launch start with its profiler off. */
void switching_start_off(struct launch *launch);
/* Runs commands as model/profiler.h describes them, one after the other. */
bool switching_run(struct launch *launch, const struct words *commands, struct error *err);
/* After its exit: leaves it as if it had been a plain launch of its side's arm. */
void switching_finish(struct launch *launch);
