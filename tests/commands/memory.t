#!/usr/bin/env bash
# Readings of memory, against an agent that keeps a known amount in a heap that is all resident.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

# shellcheck disable=SC2016 # jq's variables
near='def near($reading; $megabytes; $slack):
    (.readings[$reading].difference.estimate / 1048576 - $megabytes | fabs) < $slack;'

# weigh JDK GC OPTION…
weigh() {
    measure --workload compute --jdk "$1" --gc "$2" --heap 128m --flags "-javaagent:$puppet=keep:60" \
        --budget rss=10m "${@:3}"
    check "rss sees what is kept, on JDK $1 with $2" first "$near"' near("live_heap_bytes"; 60; 2) and
        near("live_rss_bytes"; 60; 25) and .readings.outside_heap_bytes.baseline.estimate < 100 * 1048576 and
        .budgets[0].field == "live_rss_bytes" and .budget != "within"'
}

takes_jdk 8 && weigh 8 parallel
if takes_jdk 25; then
    weigh 25 g1 --probe native
    check "where the peak does not" first "$near"' near("peak_rss_bytes"; 0; 25)'
    check "the JVM accounts for its native memory" first '.readings | map_values(.profiled.estimate) |
        .jvm_native_bytes > .jvm_gc_bytes + .jvm_code_bytes and .jvm_code_bytes > .code_cache_bytes and
        .code_cache_bytes > 0 and .jvm_thread_bytes > 0 and .loaded_classes > 400 and
        .metaspace_bytes > 0'
    runs_slow "ZGC and Shenandoah" && weigh 25 z && weigh 25 shenandoah
fi

run overhead --json --pairs 2 --warmup 200ms --window 1s --workload compute --heap 1g \
    --flags "-javaagent:$puppet=leak" --budget native-other-growth=1m
check "a leak shows as the growth of its kind of native memory" first '.readings |
    map_values(.difference.estimate | numbers / 1048576) |
    .jvm_other_growth_bytes_per_second > 3 and .jvm_other_growth_bytes_per_second < 12 and
    (.jvm_code_growth_bytes_per_second | fabs) < 1'

run overhead --json --pairs 2 --warmup 200ms --window 1s --workload alloc-storm --profiler none --heap 64m \
    --gc serial --set survive=0%
check "the log's allocation agrees with the workload's own count" first '.readings |
    map_values(.baseline.estimate) |
    (.allocated_bytes_per_operation * .operations_per_second / .allocated_bytes_per_second - 1 | fabs) < 0.3'
check "safepoints hold the GC's pauses, and the time to reach them" first '.readings |
    map_values(.baseline.estimate) | .safepoint_seconds > 0.5 * .gc_pause_seconds and
    .time_to_safepoint_seconds > 0 and .time_to_safepoint_seconds < .safepoint_seconds'

done_testing
