#!/usr/bin/env bash
# The back end for macOS and the BSDs, built here without the optional libraries.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"
tare=$root/build/posix/tare

check "it reads only its own path in /proc" test "$(grep -aoE '/proc/[a-z%/]+' "$tare")" == /proc/self/exe
run --version
check "--version says what is missing" exits 0 "posix back end" "no PAPI" "no jemalloc" "no Google Benchmark"

measure --workload alloc-storm --profiler jfr --counter ipc
check "JFR's pairs are sequential, with evidence and a warning" first '.schedule == "sequential" and
    .evidence.samples > 0 and .overhead.low != null and any(.warnings[]; test("cannot pin"))'
check "a JVM's CPU time is read while it runs" first \
    'all(.pair_records[].baseline.readings.utilisation; . > 0 and . < 1.5)'
check "what it cannot see is unavailable, and not 0" first '.readings |
    all(.gc_cpu_seconds_per_operation, .threads, .PAPI_TOT_INS_per_operation;
        .baseline.unavailable | test("this system|only Linux"))'
briefly=(--pairs 2 --warmup 50ms --window 100ms)
measure --workload compute --set rate=100 --profiler none
check "a paced workload is judged on it" first '.metric == "cpu" and .overhead.low != null'
measure --workload "$root/tests/own/Sorting.java" --profiler none
check "a class of the user's takes turns" first '.schedule == "turns" and .overhead.low != null'
run overhead --json --pairs 2 --profiler none -- java -version
check "a command is timed to its exit" first '.scope == "process" and .pairs == 2'
run cause system.gc
check "a cause is reproduced" exits 0 reproduced

measure --schedule duet
check "a duet is refused" exits 2 "only Linux can pin"
measure --allocator jemalloc
check "jemalloc is named" exits 2 "jemalloc is not installed"
measure --profiler tare:cpu
check "so is a missing agent" exits 2 "libtare.so is missing"
run overhead --profiler none --timeout 1s -- java -Dact=sleep:600000 -jar "$puppet"
check "a JVM that hangs is ended" exits 3 "did not exit within"

done_testing
