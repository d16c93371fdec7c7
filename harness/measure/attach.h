/* Starts a profiler in a JVM that is already running, through that JDK's jcmd. */
#pragma once

#include "measure/stage.h"

/* Does nothing for a profiler that starts with its JVM. */
bool attach_profiler(struct stage *stage, struct launch *launch, struct error *err);
