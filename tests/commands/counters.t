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

export LIBPFM_FORCE_PMU=perf
measure --workload compute --profiler dose:50% --counter PAPI_L2_TCM
check "without a PMU, software events count and are named" first '[.counters[].source] == ["perf_event"]'
check "they cover all threads" follows_cpu_time task-clock
check "a counter that cannot count is unavailable, not 0" first \
    '.readings.PAPI_L2_TCM_per_operation.profiled | keys == ["unavailable"]'

export LD_PRELOAD=$root/build/tests/overhead/libpmu_double.so
PMU_COUNTERS=2 measure --workload compute --profiler dose:50% --counter ipc,branch-misses,PAPI_L2_TCM
check "on a CPU that PAPI does not know, the kernel's events take turns" first \
    '[.pair_records[].baseline.counters[] | [.source] + .events] == [["perf_event_hardware",
    "PAPI_TOT_INS", "PAPI_TOT_CYC"], ["perf_event_hardware", "PAPI_BR_MSP"]]'
check "they cover all threads too" first '.pair_records[0].profiled.readings |
    .PAPI_TOT_INS_per_operation / 1e9 / .cpu_seconds_per_operation | . > 0.8 and . < 1.3'
check "and an event that needs PAPI says so" first \
    '.readings.PAPI_L2_TCM_per_operation.baseline.unavailable | test("does not know this CPU")'

export LIBPFM_FORCE_PMU=amd64_fam19h_zen3
PMU_STUCK=1 run overhead --json --pairs 2 --profiler none -- java -version
check "no instructions at all is no count" first \
    '.readings.PAPI_TOT_INS_per_operation.baseline.unavailable | test("stood still")'
if "$tare" list counters --json | jq -e 'any(.source == "papi")' >/dev/null; then
    measure --workload compute --profiler dose:50%
    check "with a stand-in PMU, PAPI counts and is named" first '[.counters[].source] == ["papi"]'
    check "PAPI is attached to the JVM with all its threads" follows_cpu_time PAPI_TOT_INS
    check "instructions per cycle come from the same launch" first \
        '.readings.instructions_per_cycle.profiled.estimate - 1 | fabs < 0.1'
    PMU_COUNTERS=2 run overhead --json --workload compute --profiler none --pairs 4 --warmup 50ms \
        --window 100ms --counter ipc,branch-misses,page-faults,PAPI_BR_INS
    check "events that do not fit together take turns" first '[.pair_records[].baseline.counters |
        map(.events) | add | map(.[:10])] == ([["PAPI_TOT_I", "PAPI_TOT_C", "page-fault"],
        ["PAPI_BR_MS", "PAPI_BR_IN", "page-fault"]] | . + .)'
    check "and each has its interval" first '.readings | [.PAPI_TOT_INS_per_operation,
        .PAPI_BR_MSP_per_operation] | all(.difference.low != null)'
else
    skip "PAPI" "libpfm cannot play a Zen 3 on this CPU"
fi
unset LD_PRELOAD LIBPFM_FORCE_PMU

if is_available PAPI_TOT_INS && command -v perf >/dev/null; then
    program=(java -Xint -XX:+UseSerialGC -cp "$root/build/share/workloads.jar" tare.Empty)
    run overhead --json --pairs 2 --profiler none -- "${program[@]}"
    counted=$(perf stat -x , -e instructions:u sh "$(jq -r \
        '.comparisons[0].pair_records[0].baseline.folder' out)/command.txt" 2>&1 |
        awk -F , '/instructions/ { sum += $1 } END { print sum }')
    check "PAPI counts the instructions that perf stat counts" first \
        ".readings.PAPI_TOT_INS_per_operation.baseline.estimate / $counted - 1 | fabs < 0.1"
else
    skip "PAPI against perf stat" "that needs a PMU and perf"
fi

done_testing
