/* A machine's topology, and binding to its CPUs and memory. */
#pragma once

#include <hwloc.h>
#include <sys/types.h>

#include "base/json_type.h"
#include "os/os.h"

struct placement;

/* Of this machine, within its cgroup's cpuset and quota and the affinity that tare was given. */
struct placement *placement_create(struct error *err);
/* Of a machine in hwloc's XML, for planning only. */
struct placement *placement_load(const char *xml_path, struct error *err);
/* Narrows it, as a cpuset and a quota would. */
void placement_restrict(struct placement *placement, hwloc_const_bitmap_t cpus, double quota_cpus);
void placement_destroy(struct placement *placement);

/* Its counts, caches and layout, as docs/machines.md gives them. */
json_t *placement_describe(const struct placement *placement);
/* The OS's numbers, as a list. */
json_t *placement_describe_cpus(hwloc_const_bitmap_t cpus);

int placement_cpu_count(const struct placement *placement);
/* How many of those can be busy at once under the quota; at least 1. */
int placement_cpu_allowance(const struct placement *placement);

/* Fails where the environment has replaced the real machine, since binding then does nothing. */
bool placement_require_real(const struct placement *placement, struct error *err);
/* Binds all threads and reads the binding back. */
bool placement_bind_process(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set,
                            struct error *err);
/* Gives this process back every CPU that it was allowed. */
void placement_unbind_self(const struct placement *placement);
/* Whether every thread is bound to exactly this set. */
bool placement_is_bound(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set);
/* False if the thread has ended, which it may at any time. */
bool placement_move_thread(const struct placement *placement, pid_t thread,
                           hwloc_const_bitmap_t set);
/* Moves it and reads that back. A thread that has ended is no failure. */
bool placement_bind_thread(const struct placement *placement, pid_t thread,
                           hwloc_const_bitmap_t set, struct error *err);

/* A child that is created between these two has its memory on this node, unless that is -1. No
 * call sets another process's memory policy, but a child inherits it. */
bool placement_lend_memory(const struct placement *placement, int node, struct error *err);
void placement_take_back_memory(const struct placement *placement, int node);
