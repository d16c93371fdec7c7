/* hwloc's calls for a whole process give up with EAGAIN where threads keep starting and ending, so
 * these go by thread. */
#include <errno.h>
#include <hwloc/linux.h>
#include <stdlib.h>

#include "plan/placement/machine.h"

/* A thread that starts during a pass has the set of its parent, which may not have moved yet. */
#define MOST_PASSES 10

bool placement_is_bound(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set)
{
    hwloc_bitmap_t actual = hwloc_bitmap_alloc();
    pid_t *threads;
    size_t count = os_list_threads(pid, &threads);
    bool bound = count > 0;
    for (size_t i = 0; bound && i < count; i++)
        bound = hwloc_linux_get_tid_cpubind(placement->topology, threads[i], actual) == 0
                    ? hwloc_bitmap_isequal(actual, set)
                    : errno == ESRCH;
    free(threads);
    hwloc_bitmap_free(actual);
    return bound;
}

/* Gives 0, or the errno of the refusal. */
static int move_all_threads(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set)
{
    pid_t *threads;
    size_t count = os_list_threads(pid, &threads);
    int refusal = count ? 0 : ESRCH;
    for (size_t i = 0; !refusal && i < count; i++)
        if (!placement_move_thread(placement, threads[i], set) && errno != ESRCH)
            refusal = errno;
    free(threads);
    return refusal;
}

bool placement_bind_process(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set,
                            struct error *err)
{
    int refusal = 0;
    for (int pass = 0; !refusal && pass < MOST_PASSES; pass++) {
        refusal = move_all_threads(placement, pid, set);
        if (!refusal && placement_is_bound(placement, pid, set))
            return true;
    }
    char cpus[256];
    hwloc_bitmap_list_snprintf(cpus, sizeof cpus, set);
    errno = refusal;
    if (refusal)
        return error_set(err, "cannot pin process %d to CPUs %s: %m", pid, cpus);
    return error_set(err,
                     "process %d was pinned to CPUs %s but reads back otherwise; does something "
                     "else set its affinity?",
                     pid, cpus);
}

bool placement_move_thread(const struct placement *placement, pid_t thread,
                           hwloc_const_bitmap_t set)
{
    return hwloc_linux_set_tid_cpubind(placement->topology, thread, set) == 0;
}

bool placement_bind_thread(const struct placement *placement, pid_t thread,
                           hwloc_const_bitmap_t set, struct error *err)
{
    hwloc_bitmap_t actual = hwloc_bitmap_alloc();
    bool answered = placement_move_thread(placement, thread, set) &&
                    hwloc_linux_get_tid_cpubind(placement->topology, thread, actual) == 0;
    bool ok = answered ? hwloc_bitmap_isequal(actual, set) : errno == ESRCH;
    hwloc_bitmap_free(actual);
    return ok ||
           error_set(err, "cannot pin thread %d; does something else set its affinity?", thread);
}
