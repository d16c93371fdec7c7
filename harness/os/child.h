/* The parts of starting and awaiting a child that differ by system. Only process.c calls them. */
#pragma once

#include "os/os.h"

/* In a new child: asks to be killed when its parent ends, where the system can do that. */
void os_child_die_with_parent(void);
/* From here on, and through exec, its orphaned descendants become its children, where they can. */
void os_child_adopt_orphans(void);
void os_child_name_itself(const char *name);
void os_child_close_from(int lowest_fd);
/* In tare: may replace `exit_fd` with one that tells of the end sooner than the guardian does. */
bool os_child_watch(struct os_process *process);
