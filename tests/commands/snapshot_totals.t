#!/usr/bin/env bash
# A snapshot's total is what the program really did, or else unavailable.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"
javac -source 8 -target 8 -nowarn -d . "$root/tests/snapshot/Totals.java" 2>/dev/null

# async OPTIONS WORK…: records r.jfr, and sets $truth to what the program says that it did.
async() {
    truth=$(java -Xmx1g "-agentpath:$root/build/share/libasyncProfiler.so=start,jfr,$1,file=r.jfr" \
        Totals "${@:2}" | tail -n 1)
}

# near TYPE: the bytes in the program's own methods are within a fifth of $truth.
near() {
    run snapshot r.jfr --type "$1" --json
    json "[.rows[] | select(any(.frames[]; test(\"^Totals.(keep|allocate)\"))).value] | add |
        . / $truth - 1 | fabs < 0.2"
}

has_no_time() {
    run snapshot r.jfr --type cpu --json
    json ".total > 0 and .also == null and any(.warnings[]; test(\"CPU time is unavailable.*$1\"))"
}

java -XX:StartFlightRecording=settings=profile,filename=r.jfr Totals burn 32 20 >/dev/null
check "JFR's samples of 32 busy threads are not taken for their CPU time" has_no_time "five threads"

async alloc=512k allocate 2000 524288
check "objects as large as async-profiler's interval have all their bytes" near heap_alloc
async alloc,live keep 100000 2032
check "live objects are scaled up by its default interval too" near heap
async alloc=16k,live keep 100000 2032
run snapshot r.jfr --type heap --json
check "a heap too large for its table has no bytes" json '.unit == "samples" and .total > 1000'

async event=ctimer,wall=5ms,nobatch burn 2 150
run inspect r.jfr --event ExecutionSample --stack-depth 1
samples=$(grep -c STATE_DEFAULT out)
run snapshot r.jfr --type cpu --json
check "CPU samples weigh the default interval, and wall samples are not among them" json \
    ".total == $samples and ([.rows[].nanoseconds] | add) == $samples * 1e7"
async event=ctimer,interval=100us burn 1 100
check "an interval under the kernel's tick does not" has_no_time "kernel tick"
async event=Totals.spin,interval=1 burn 3 1
check "nor does an event that is no clock" has_no_time "Totals.spin"

if home=$(jdk_home 17); then
    truth=$("$home/bin/java" -Xmn16m Totals late 200000 1008)
    run snapshot late.jfr --type heap_alloc --json
    check "a recording that starts late has no bytes from before" json ".total > 0 and .total < 1.5 * $truth"
else
    skip "a recording that starts late" "JDK 17 is not installed; ci/jdks adds it"
fi

if home=$(jdk_home 25); then
    sampler=jdk.CPUTimeSample
    "$home/bin/java" "-XX:StartFlightRecording=$sampler#enabled=true,$sampler#throttle=1ms,filename=r.jfr" \
        Totals burn 16 40 >/dev/null
    samples=$("$home/bin/jfr" print --json --stack-depth 0 --events "$sampler*" r.jfr |
        jq '[.recording.events[] | .values.lostSamples // 1] | add')
    run snapshot r.jfr --type cpu --json
    check "samples that JFR lost are in the total" json ".total == $samples and all(.rows[]; .nanoseconds > 0)"
else
    skip "samples that JFR lost" "JDK 25 is not installed; ci/jdks adds it"
fi

done_testing
