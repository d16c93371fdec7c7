#include "measure/mark.h"

#include <math.h>

#include "base/units.h"

double mark_operations(struct mark from, struct mark to)
{
    if (!to.steps.wall_ns)
        return to.operations - from.operations;
    return (to.steps.operations - from.steps.operations) * (double)(to.wall_ns - from.wall_ns) /
           (double)(to.steps.wall_ns - from.steps.wall_ns);
}

double mark_seconds_per_operation(struct mark from, struct mark to)
{
    if (to.steps.count)
        return (to.steps.timed_seconds - from.steps.timed_seconds) /
               (to.steps.operations - from.steps.operations);
    return (double)(to.wall_ns - from.wall_ns) / NS_PER_SECOND / mark_operations(from, to);
}

double mark_cpu_seconds(struct mark from, struct mark to)
{
    return to.cpu_ns < 0 ? NAN : (double)(to.cpu_ns - from.cpu_ns) / NS_PER_SECOND;
}

double mark_cpu_seconds_per_operation(struct mark from, struct mark to)
{
    if (to.steps.wall_ns && to.cpu_ns >= 0)
        return (double)(to.steps.cpu_ns - from.steps.cpu_ns) / NS_PER_SECOND /
               (to.steps.operations - from.steps.operations);
    return mark_cpu_seconds(from, to) / mark_operations(from, to);
}
