#include "launch/probes.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/jcmd_answers.h"
#include "collectors/live/perfdata.h"
#include "launch/attach.h"
#include "launch/launch.h"
#include "model/reading_kinds.h"
#include "os/resident.h"

struct probe {
    struct launch *launch;
    struct error why_not; /* once it has a message, nothing more is asked */
};

/* "" once the JVM has failed to answer. */
static char *ask(struct probe *probe, const char *command)
{
    const struct launch *launch = probe->launch;
    char *answer = *probe->why_not.message
                       ? NULL
                       : attach_ask(&launch->jvm, command, launch->order.plan->timeout_seconds,
                                    &probe->why_not);
    return answer ? answer : text_copy("");
}

static void set(const struct probe *probe, const char *name, double value)
{
    if (isnan(value))
        readings_set_unavailable(&probe->launch->probed, name,
                                 *probe->why_not.message ? probe->why_not.message
                                                         : "this JVM or system does not tell");
    else
        readings_set(&probe->launch->probed, name, value);
}

/* How much of a heap is resident depends on its flags and its GC's mood, and not on what it holds.
 * So the heap is counted by what is alive in it. */
static void probe_memory(struct probe *probe)
{
    char *layout = ask(probe, "GC.heap_info");
    uint64_t from, to;
    double outside_bytes = jcmd_heap_range(layout, &from, &to)
                               ? os_resident_bytes_outside(probe->launch->jvm.process.pid, from, to)
                               : NAN;
    char *code = ask(probe, "Compiler.codecache"), *objects = ask(probe, "GC.class_histogram");
    double live_bytes = jcmd_histogram_bytes(objects);
    set(probe, "live_rss_bytes", outside_bytes + live_bytes);
    set(probe, "live_heap_bytes", live_bytes);
    set(probe, "outside_heap_bytes", outside_bytes);
    set(probe, "code_cache_bytes", jcmd_code_cache_bytes(code));
    /* The histogram's collection has brought this counter up to date. */
    struct perfdata counters = perfdata_of(probe->launch->jvm.process.pid);
    double metaspace_bytes = perfdata_number(&counters, "sun.gc.metaspace.used");
    if (metaspace_bytes > 0 && !isnan(live_bytes))
        set(probe, "metaspace_bytes", metaspace_bytes);
    perfdata_release(&counters);
    free(layout);
    free(code);
    free(objects);
}

/* Beside the heap. The first is all of them, and the rest are as the JVM names them. */
static const struct {
    const char *amount, *growth, *category;
} natives[] = {
    {"jvm_native_bytes", "jvm_native_growth_bytes_per_second", NULL},
    {"jvm_class_bytes", "jvm_class_growth_bytes_per_second", "Class"},
    {"jvm_metaspace_bytes", "jvm_metaspace_growth_bytes_per_second", "Metaspace"},
    {"jvm_thread_bytes", "jvm_thread_growth_bytes_per_second", "Thread"},
    {"jvm_code_bytes", "jvm_code_growth_bytes_per_second", "Code"},
    {"jvm_gc_bytes", "jvm_gc_growth_bytes_per_second", "GC"},
    {"jvm_compiler_bytes", "jvm_compiler_growth_bytes_per_second", "Compiler"},
    {"jvm_symbol_bytes", "jvm_symbol_growth_bytes_per_second", "Symbol"},
    {"jvm_tracing_bytes", "jvm_tracing_growth_bytes_per_second", "Tracing"},
    {"jvm_internal_bytes", "jvm_internal_growth_bytes_per_second", "Internal"},
    {"jvm_other_bytes", "jvm_other_growth_bytes_per_second", "Other"},
};

static void probe_native(struct probe *probe)
{
    struct launch *launch = probe->launch;
    char *summary = ask(probe, "VM.native_memory summary scale=KB");
    int64_t now_ns = os_monotonic_ns(), since_ns = launch->natives_probed_ns;
    for (size_t i = 0; i < COUNT_OF(natives); i++) {
        double bytes = jcmd_committed_bytes(summary, natives[i].category) -
                       (natives[i].category ? 0 : jcmd_committed_bytes(summary, "Java Heap"));
        double grown_bytes = bytes - readings_value(&launch->probed, natives[i].amount);
        set(probe, natives[i].amount, bytes);
        if (since_ns)
            set(probe, natives[i].growth,
                grown_bytes * NS_PER_SECOND / (double)(now_ns - since_ns));
    }
    launch->natives_probed_ns = now_ns;
    free(summary);
}

static bool is_wanted(const struct launch *launch, enum reading_need need)
{
    return words_contain(&launch->order.plan->probes, reading_need_names[need]);
}

static struct probe probe_of(struct launch *launch)
{
    struct probe probe = {launch};
    struct perfdata counters = perfdata_of(launch->jvm.process.pid);
    if (*perfdata_text(&counters, "sun.rt.jvmCapabilities") == '0')
        error_set(&probe.why_not, "the JVM's flags disable attaching");
    if (launch->order.trades)
        error_set(&probe.why_not, "both JVMs have had the profiler; --trade off measures it");
    perfdata_release(&counters);
    return probe;
}

void launch_probe_warm(struct launch *launch)
{
    if (!is_wanted(launch, NEEDS_NATIVE_PROBE))
        return;
    struct probe probe = probe_of(launch);
    probe_native(&probe);
}

void probes_run(struct launch *launch)
{
    if (!launch->order.plan->probes.count)
        return;
    struct probe probe = probe_of(launch);
    /* The memory probe's collection would change what this one sees. */
    if (is_wanted(launch, NEEDS_NATIVE_PROBE))
        probe_native(&probe);
    if (is_wanted(launch, NEEDS_MEMORY_PROBE))
        probe_memory(&probe);
}

void probes_add_readings(const struct launch *launch, struct readings *readings)
{
    for (size_t i = 0; i < launch->probed.count; i++) {
        const struct reading *one = &launch->probed.items[i];
        if (one->why_not)
            readings_set_unavailable(readings, one->name, one->why_not);
        else
            readings_set(readings, one->name, one->value);
    }
    const struct arm *arms = launch->order.plan->arms;
    if (!launch->order.trades &&
        (arms[SIDE_BASELINE].profiler.attach.count || arms[SIDE_PROFILED].profiler.attach.count))
        readings_set(readings, "attach_stall_seconds", launch->jvm.attach_stall_seconds);
}
