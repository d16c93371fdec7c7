#!/usr/bin/env bash
# JVMs that fail, and a tare that is interrupted or killed.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

cat >faults.lua <<LUA
local tare = require "tare"
tare.overhead {
  workload = "compute", timeout = "4s",
  profilers = {
    { name = "rejected", flags = "-XX:+NoSuchFlag" },
    { name = "dies", flags = { "-javaagent:$puppet=die" } },
    { name = "hangs", flags = { "-javaagent:$puppet=sleep:600000" } },
    "none",
  },
}
LUA
run run faults.lua "${briefly[@]}" --out faults
check "a failed JVM gives its command line and last output" exits 3 "command: " \
    "Unrecognized VM option 'NoSuchFlag'" "exited with code 42" "last words" \
    "did not start within 4.00 s" "going to sleep"
check "the rest of the matrix goes on" json '[.comparisons[] | .verdict == "invalid"] ==
    [true, true, true, false]' faults/result.json

measure --set live=1g --set survive=100% --heap 16m --profiler none
check "a workload that runs out of memory says so" exits 3 OutOfMemoryError

# start FOLDER ARGUMENT…: a long run in the background. Job control lets it receive SIGINT.
start() {
    set -m
    "$tare" overhead --out "$scratch/$1" "${@:2}" >out 2>err &
    tare_pid=$!
    set +m
}

nothing_runs_in() {
    ! pgrep -f "$scratch/$1"
}

# Prints the one CPU that all of this side's threads may use, or fails in the middle of a swap.
cpu_of() {
    local pid cpus
    pid=$(pgrep -f "java .*$scratch/pinned/.*-$1/") || return 1
    cpus=$(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/"$pid"/task/*/status | sort -u)
    [[ $cpus =~ ^[0-9]+$ ]] && echo "$cpus"
}

sides_are_apart() {
    local baseline profiled
    baseline=$(cpu_of baseline) && profiled=$(cpu_of profiled) && ((baseline != profiled)) &&
        echo "$baseline" >>seen && (($(sort -u seen | wc -l) == 2))
}

if (($(nproc) > 1)); then
    start pinned --workload compute --profiler none --warmup 10m
    check "the kernel shows each side on a core of its own, and the two trading" await sides_are_apart
    kill -INT $tare_pid
    wait $tare_pid
else
    skip "pinning" "a duet needs two cores"
fi

start interrupted --workload compute --profiler none --pairs 1000 --warmup 100ms --window 100ms
check "the result is saved after every pair" await json '.comparisons[0].pairs >= 3 and
    .state == "running"' interrupted/result.json
kill -INT $tare_pid
wait $tare_pid
status=$?
check "Ctrl-C prints what is known" exits 3 "95% interval" "(interrupted)"
check "Ctrl-C keeps the pairs" json '.state == "interrupted" and .comparisons[0].pairs >= 3' \
    interrupted/result.json
check "Ctrl-C leaves no JVM" nothing_runs_in interrupted

start killed --profiler none -- java "-Dact=spawn:$scratch/killed/grandchild" -jar "$puppet"
check "the user's command starts a process of its own" await pgrep -f "^sh .*$scratch/killed"
{ kill -KILL $tare_pid && wait $tare_pid; } 2>/dev/null
check "after SIGKILL, neither it nor the JVM is left" await nothing_runs_in killed
check "after SIGKILL, the result is whole" json '.state == "running"' killed/result.json

HWLOC_SYNTHETIC="core:4 pu:1" measure --workload compute
check "a topology on which pinning does nothing is refused" exits 3 HWLOC_SYNTHETIC

done_testing
