/* Follows where a JVM's time goes: to its work, to its JIT, to sleep, or to other programs. */
#pragma once

#include <sys/types.h>

#include "model/mark.h"

struct census;

struct census *census_create(const struct arm *arm);
void census_destroy(struct census *census);

/* The totals up to a mark that has just been made. */
struct thread_times census_take(struct census *census, pid_t pid, struct mark now);
/* Reads the workers' times now, for the next census, in which their turn would come a moment late.
 */
void census_glance(struct census *census, pid_t pid);
