#include "collectors/readers/profile/jfr_sources.h"

#include <math.h>
#include <stdlib.h>

#define LOCKS "java/util/concurrent/locks/"
#define ASYNC_DEFAULT_CPU_NS 10e6
#define ASYNC_DEFAULT_ALLOCATION_BYTES 524287
/* Of the 1024 that it has room for, a few are garbage even when it has had to turn others away. */
#define ASYNC_MOST_LIVE_OBJECTS 1000
#define LONGEST_KERNEL_TICK_NS 10e6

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
    return (struct profile_amount){1, NAN};
}

/* Lost samples have no period. They get the others' mean when all have been read. */
static struct profile_amount cpu_time(struct jfr_value event, const struct jfr_settings *settings)
{
    return strcmp(event.type->name, JFR_LOST_SAMPLES_EVENT) == 0
               ? (struct profile_amount){.count = number_in(event, "lostSamples")}
               : once_for(event, "samplingPeriod");
}

static bool samples_with(const struct jfr_settings *settings, const char *name)
{
    return strcmp(settings->event, name) == 0 || strcmp(settings->engine, name) == 0;
}

const char *jfr_why_no_cpu_time(const struct jfr_settings *settings)
{
    if (!settings->is_async_chunk)
        return "JFR samples at most five threads a period, whether or not they have a core; "
               "JDK 25's jdk.CPUTimeSample measures it";
    if (samples_with(settings, "itimer") || samples_with(settings, "wall"))
        return "this sampler misses samples when several threads are busy; ctimer does not";
    if (samples_with(settings, "ctimer"))
        return settings->interval && settings->interval < LONGEST_KERNEL_TICK_NS
                   ? "ctimer fires at most once in a kernel tick; an interval of 10 ms is safe"
                   : NULL;
    if (samples_with(settings, "cpu") || samples_with(settings, "cpu-clock"))
        return NULL;
    return "the event that was sampled is not known to be a clock";
}

/* Before version 4, and with nobatch, async-profiler writes wall samples as the JDK's event too.
 * Only they have a thread's state. */
static bool is_wall_sample(struct jfr_value event, const struct jfr_settings *settings)
{
    if (!settings->is_async_chunk || !settings->wall_period_ns)
        return settings->is_async_chunk && strcmp(settings->event, "wall") == 0;
    char *state = jfr_name(jfr_get(event, "state"));
    bool has_state = state && strcmp(state, "STATE_DEFAULT") != 0;
    free(state);
    return has_state;
}

static struct profile_amount on_cpu(struct jfr_value event, const struct jfr_settings *settings)
{
    double period_ns = settings->interval ? settings->interval : ASYNC_DEFAULT_CPU_NS;
    return is_wall_sample(event, settings)
               ? (struct profile_amount){0}
               : (struct profile_amount){1, jfr_why_no_cpu_time(settings) ? NAN : period_ns};
}

static double wall_period_ns(const struct jfr_settings *settings)
{
    return settings->wall_period_ns               ? settings->wall_period_ns
           : strcmp(settings->event, "wall") != 0 ? NAN
           : settings->interval                   ? settings->interval
                                                  : ASYNC_DEFAULT_WALL_NS;
}

static struct profile_amount on_wall(struct jfr_value event, const struct jfr_settings *settings)
{
    return is_wall_sample(event, settings) ? (struct profile_amount){1, wall_period_ns(settings)}
                                           : (struct profile_amount){0};
}

static struct profile_amount batch(struct jfr_value event, const struct jfr_settings *settings)
{
    double samples = number_in(event, "samples");
    return (struct profile_amount){samples, samples * wall_period_ns(settings)};
}

/* An event is recorded each time that their sum passes an interval, and stands for the rest. */
static struct profile_amount one_for_each(double interval, struct profile_amount amount)
{
    return amount.weight > 0 && amount.weight < interval
               ? (struct profile_amount){amount.count * interval / amount.weight, interval}
               : amount;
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
    double interval_ns = settings->is_async_chunk ? settings->lock_interval_ns : 0;
    return is_idle ? (struct profile_amount){0}
                   : one_for_each(interval_ns, once_for(event, "duration"));
}

static double jvmti_interval_bytes(const struct jfr_settings *settings)
{
    double bytes = settings->allocation_interval_bytes;
    return bytes ? bytes : ASYNC_DEFAULT_ALLOCATION_BYTES;
}

