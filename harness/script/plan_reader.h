/* Copies the comparisons that Lua has checked into the plan's structs. */
#pragma once

#include "measure/plan.h"

/* Every proof takes its `count` and `script` from `counting`. */
void plan_read(const json_t *comparisons, struct proof_plan counting, struct plan *plan);
