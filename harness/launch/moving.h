/* Keeps a launch's threads on its CPUs, and moves them to others. */
#pragma once

#include "launch/state.h"

struct thread_list *thread_list_create(void);
void thread_list_destroy(struct thread_list *list);

bool moving_take_seat(struct launch *launch, struct error *err);
bool moving_has_spare_cores(const struct launch *launch);
/* Lets a server warm up on the spare cores too, until its seat is confirmed. */
bool moving_spread_out(struct launch *launch, struct error *err);
/* The same for a while. */
void moving_borrow_cores(struct launch *launch, bool borrows);
/* Learns which threads do the work. Call once they are doing it. */
void moving_find_busy_threads(struct launch *launch);

/* A launch is the JVM and the processes that it has started, such as a profiler's helper. */
void moving_find_helpers(struct launch *launch);
/* -1 if unknown. */
int64_t moving_tree_cpu_ns(const struct launch *launch);
void moving_hold(struct launch *launch, bool held);
