/* Nothing can be pinned here, so a plan gives each JVM every CPU, and there is nothing to do. */
#include "plan/placement/machine.h"

bool placement_is_bound(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set)
{
    return hwloc_bitmap_isequal(set, placement->usable);
}

bool placement_bind_process(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set,
                            struct error *err)
{
    return placement_is_bound(placement, pid, set) ||
           error_set(err, "only Linux can pin a process");
}

bool placement_move_thread(const struct placement *placement, pid_t thread,
                           hwloc_const_bitmap_t set)
{
    return false;
}

bool placement_bind_thread(const struct placement *placement, pid_t thread,
                           hwloc_const_bitmap_t set, struct error *err)
{
    return error_set(err, "only Linux can pin a thread");
}
