#!/usr/bin/env bash
# Failed requests, failed iterations and a profiler that has stopped never pass for work.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

javac -d . "$root"/tests/own/{Printer,Server,Saboteur}.java
jar cfm agent.jar <(echo 'Premain-Class: Saboteur') Saboteur.class
url='http://127.0.0.1:{port}/'

# server LOAD OPTION…
server() {
    measure --load "$1" "${@:2}" -- java -cp . Server '{port}'
}

if command -v ab >/dev/null; then
    server "ab -q -n 25 $url" --flags -Dstatus=503 --budget 10% --strict
    check "ab's errors on one side are not a saving" exits 3 "the profiled JVM" "25 of its load's requests"
    server "ab -q -n 25 $url" --profiler none
    check "the load's output is kept" grep -q 'Complete requests' \
        "$(jq -r '.comparisons[0].pair_records[0].baseline.folder' out)/load.txt"
else
    skip "ab's errors" "ab is not installed"
fi
if command -v wrk >/dev/null; then
    server "wrk -t1 -c1 -d1s $url" --jvm-flags -Dstatus=503 --profiler none
    check "nor are wrk's" exits 3 "a status of 400 or more"
    echo 'function done() print("my own script ran") end' >"it's.lua"
    server "wrk -t1 -c1 -d1s -s \"it's.lua\" $url" --jvm-flags -Dstatus=302 --profiler none
    check "a redirect is no success" exits 3 "were redirected"
    check "and wrk still runs the user's script" grep -q 'my own script ran' \
        "$(jq -r '.comparisons[0].failure.folder' out)/load.txt"
else
    skip "wrk's errors and redirects" "wrk is not installed"
fi

run overhead --json --pairs 2 --flags -javaagent:agent.jar=exit --budget 10% -- java -cp . Printer 1 '%d %f'
check "an agent that exits before main" exits 3 "exited before the program began"

measure --workload compute --heap 16m --flags '-javaagent:agent.jar={dir}/x' --evidence '{plain_dir}/x'
check "evidence from before the window is none, and {plain_dir} is filled" exits 3 \
    "-profiled/x stopped before the timed window"
cat >lines.lua <<'LUA'
require "tare".overhead { workload = "compute", heap = "16m", profiler = {
  flags = "-javaagent:agent.jar={dir}/x", evidence = { file = "{dir}/x", lines = "sample" } } }
LUA
run run lines.lua "${briefly[@]}"
check "nor are lines from then" exits 3 "stopped before the timed window"

if [[ -e $root/build/share/libjemalloc.so.2 ]]; then
    run overhead --json --workload compute --heap 16m --profiler jemalloc --pairs 2 --warmup 100ms --window 20ms
    check "jemalloc has evidence however short the window" first '.verdict != "invalid"'
else
    skip "jemalloc's evidence" "jemalloc is not installed"
fi

# suite NAME FORMAT
suite() {
    measure --profiler none --iterations "$1" -- java -cp . Printer 9999 "$2"
}

suite dacapo '===== DaCapo 23 h2 completed warmup %d in %.0f msec =====%n===== DaCapo 23 h2 FAILED warmup ====='
check "a failed iteration" exits 3 "an iteration failed" "FAILED"
suite dacapo '===== DaCapo 23 b%d PASSED in %.0f msec ====='
check "DaCapo's benchmarks are not pooled" exits 3 "both b0 and b1"
suite renaissance '====== b%d (scala), iteration 0 completed (%.1f ms) ======'
check "nor are Renaissance's" exits 3 "cannot be pooled"

measure --workload "$root/build/jmh/benchmarks.jar" --benchmark Lopsided --profiler none
check "a JMH group's time follows its throughput, not its slowest thread" first \
    'all(.pair_records[].baseline.readings; .seconds_per_operation * .operations_per_second < 100)'
check "and its threads are the application's" first 'all(.pair_records[].baseline.readings;
    .application_cpu_seconds_per_operation > .other_cpu_seconds_per_operation)'

echo 'class Reads implements java.util.concurrent.Callable<Integer> {
    public Integer call() throws Exception { return System.in.read(); } }' >Reads.java
measure --workload Reads.java --profiler none --heap 16m --timeout 20s
check "a workload may read System.in" first '.verdict != "invalid"'

done_testing
