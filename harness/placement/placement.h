/* Which CPUs each side gets, and binding to them. */
#pragma once

#include <hwloc.h>
#include <jansson.h>
#include <sys/types.h>

#include "base/error.h"

struct placement;

struct placement *placement_create(struct error *err);
void placement_destroy(struct placement *placement);
json_t *placement_describe(const struct placement *placement);

/* The CPUs that this process was allowed when it started. */
int placement_cpu_count(const struct placement *placement);

struct seating {
    hwloc_bitmap_t sets[2]; /* the second is NULL outside a duet */
    hwloc_bitmap_t harness; /* where tare runs: a spare CPU if there is one */
};

/* Two sets of whole cores of one kind and NUMA node, under one L3 cache if possible. */
bool placement_seat_duet(const struct placement *placement, int cores, struct seating *out,
                         struct error *why_not);
/* `cores` is at most placement_cpu_count. A core's second hardware thread is taken last. */
void placement_seat_alone(const struct placement *placement, int cores, struct seating *out);
void seating_release(struct seating *seating);

/* Fails where the environment has replaced the real machine, since binding then does nothing. */
bool placement_require_real(const struct placement *placement, struct error *err);
/* Binds all threads and reads the binding back. */
bool placement_bind_process(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set,
                            struct error *err);
/* Whether every thread is bound to exactly this set. */
bool placement_is_bound(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set);
/* False if the thread has ended, which it may at any time. */
bool placement_move_thread(const struct placement *placement, pid_t thread,
                           hwloc_const_bitmap_t set);
