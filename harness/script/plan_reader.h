/* Copies the comparisons that Lua has checked into the plan's structs. */
#pragma once

#include "measure/plan.h"

void plan_read(const json_t *comparisons, struct plan *plan);
