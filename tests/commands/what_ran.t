#!/usr/bin/env bash
# A label says what ran, and a reading only what was seen.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

run overhead --json --pairs 2 --heap 256m --profiler none -- java -Xmx1g -jar "$puppet"
check "a command's heap against --heap" exits 2 "-Xmx1g; keep one"
echo '-Xmx1g # of old' >options
run overhead --json --pairs 2 --heap 256m --profiler none -- java @options -jar "$puppet"
check "also from a file of options" exits 2 "-Xmx1g; keep one"
run overhead --json --pairs 2 --flags -Dx=true -- java -Dx=false -jar "$puppet"
check "a property that the command would override" exits 2 "-Dx=true would have no effect" -Dx=false
run overhead --json --pairs 2 --flags -XX:-TieredCompilation -- java -XX:+TieredCompilation -jar "$puppet"
check "a switch likewise" exits 2 "-XX:-TieredCompilation would have no effect"
measure --workload compute --flags '-cp B.jar'
check "a class path that tare's would override" exits 2 B.jar --class-path
measure --workload compute --gc g1 --flags -XX:+UseSerialGC
check "one side's GC against --gc" exits 2 "selects serial"

run overhead --json --pairs 2 --heap 64m --jvm-flags '-Xms16m -Dx=1' --flags '-XX:+UseSerialGC -Dx=2' -- java -jar "$puppet"
check "sides with different GCs are labelled so" first '(.gc | endswith(" vs serial")) and
    .pair_records[0].profiled.gc == "serial"'
check "--heap holds beside -Xms, as each JVM says" first \
    'all(.pair_records[] | .baseline, .profiled; .heap_bytes == 64 * 1024 * 1024)'
cat >hidden.lua <<LUA
require "tare".overhead { command = { "java", "-jar", "$puppet" }, heap = "64m",
  profiler = { environment = { _JAVA_OPTIONS = "-Xmx256m" } } }
LUA
run run hidden.lua --pairs 2
check "a heap that only the JVM knows of" exits 3 "it ran with a heap of 256"

mkdir -p j9/bin
cat >j9/bin/java <<'SH'
#!/bin/sh
echo 'openjdk version "17.0.9"
Eclipse OpenJ9 VM 17.0.9.0 (build openj9-0.41.0)' >&2
SH
chmod +x j9/bin/java
measure --workload compute --profiler none --jdk ./j9
check "a JVM that is not HotSpot is refused by name" exits 2 "not HotSpot" OpenJ9

echo 'class Collects { public static void main(String[] args) { System.gc(); } }' >Collects.java
javac Collects.java
run overhead --json --pairs 2 --flags -Xlog:disable -- java -cp . Collects
check "-Xlog:disable does not hide collections" first 'all(.pair_records[].profiled.readings; .gc_count > 0)'
echo -Xlog:disable >quiet
run overhead --json --pairs 2 --flags @quiet -- java -cp . Collects
check "and where it does, they are unavailable" first '.readings.gc_count.profiled | has("unavailable")'

# async OPTIONS
async() {
    echo "require 'tare'.overhead { workload = 'compute', heap = '16m',
        profiler = { 'async:itimer', options = '$1' } }" >async.lua
    run run async.lua --pairs 2 --warmup 200ms --window 2400ms --out "$1"
}

async timeout=2
check "a recording that ends inside the window is no proof" exits 3 "no proof"
async loop=1s
# What is left of it may also lie wholly after the window.
check "a rate is of the part of the window that a rotated recording holds" json '.comparisons[0] |
    (.failure.reason // "" | contains("no proof")) or (.pairs == 2 and all(.pair_records[].profiled;
    .readings.samples_per_second * .window_seconds > 1.2 * .evidence["jdk.ExecutionSample"]))' \
    loop=1s/result.json

done_testing
