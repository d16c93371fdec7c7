/* Pairs that run side by side, each from a process of its own on its own L3 caches. */
#pragma once

#include "measure/trial.h"

/* Gives a new object. It runs in a child, so it can change nothing here. */
typedef json_t *lane_work(void *context, int lane);

/* Gives what each lane's work gave, or null where its process died. */
json_t *lanes_run(const struct trial *trial, int count, lane_work *work, void *context);
