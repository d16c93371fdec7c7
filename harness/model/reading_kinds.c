#include "model/reading_kinds.h"

#include <string.h>

const char *const reading_unit_names[] = {"seconds", "bytes", "count", "share"};
const char *const reading_need_names[] = {"nothing", "window", "load", "memory", "native"};

const struct reading_kind reading_kinds[] = {
    {"latency_p50_seconds", "p50 median", "p50 latency", IN_SECONDS, NEEDS_LOAD},
    {"latency_p99_seconds", "p99", "p99 latency", IN_SECONDS, NEEDS_LOAD},
    {"latency_p999_seconds", "p99.9 p999", "p99.9 latency", IN_SECONDS, NEEDS_LOAD},
    {"latency_max_seconds", "max maximum", "maximum latency", IN_SECONDS, NEEDS_LOAD},
    {"error_share", "errors", "errors", IN_SHARE, NEEDS_LOAD},
    {"requests_per_second", "requests", "requests per second", IN_COUNT, NEEDS_LOAD, true},
    {"load_asked_per_second", "", "  asked of the load", IN_COUNT, NEEDS_LOAD},
    {"load_lateness_p99_seconds", "", "  its own p99 lateness", IN_SECONDS, NEEDS_LOAD},
    {"load_utilisation", "", "  its share of a core", IN_SHARE, NEEDS_LOAD},
    {"seconds_per_operation", "time", "time per operation", IN_SECONDS},
    {"operations_per_second", "throughput", "operations per second", IN_COUNT,
     .less_is_worse = true},
    {"allocated_bytes_per_second", "", "allocated per second", IN_BYTES, NEEDS_WINDOW},
    {"live_bytes", "", "kept alive", IN_BYTES, NEEDS_WINDOW},
    {"stack_frames", "", "frames of recursion", IN_COUNT, NEEDS_WINDOW},
    {"waiting_threads", "", "waiting threads", IN_COUNT, NEEDS_WINDOW},
    {"contended_acquisitions_per_second", "", "contended per second", IN_COUNT, NEEDS_WINDOW},
    {"blocked_share", "blocked", "time blocked", IN_SHARE, NEEDS_WINDOW},
    {"cpu_seconds_per_operation", "cpu", "CPU per operation", IN_SECONDS},
    {"application_cpu_seconds_per_operation", "application-cpu", "  application (inline cost)",
     IN_SECONDS, NEEDS_WINDOW},
    {"gc_cpu_seconds_per_operation", "gc-cpu", "  GC", IN_SECONDS, NEEDS_WINDOW},
    {"jit_cpu_seconds_per_operation", "jit-cpu", "  JIT", IN_SECONDS, NEEDS_WINDOW},
    {"profiler_cpu_seconds_per_operation", "profiler-cpu", "  profiler's threads", IN_SECONDS,
     NEEDS_WINDOW},
    {"other_cpu_seconds_per_operation", "other-cpu", "  other threads", IN_SECONDS, NEEDS_WINDOW},
    {"utilisation", "", "utilisation", IN_SHARE},
    {"idle_utilisation", "idle", "  with no load", IN_SHARE, NEEDS_LOAD},
    {"startup_seconds", "startup", "start-up", IN_SECONDS, NEEDS_WINDOW},
    {"warm_seconds", "warm", "time until warm", IN_SECONDS, NEEDS_LOAD},
    {"exit_seconds", "exit", "exit", IN_SECONDS, NEEDS_WINDOW},
    {"attach_stall_seconds", "attach-stall", "stall on attaching", IN_SECONDS, NEEDS_WINDOW},
    {"live_rss_bytes", "rss memory", "RSS, of the heap only what lives", IN_BYTES,
     NEEDS_MEMORY_PROBE},
    {"live_heap_bytes", "live-heap", "  live heap", IN_BYTES, NEEDS_MEMORY_PROBE},
    {"outside_heap_bytes", "outside-heap", "  outside the heap", IN_BYTES, NEEDS_MEMORY_PROBE},
    {"peak_rss_bytes", "peak-rss rss memory", "peak RSS", IN_BYTES},
    {"rss_growth_bytes_per_second", "rss-growth", "RSS growth per second", IN_BYTES, NEEDS_WINDOW},
    {"allocated_bytes_per_operation", "allocated", "allocated per operation", IN_BYTES,
     NEEDS_WINDOW},
    {"heap_growth_bytes_per_second", "heap-growth", "heap growth per second", IN_BYTES,
     NEEDS_WINDOW},
    {"metaspace_bytes", "metaspace", "metaspace", IN_BYTES, NEEDS_MEMORY_PROBE},
    {"metaspace_growth_bytes_per_second", "metaspace-growth", "metaspace growth per second",
     IN_BYTES, NEEDS_WINDOW},
    {"loaded_classes", "classes", "classes", IN_COUNT, NEEDS_WINDOW},
    {"code_cache_bytes", "code-cache", "code cache", IN_BYTES, NEEDS_MEMORY_PROBE},
    {"threads", "threads", "threads", IN_COUNT, NEEDS_WINDOW},
    {"thread_growth_per_second", "thread-growth", "thread growth per second", IN_COUNT,
     NEEDS_WINDOW},
    {"jvm_native_bytes", "native", "the JVM's native memory", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_class_bytes", "native-class", "  for classes", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_metaspace_bytes", "native-metaspace", "  for metaspace", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_thread_bytes", "native-thread", "  for threads", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_code_bytes", "native-code", "  for code", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_gc_bytes", "native-gc", "  for GC", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_compiler_bytes", "native-compiler", "  for compiler", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_symbol_bytes", "native-symbol", "  for symbols", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_tracing_bytes", "native-tracing", "  for JFR", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_internal_bytes", "native-internal", "  for internal", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_other_bytes", "native-other", "  for direct buffers and other", IN_BYTES,
     NEEDS_NATIVE_PROBE},
    {"jvm_native_growth_bytes_per_second", "native-growth", "growth of the JVM's native memory per second", IN_BYTES,
     NEEDS_NATIVE_PROBE},
    {"jvm_class_growth_bytes_per_second", "native-class-growth", "  for classes", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_metaspace_growth_bytes_per_second", "native-metaspace-growth", "  for metaspace", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_thread_growth_bytes_per_second", "native-thread-growth", "  for threads", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_code_growth_bytes_per_second", "native-code-growth", "  for code", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_gc_growth_bytes_per_second", "native-gc-growth", "  for GC", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_compiler_growth_bytes_per_second", "native-compiler-growth", "  for compiler", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_symbol_growth_bytes_per_second", "native-symbol-growth", "  for symbols", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_tracing_growth_bytes_per_second", "native-tracing-growth", "  for JFR", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_internal_growth_bytes_per_second", "native-internal-growth", "  for internal", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"jvm_other_growth_bytes_per_second", "native-other-growth", "  for direct buffers and other", IN_BYTES, NEEDS_NATIVE_PROBE},
    {"native_allocated_bytes", "", "native memory allocated", IN_BYTES},
    {"native_resident_bytes", "", "  resident", IN_BYTES},
    {"native_retained_bytes", "", "  retained", IN_BYTES},
    {"native_growth_bytes_per_second", "", "  growth per second", IN_BYTES},
    {"instructions_per_cycle", "ipc", "instructions per cycle", IN_COUNT, .less_is_worse = true},
    {"gc_count", "collections", "collections per window", IN_COUNT},
    {"gc_full_count", "full-gcs full-collections full", "full collections per window", IN_COUNT},
    {"gc_pause_seconds", "pauses", "GC pauses per window", IN_SECONDS},
    {"gc_worst_pause_seconds", "worst-pause", "worst pause per window", IN_SECONDS},
    {"gc_stall_seconds", "stalls", "ZGC's stalls per window", IN_SECONDS, NEEDS_NOTHING},
    {"safepoint_seconds", "safepoints", "safepoints per window", IN_SECONDS, NEEDS_WINDOW},
    {"time_to_safepoint_seconds", "time-to-safepoint", "  reaching them", IN_SECONDS, NEEDS_WINDOW},
    {"context_switches_per_second", "context-switches", "context switches per second", IN_COUNT},
    {"samples_per_second", "samples", "samples per second", IN_COUNT, .less_is_worse = true},
    {"samples_due_per_second", "", "samples due per second", IN_COUNT},
    {"recording_bytes", "recording", "recording", IN_BYTES},
    {"recording_bytes_per_second", "", "recorded per second", IN_BYTES},
    {0},
};

const struct reading_kind *reading_kind_named(const char *name)
{
    for (const struct reading_kind *kind = reading_kinds; kind->name; kind++)
        if (strcmp(kind->name, name) == 0)
            return kind;
    return NULL;
}

bool reading_times_pauses(const char *name)
{
    return (strstr(name, "pause") || strstr(name, "stall") || strstr(name, "safepoint")) &&
           (strstr(name, "_seconds") || strstr(name, "_share"));
}
