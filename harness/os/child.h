/* The parts of starting and awaiting a child that differ by system. Only os_process.c calls them.
 */
#pragma once

#include "os/os.h"

/* In a new child: asks to be killed when its parent ends, where the system can do that. */
void os_child_die_with_parent(void);
void os_child_name_itself(const char *name);
void os_child_close_from(int lowest_fd);
/* In the parent: whatever os_wait needs. */
bool os_child_watch(struct os_process *process);
