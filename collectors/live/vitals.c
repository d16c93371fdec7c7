/* What a JVM's counters and the system say of it at both ends of the window, at no cost to it. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/collector.h"
#include "collectors/live/perfdata.h"
#include "os/os.h"
#include "os/resident.h"

#define NO_COUNTERS "the JVM's flags hide the counters that jstat reads"

struct vitals {
    double at_seconds, resident_bytes, threads;
    double classes, metaspace_bytes, safepoint_seconds, reaching_seconds;
};

struct state {
    const pid_t *pid; /* NULL if it will have exited by the window's end */
    struct vitals opened, closed;
};

static struct vitals take_vitals(pid_t pid)
{
    struct perfdata counters = perfdata_of(pid);
    double metaspace_bytes = perfdata_number(&counters, "sun.gc.metaspace.used");
    size_t threads = os_thread_count(pid);
    struct vitals vitals = {
        .at_seconds = (double)os_monotonic_ns() / NS_PER_SECOND,
        .resident_bytes = os_resident_bytes(pid),
        .threads = threads ? (double)threads : NAN,
        .classes = perfdata_number(&counters, "java.cls.loadedClasses") +
                   perfdata_number(&counters, "java.cls.sharedLoadedClasses") -
                   perfdata_number(&counters, "java.cls.unloadedClasses"),
        /* Only a collection updates it. */
        .metaspace_bytes = metaspace_bytes > 0 ? metaspace_bytes : NAN,
        .safepoint_seconds = perfdata_seconds(&counters, "sun.rt.safepointTime"),
        .reaching_seconds = perfdata_seconds(&counters, "sun.rt.safepointSyncTime"),
    };
    perfdata_release(&counters);
    return vitals;
}

static void *attach(const struct subject *subject)
{
    struct state *state = memory_new(1, sizeof *state);
    state->pid = subject->whole_process ? NULL : subject->jvm_pid;
    return state;
}

static void open_window(void *opaque)
{
    struct state *state = opaque;
    if (state->pid)
        state->opened = take_vitals(*state->pid);
}

static void close_window(void *opaque)
{
    struct state *state = opaque;
    if (state->pid)
        state->closed = take_vitals(*state->pid);
}

static void set(struct launch_record *record, const char *name, double value, const char *why_not)
{
    if (isnan(value))
        readings_set_unavailable(&record->readings, name, why_not);
    else
        readings_set(&record->readings, name, value);
}

static void finish(void *opaque, const struct subject *subject, struct launch_record *record)
{
    const struct state *state = opaque;
    if (!state->pid)
        return;
    struct vitals from = state->opened, to = state->closed;
    double seconds = to.at_seconds - from.at_seconds;
    const char *unseen = "this system does not show it",
               *uncollected =
                   isnan(to.classes) ? NO_COUNTERS : "no collection came before the window";
    set(record, "safepoint_seconds", to.safepoint_seconds - from.safepoint_seconds, NO_COUNTERS);
    set(record, "time_to_safepoint_seconds", to.reaching_seconds - from.reaching_seconds,
        NO_COUNTERS);
    set(record, "loaded_classes", to.classes, NO_COUNTERS);
    set(record, "metaspace_bytes", to.metaspace_bytes, uncollected);
    set(record, "metaspace_growth_bytes_per_second",
        (to.metaspace_bytes - from.metaspace_bytes) / seconds, uncollected);
    set(record, "rss_growth_bytes_per_second", (to.resident_bytes - from.resident_bytes) / seconds,
        unseen);
    set(record, "threads", to.threads, unseen);
    set(record, "thread_growth_per_second", (to.threads - from.threads) / seconds, unseen);
}

const struct collector vitals_collector = {attach, open_window, close_window, finish, free};
