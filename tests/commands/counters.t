#!/usr/bin/env bash
# Counters, against the process's own CPU clock.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

# follows_cpu_time COUNTER: it counts nanoseconds of the whole JVM, dose thread and all.
follows_cpu_time() {
    first "all(.pair_records[].profiled.readings;
        .[\"$1_per_operation\"] / 1e9 / .cpu_seconds_per_operation | . > 0.8 and . < 1.3)"
}

is_available() {
    "$tare" list counters --json | jq -e "any(.name == \"$1\" and .available)" >/dev/null
}

if ! is_available task-clock; then
    skip "counters" "this kernel does not let tare open perf events"
    done_testing
    exit
fi

LIBPFM_FORCE_PMU=perf measure --workload compute --profiler dose:50% --counter PAPI_L2_TCM
check "without a PMU, software events count and are named" first '[.counters[].source] == ["perf_event"]'
check "they cover all threads" follows_cpu_time task-clock
check "a counter that cannot count is unavailable, not 0" first \
    '.readings.PAPI_L2_TCM_per_operation.profiled | keys == ["unavailable"]'

export LD_PRELOAD=$root/build/tests/overhead/libpmu_double.so LIBPFM_FORCE_PMU=amd64_fam19h_zen3
if is_available PAPI_TOT_INS; then
    measure --workload compute --profiler dose:50%
    check "with a stand-in PMU, PAPI counts and is named" first '[.counters[].source] == ["papi"]'
    check "PAPI is attached to the JVM with all its threads" follows_cpu_time PAPI_TOT_INS
else
    skip "PAPI" "libpfm cannot play a Zen 3 on this CPU"
fi

done_testing
