#include "model/mark.h"

#include <math.h>

#include "base/memory.h"
#include "base/units.h"

#define NO_CPU_CLOCK "this system has no CPU clock for a JVM that runs"

void warmup_history_add(struct warmup_history *history, struct warmup_sample sample)
{
    history->items = memory_grow(history->items, history->count, sizeof sample);
    history->items[history->count++] = sample;
}

double mark_seconds(struct mark from, struct mark to)
{
    return (double)(to.wall_ns - from.wall_ns - (to.held_ns - from.held_ns)) / NS_PER_SECOND;
}

double mark_operations(struct mark from, struct mark to)
{
    if (!to.steps.wall_ns)
        return to.operations - from.operations;
    return (to.steps.operations - from.steps.operations) * (double)(to.wall_ns - from.wall_ns) /
           (double)(to.steps.wall_ns - from.steps.wall_ns);
}

double mark_cpu_seconds(struct mark from, struct mark to)
{
    return to.cpu_ns < 0 ? NAN : (double)(to.cpu_ns - from.cpu_ns) / NS_PER_SECOND;
}

struct sample mark_sample(struct mark from, struct mark to)
{
    struct sample sample = {mark_seconds(from, to), to.operations - from.operations,
                            mark_cpu_seconds(from, to)};
    if (!to.steps.count)
        return sample;
    double operations = to.steps.operations - from.steps.operations;
    /* A program that ran to its exit was not watched, and has only its whole life's CPU time. */
    double cpu_seconds = to.steps.wall_ns && to.cpu_ns >= 0
                             ? (double)(to.steps.cpu_ns - from.steps.cpu_ns) / NS_PER_SECOND
                             : sample.cpu_seconds * operations / sample.operations;
    return (struct sample){to.steps.timed_seconds - from.steps.timed_seconds, operations,
                           cpu_seconds};
}

double mark_seconds_per_operation(struct mark from, struct mark to)
{
    struct sample sample = mark_sample(from, to);
    return sample.seconds / sample.operations;
}

void mark_add_readings(struct mark from, struct mark to, int cores, struct readings *readings)
{
    struct sample sample = mark_sample(from, to);
    double seconds = mark_seconds(from, to);
    readings_set(readings, "seconds_per_operation", sample.seconds / sample.operations);
    readings_set(readings, "operations_per_second", mark_operations(from, to) / seconds);
    readings_set(readings, "cpu_seconds_per_operation", sample.cpu_seconds / sample.operations);
    readings_set(readings, "utilisation", mark_cpu_seconds(from, to) / seconds / cores);
    if (to.cpu_ns < 0) {
        readings_set_unavailable(readings, "cpu_seconds_per_operation", NO_CPU_CLOCK);
        readings_set_unavailable(readings, "utilisation", NO_CPU_CLOCK);
    }
}
