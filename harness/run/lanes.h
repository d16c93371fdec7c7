/* Rounds that run side by side, each from a process of its own on its own L3 caches. */
#pragma once

#include "schedule/round.h"

/* `measure` runs in a child, so it can change nothing here. */
void lanes_measure(struct round_answer (*measure)(struct round_order *order),
                   struct round_order *orders, size_t count, struct round_answer *answers);
