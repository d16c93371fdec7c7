/* Keeps a launch's threads on its CPUs, and moves them to others. */
#pragma once

#include "launch/state.h"

struct thread_list *thread_list_create(void);
void thread_list_destroy(struct thread_list *list);

bool moving_take_seat(struct launch *launch, struct error *err);
/* Learns which threads do the work. Call once they are doing it. */
void moving_find_busy_threads(struct launch *launch);
