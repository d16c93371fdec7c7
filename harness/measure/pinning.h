#pragma once

#include "measure/stage.h"

/* Reads back every thread's binding, and mends it if need be. Where the profiler's threads have a
 * CPU of their own, this is what moves them there. */
bool pinning_confirm(struct stage *stage, struct error *err);
