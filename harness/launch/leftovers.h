#pragma once

#include "os/os.h"

/* Reaps it, and removes what a JVM that was killed leaves in /tmp. */
void leftovers_reap(struct os_process *process);
