#include "collectors/readers/profile/jfr_sources.h"

#include <math.h>
#include <stdlib.h>

#define LOCKS "java/util/concurrent/locks/"

static double number_in(struct jfr_value event, const char *field)
{
    return fmax(0, (double)jfr_integer(jfr_get(event, field)));
}

static struct profile_amount once_for(struct jfr_value event, const char *timespan)
{
    int64_t ns;
    bool is_known = jfr_nanoseconds(jfr_get(event, timespan), &ns) && ns > 0;
    return (struct profile_amount){1, is_known ? (double)ns : 0};
}

static struct profile_amount one_sample(struct jfr_value event, const struct jfr_settings *settings)
{
    return (struct profile_amount){.count = 1};
}

static struct profile_amount cpu_time(struct jfr_value event, const struct jfr_settings *settings)
{
    return once_for(event, "samplingPeriod");
}

static struct profile_amount batch(struct jfr_value event, const struct jfr_settings *settings)
{
    return (struct profile_amount){.count = number_in(event, "samples")};
}

/* A thread also parks when it merely has nothing to do. */
static bool is_lock(struct jfr_value class)
{
    static const char *const locks[] = {LOCKS "Reentrant", LOCKS "StampedLock",
                                        "java/util/concurrent/Semaphore"};
    char *name = jfr_name(jfr_get(class, "name"));
    bool found = false;
    for (char *dot = name; dot && (dot = strchr(dot, '.'));)
        *dot = '/';
    for (size_t i = 0; name && i < COUNT_OF(locks); i++)
        found |= strncmp(name, locks[i], strlen(locks[i])) == 0;
    free(name);
    return found;
}

static struct profile_amount wait(struct jfr_value event, const struct jfr_settings *settings)
{
    bool is_idle =
        jfr_field_by_name(event.type, "parkedClass") && !is_lock(jfr_get(event, "parkedClass"));
    return is_idle ? (struct profile_amount){0} : once_for(event, "duration");
}

/* The allocation that needed a new buffer stands for all that the buffer holds. */
static struct profile_amount buffer(struct jfr_value event, const struct jfr_settings *settings)
{
    double size = number_in(event, "allocationSize"), bytes = number_in(event, "tlabSize");
    return bytes > 0 && size > 0 ? (struct profile_amount){bytes / size, bytes}
                                 : (struct profile_amount){1, size};
}

static struct profile_amount weighted(struct jfr_value event, const struct jfr_settings *settings)
{
    return (struct profile_amount){.weight = number_in(event, "weight")};
}

/* Samples fall on bytes as a Poisson process, so one hits an object with this chance. */
static struct profile_amount live(struct jfr_value event, const struct jfr_settings *settings)
{
    double size = number_in(event, "allocationSize");
    double interval = settings->allocation_interval_bytes;
    double chance = interval > 0 && size > 0 ? -expm1(-size / interval) : 1;
    return (struct profile_amount){1 / chance, size / chance};
}

static struct profile_amount pauses(struct jfr_value event, const struct jfr_settings *settings)
{
    return once_for(event, "sumOfPauses");
}

#define EVENT(name)                                                                                \
    name,                                                                                          \
    {                                                                                              \
        name                                                                                       \
    }

const struct jfr_source jfr_sources[JFR_SOURCE_COUNT] = {
    {PROFILE_CPU, EVENT("jdk.CPUTimeSample"), true, true, cpu_time},
    [JFR_EXECUTION_SAMPLES] = {PROFILE_CPU, EVENT("jdk.ExecutionSample"), true, false, one_sample},
    [JFR_WALL_SAMPLES] = {PROFILE_WALL, EVENT("profiler.WallClockSample"), true, false, batch},
    {PROFILE_HEAP, EVENT("profiler.LiveObject"), true, true, live,
     "async-profiler follows at most 1024 objects, so a larger heap is understated"},
    {PROFILE_HEAP, EVENT("jdk.OldObjectSample"), true, false, one_sample,
     "JFR keeps a few hundred old objects, and does not say how many bytes each stands for"},
    {PROFILE_THREADS, EVENT("jdk.ThreadDump"), true, false, NULL},
    {PROFILE_CONTENTION,
     "jdk.JavaMonitorEnter, jdk.ThreadPark",
     {"jdk.JavaMonitorEnter", "jdk.ThreadPark"},
     true,
     true,
     wait},
    {PROFILE_HEAP_ALLOC,
     "jdk.ObjectAllocationInNewTLAB, jdk.ObjectAllocationOutsideTLAB",
     {"jdk.ObjectAllocationInNewTLAB", "jdk.ObjectAllocationOutsideTLAB"},
     true,
     true,
     buffer},
    {PROFILE_HEAP_ALLOC, EVENT("jdk.ObjectAllocationSample"), false, true, weighted},
    {PROFILE_GC, EVENT("jdk.GarbageCollection"), true, true, pauses},
};

struct jfr_value jfr_source_thread(struct jfr_value event)
{
    bool is_sampled = jfr_field_by_name(event.type, "sampledThread") != NULL;
    return jfr_get(event, is_sampled ? "sampledThread" : "eventThread");
}

struct jfr_value jfr_source_class(struct jfr_value event)
{
    struct jfr_value class = jfr_get(event, "objectClass");
    return class.kind == JFR_NULL ? jfr_get(jfr_get(event, "object"), "type") : class;
}
