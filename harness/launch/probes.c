#include "launch/probes.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "collectors/live/jcmd_answers.h"
#include "collectors/live/perfdata.h"
#include "launch/attach.h"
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

static void probe_native(struct probe *probe)
{
    static const char *const categories[][2] = {
        {"jvm_class_bytes", "Class"},
        {"jvm_metaspace_bytes", "Metaspace"},
        {"jvm_thread_bytes", "Thread"},
        {"jvm_code_bytes", "Code"},
        {"jvm_gc_bytes", "GC"},
        {"jvm_compiler_bytes", "Compiler"},
        {"jvm_symbol_bytes", "Symbol"},
        {"jvm_tracing_bytes", "Tracing"},
        {"jvm_internal_bytes", "Internal"},
        {"jvm_other_bytes", "Other"},
    };
    char *summary = ask(probe, "VM.native_memory summary scale=KB");
    set(probe, "jvm_native_bytes",
        jcmd_committed_bytes(summary, NULL) - jcmd_committed_bytes(summary, "Java Heap"));
    for (size_t i = 0; i < COUNT_OF(categories); i++)
        set(probe, categories[i][0], jcmd_committed_bytes(summary, categories[i][1]));
    free(summary);
}

void probes_run(struct launch *launch)
{
    const struct words *names = &launch->order.plan->probes;
    if (!names->count)
        return;
    struct probe probe = {launch};
    struct perfdata counters = perfdata_of(launch->jvm.process.pid);
    if (*perfdata_text(&counters, "sun.rt.jvmCapabilities") == '0')
        error_set(&probe.why_not, "the JVM's flags disable attaching");
    if (launch->order.trades)
        error_set(&probe.why_not, "both JVMs have had the profiler; --trade off measures it");
    perfdata_release(&counters);
    /* The memory probe's collection would change what this one sees. */
    if (words_contain(names, reading_need_names[NEEDS_NATIVE_PROBE]))
        probe_native(&probe);
    if (words_contain(names, reading_need_names[NEEDS_MEMORY_PROBE]))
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
