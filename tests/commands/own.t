#!/usr/bin/env bash
# Users' own workloads: a class, a JMH jar, printed iterations, and a server with its load.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

own=$root/tests/own
mkdir tmp 'my classes'
export TMPDIR=$scratch/tmp
javac -d 'my classes' "$own"/{Printer,Server,Sorting}.java

measure --workload "$own/Sorting.java" --profiler dose:5% --heap 32m
check "a .java file is measured in steady state" first '.workload == "Sorting.java" and
    .scope == "steady" and .operation == "call" and .evidence.samples > 0'
measure --workload Sorting --class-path 'my classes' --set threads=2 --profiler none --heap 32m
check "so is a class on a class path" first '.verdict != "invalid" and .parameters.threads == "2"'

if ! jdk_home 17 >/dev/null; then
    skip "G1's false plateau is not taken for a steady state" "JDK 17 is not installed"
elif runs_slow "G1's false plateau is not taken for a steady state"; then
    run overhead --json --workload "$root/tests/benchmarks/Overwrites.java" --jdk 17 --profiler none \
        --pairs 2 --warmup 2s --window 200ms
    check "G1's false plateau is not taken for a steady state" first 'any(.warnings[]; test("not settle"))'
fi

printf '\xef\xbb\xbf%s\r\n' 'package a.b; class Helper {} public class Slow implements Runnable {
    int calls; public void run() { org.h2.util.StringUtils.toUpperEnglish("é");
    try { Thread.sleep(Long.getLong("ms", 100)); } catch (InterruptedException e) {} } }' >slow.java
cat >s.lua <<'LUA'
require "tare".overhead {
  workload = { "slow.java", maven = "com.h2database:h2:2.2.224" }, flags = "-Dms=110", heap = "32m",
}
LUA
run run s.lua "${briefly[@]}" --out slow
check "Lua, Maven, a package, a BOM and another file name all work" exits 0 "ok 1"
check "calls that the window cuts count in part" json \
    'any(.comparisons[0].pair_records[].profiled.operations; . != floor)' slow/result.json

# refuses NAME MESSAGE SOURCE
refuses() {
    echo "$3" >Bad.java
    measure --workload Bad.java --out refused
    check "$1" refused_with "$2"
}

refused_with() {
    exits 2 "$1" && [[ ! -e refused ]]
}

refuses "a syntax error gives its line" "Bad.java:1: error" 'class Bad {'
refuses "a class that is no task" "must implement Runnable or Callable" 'class Bad {}'
refuses "a constructor with arguments" "takes nothing" \
    'class Bad implements Runnable { Bad(int i) {} public void run() {} }'
echo 'class Bad implements Runnable { public void run() { throw new Error("it broke"); } }' >Bad.java
measure --workload Bad.java --profiler none --heap 32m
check "what a task throws makes it invalid" exits 3 "it broke"
measure --workload Absent --class-path .
check "a class that is absent" exits 2 "not on the class path"
measure --workload Sorting --maven 'a:b:1</version>'
check "coordinates stay text" exits 2 "GROUP:NAME:VERSION"
measure --workload "$puppet"
check "a jar without JMH" exits 2 "does not hold JMH"

benchmarks=$root/build/jmh/benchmarks.jar
measure --workload "$benchmarks" --benchmark fold --profiler none
check "a JMH benchmark runs with each of its parameters and its flags" json \
    '[.comparisons[] | [.workload, .parameters.length, .verdict != "invalid"]] ==
    [["Hashing.fold", "10", true], ["Hashing.fold", "1000", true]]'
check "and with JMH's hints for the compiler" first \
    'any(.flags.baseline.asked_for[]; startswith("-XX:CompileCommandFile="))'
measure --workload "$benchmarks" --benchmark afterPause --set length=7 --profiler none
check "--set reaches the benchmark" grep -q 'length is 7' \
    "$(jq -r '.comparisons[0].pair_records[0].baseline.folder' out)/output.txt"
check "its time is JMH's, which leaves out a fixture" first 'all(.pair_records[].baseline.readings;
    .seconds_per_operation * .operations_per_second < 0.5)'
measure --workload "$benchmarks" --benchmark nothing
check "a benchmark that is absent" exits 2 'no benchmark in'
measure --workload "$benchmarks" --set lenght=1
check "a misspelt parameter" exits 2 'did you mean "length"?'
check "no temporary file is left" rmdir tmp
unset TMPDIR

# printer COUNT FORMAT OPTION…: the profiled side prints times that are a tenth longer.
printer() {
    measure "${@:3}" --flags -Dtook=1100 -- java -cp 'my classes' Printer "$1" "$2"
}
tenth='(.overhead.estimate - 0.1 | fabs) < 1e-9 and .scope == "steady"'

printer 9999 '===== DaCapo 23.11-chopin h2 completed warmup %d in %.0f msec =====' --iterations DaCapo
check "DaCapo's lines give the overhead" first "$tenth and
    .readings.seconds_per_operation.baseline.estimate == 1"
printer 4 '====== dotty (scala) [default], iteration %d completed (%.3f ms) ======' \
    --iterations renaissance
check "so do Renaissance's, from the later half of a short run" first "$tenth and
    any(.warnings[]; contains(\"later 2 iterations\"))"
printer 4 '%d;%.0f' --iterations ';(\d+)' --iteration-unit us --precision 0.01%
check "a pattern, with a unit and a warning of coarse times" first "$tenth and
    .readings.seconds_per_operation.baseline.estimate == 0.001 and
    any(.warnings[]; contains(\"last printed digit\"))"
printer 4 '%d;%.0f' --iterations ';(\d+)'
check "a time without a unit" exits 3 "--iteration-unit"
printer 4 '%d;%.0f' --iterations dacapo
check "a pattern that never matches" exits 3 "no line that matches"
printer 4 '%d;%.0f' --iterations 'took (\d+'
check "a pattern that is none" exits 2 "not a regular expression"

url='http://127.0.0.1:{port}/'
# server OPTION…
server() {
    measure --profiler none "$@" -- java -Dlate=300 -cp 'my classes' Server '{port}'
}

server --load "curl -sSf --noproxy * $url" --ready "$url"
check "a server's load waits for its readiness check" first '.verdict != "invalid" and
    .metric == "cpu" and any(.warnings[]; contains("--requests"))'
if command -v ab >/dev/null; then
    server --load "ab -q -n 25 $url"
    check "ab's requests are counted" first '.operation == "request" and .verdict != "invalid"'
else
    skip "ab's requests are counted" "ab is not installed"
fi
server --load "sh -c 'echo no route; exit 7' {port}"
check "a load that fails" exits 3 "its load ended with code 7: no route"
server --load "echo 25 done {port}" --requests '(\d+) sent'
check "a count that is absent" exits 3 "cannot count the requests"
server --load "echo {port}" --ready false --timeout 1s
check "a server that is never ready" exits 3 "did not pass its readiness check"
server --load "echo {port} | cat"
check "a load has no shell" exits 2 "without a shell"

done_testing
