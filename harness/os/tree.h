/* The processes below another. POSIX has no way to list them, so there the lists are empty. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

/* Each gives a new array, which the caller frees. It includes those that have ended and were not
 * yet waited for. The cost is one small file for each thread of each process that is looked at. */
size_t os_children(pid_t parent, pid_t **pids);
/* Without the root, and parents first. A process of os_process_create adopts its orphans, so while
 * it runs, none leaves its tree. */
size_t os_descendants(pid_t root, pid_t **pids);
