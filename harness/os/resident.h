/* How much of a running process is in memory. NaN where the system does not tell. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

/* Cheap enough for the edge of a window. */
double os_resident_bytes(pid_t pid);
/* Without a JVM's heap: what lies between these addresses, or in the file that ZGC maps. It walks
 * the page tables. */
double os_resident_bytes_outside(pid_t pid, uint64_t heap_from, uint64_t heap_to);
