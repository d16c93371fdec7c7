#include "schedule/idling.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"

#define LONGEST_SPAN_SECONDS 1
#define SPAN_SHARE_OF_WINDOW 0.25
/* The first lets the last requests' work drain. */
#define SPANS 3

/* Without the JIT's, which is not in the overhead. */
static double cpu_seconds_now(const struct member *member)
{
    struct mark now = launch_mark(member->launch);
    double jit_seconds = launch_thread_times(member->launch, now).jit_seconds * member->arm->cores;
    return mark_cpu_seconds(member->closed, now) - (isnan(jit_seconds) ? 0 : jit_seconds);
}

static bool watch_span(struct group *group, double seconds, double *cores, struct error *err)
{
    for (size_t i = 0; i < group->count; i++)
        cores[i] = -cpu_seconds_now(&group->members[i]);
    int64_t began_ns = launch_clock_ns(), end_ns = began_ns + (int64_t)(seconds * NS_PER_SECOND);
    while (launch_clock_ns() < end_ns)
        if (!group_step(group, "idling", end_ns, err))
            return false;
    seconds = (double)(launch_clock_ns() - began_ns) / NS_PER_SECOND;
    for (size_t i = 0; i < group->count; i++)
        cores[i] = (cores[i] + cpu_seconds_now(&group->members[i])) / seconds;
    return true;
}

static void discount(struct member *member, double idle_cores)
{
    struct mark from = member->opened, *to = &member->closed;
    double own_seconds = mark_seconds(from, *to);
    double held_seconds = (double)(to->held_ns - from.held_ns) / NS_PER_SECOND;
    idle_cores =
        fmin(fmax(0, idle_cores), mark_cpu_seconds(from, *to) / (own_seconds + held_seconds));
    readings_set(&member->record->readings, "idle_utilisation", idle_cores / member->arm->cores);
    double per_own_second = idle_cores * held_seconds / own_seconds;
    for (size_t i = 0; i < member->record->sample_count; i++)
        member->record->samples[i].cpu_seconds -=
            per_own_second * member->record->samples[i].seconds;
    to->cpu_ns -= (int64_t)(per_own_second * own_seconds * NS_PER_SECOND);
    to->steps.cpu_ns -= (int64_t)(per_own_second * NS_PER_SECOND *
                                  (to->steps.timed_seconds - from.steps.timed_seconds));
}

bool idling_discount(struct group *group, struct error *err)
{
    const struct timing *timing = &group->order->method.timing;
    double seconds = fmin(LONGEST_SPAN_SECONDS, SPAN_SHARE_OF_WINDOW * timing->window_seconds);
    size_t count = group->count;
    double *cores = memory_new(SPANS * count, sizeof *cores);
    bool ok = true;
    for (size_t span = 0; ok && span < SPANS; span++)
        ok = watch_span(group, span ? fmax(seconds, timing->period_seconds) : seconds / 2,
                        &cores[span * count], err);
    /* A batch that was put off comes in one span only, so the lesser is without it. */
    for (size_t i = 0; ok && i < count; i++)
        if (!isnan(cores[count + i]))
            discount(&group->members[i], fmin(cores[count + i], cores[2 * count + i]));
    free(cores);
    return ok;
}