/* JVMTI's samples fall on bytes as a Poisson process, so one hits an object with this chance. */
static struct profile_amount by_chance(struct jfr_value event, const struct jfr_settings *settings)
{
    double size = number_in(event, "allocationSize");
    double chance = size > 0 ? -expm1(-size / jvmti_interval_bytes(settings)) : 1;
    return (struct profile_amount){1 / chance, size / chance};
}

/* The allocation that needed a new buffer stands for all that the buffer holds. async-profiler
 * passes JVMTI's samples off as such, with the interval or the object's size as the buffer's. */
static struct profile_amount buffer(struct jfr_value event, const struct jfr_settings *settings)
{
    double size = number_in(event, "allocationSize"), bytes = number_in(event, "tlabSize");
    if (settings->is_async_chunk && bytes == fmax(size, jvmti_interval_bytes(settings)))
        return by_chance(event, settings);
    return one_for_each(settings->is_async_chunk ? settings->allocation_interval_bytes : 0,
                        bytes > 0 && size > 0 ? (struct profile_amount){bytes / size, bytes}
                                              : (struct profile_amount){1, size});
}

static struct profile_amount weighted(struct jfr_value event, const struct jfr_settings *settings)
{
    return (struct profile_amount){NAN, number_in(event, "weight")};
}

/* Datadog's events say how many samples or objects each stands for. */
static double multiple_of(struct jfr_value event)
{
    struct jfr_value weight = jfr_get(event, "weight");
    double multiple = weight.kind == JFR_REAL ? jfr_real(weight) : (double)jfr_integer(weight);
    return multiple > 0 ? multiple : 1;
}

static struct profile_amount several_samples(struct jfr_value event,
                                             const struct jfr_settings *settings)
{
    return (struct profile_amount){multiple_of(event), NAN};
}

static struct profile_amount several_objects(struct jfr_value event,
                                             const struct jfr_settings *settings)
{
    double size = number_in(event, "size");
    return (struct profile_amount){multiple_of(event), size ? multiple_of(event) * size : NAN};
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
    {PROFILE_CPU, "jdk.CPUTimeSample", {"jdk.CPUTimeSample", JFR_LOST_SAMPLES_EVENT}, cpu_time},
    {PROFILE_CPU, EVENT("datadog.ExecutionSample"), several_samples},
    {PROFILE_CPU, EVENT("jdk.ExecutionSample"), on_cpu},
    {PROFILE_WALL, EVENT("profiler.WallClockSample"), batch},
    {PROFILE_WALL, EVENT("datadog.MethodSample"), several_samples},
    {PROFILE_WALL, EVENT("jdk.ExecutionSample"), on_wall},
    {PROFILE_HEAP, EVENT("profiler.LiveObject"), by_chance,
     "async-profiler counts garbage that no collection has met yet, and takes no sample while it "
     "holds 1024",
     ASYNC_MOST_LIVE_OBJECTS},
    {PROFILE_HEAP, EVENT("profiler.LiveObject"), one_sample,
     "bytes are unavailable, because async-profiler ran out of room at 1024 objects; record with a "
     "larger alloc interval"},
    {PROFILE_HEAP, EVENT("datadog.HeapLiveObject"), several_objects},
    {PROFILE_HEAP, EVENT("jdk.OldObjectSample"), one_sample,
     "JFR keeps a few hundred old objects, and does not say how many bytes each stands for"},
    {PROFILE_THREADS, EVENT("jdk.ThreadDump"), NULL},
    {PROFILE_CONTENTION,
     "jdk.JavaMonitorEnter, jdk.ThreadPark",
     {"jdk.JavaMonitorEnter", "jdk.ThreadPark"},
     wait},
    {PROFILE_HEAP_ALLOC,
     "jdk.ObjectAllocationInNewTLAB, jdk.ObjectAllocationOutsideTLAB",
     {"jdk.ObjectAllocationInNewTLAB", "jdk.ObjectAllocationOutsideTLAB"},
     buffer},
    {PROFILE_HEAP_ALLOC, EVENT("datadog.ObjectSample"), several_objects},
    {PROFILE_HEAP_ALLOC, EVENT(JFR_ALLOCATION_SAMPLE_EVENT), weighted},
    {PROFILE_GC, EVENT("jdk.GarbageCollection"), pauses},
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
