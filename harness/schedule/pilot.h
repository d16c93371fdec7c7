/* A look at the first launches, which does not count, to choose the warm-up and the window. */
#pragma once

#include "schedule/group.h"

/* Fits the order's timing, and goes on until the launches are as warm as that asks. */
bool pilot_watch(struct group *group, struct round *round, struct error *err);
