#include <errno.h>
#include <hwloc/linux.h>

#include "plan/placement/machine.h"

bool placement_is_bound(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set)
{
    hwloc_bitmap_t actual = hwloc_bitmap_alloc();
    bool bound =
        hwloc_get_proc_cpubind(placement->topology, pid, actual, HWLOC_CPUBIND_STRICT) == 0 &&
        hwloc_bitmap_isequal(actual, set);
    hwloc_bitmap_free(actual);
    return bound;
}

bool placement_bind_process(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set,
                            struct error *err)
{
    bool accepted = hwloc_set_proc_cpubind(placement->topology, pid, set, 0) == 0;
    if (accepted && placement_is_bound(placement, pid, set))
        return true;
    char cpus[256];
    hwloc_bitmap_list_snprintf(cpus, sizeof cpus, set);
    if (!accepted)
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
