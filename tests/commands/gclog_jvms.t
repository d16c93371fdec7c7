#!/usr/bin/env bash
# Fresh logs from every JDK and GC, against the JFR recording of the same launch.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

declare -A gc_flags=(
    [serial]=-XX:+UseSerialGC [parallel]=-XX:+UseParallelGC [cms]=-XX:+UseConcMarkSweepGC
    [g1]=-XX:+UseG1GC [z]=-XX:+UseZGC [z-generational]="-XX:+UseZGC -XX:+ZGenerational"
    [shenandoah]=-XX:+UseShenandoahGC
    [shenandoah-generational]="-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational"
)
declare -A gcs_of=(
    [8]="serial parallel cms g1" [11]="serial parallel cms g1 z"
    [17]="serial parallel g1 z shenandoah" [21]="serial parallel g1 z z-generational shenandoah"
    [25]="serial parallel g1 z shenandoah shenandoah-generational"
)

# launch ARGUMENT…: runs $java under $gc, logging to gc.log and, from JDK 11, to others beside it.
launch() {
    local flags
    read -ra flags <<<"${gc_flags[$gc]}"
    rm -f ./*.log.* gc.log gc.jfr
    if ((major == 8)); then
        flags+=(-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps -XX:+PrintGCID)
    else
        flags+=("-Xlog:gc*:file=gc.log:time,uptime,level,tags:filecount=0"
            "-Xlog:gc*:file=bare.log:none:filecount=0"
            "-Xlog:gc*=debug,safepoint:file=debug.log:t,utc,u,tm,um,tn,un,hn,p,ti,l,tg:filecount=0"
            "-Xlog:gc*:file=rotated.log:uptime,tags:filecount=900,filesize=8k")
    fi
    "$java" -XX:+UnlockExperimentalVMOptions -Xms128m -Xmx128m "${flags[@]}" -cp "$major" "$@"
}

is_understood() {
    local heap_bytes=134217728
    [[ $major-$gc == 11-z ]] && heap_bytes=null # the one log that does not give it
    run inspect --json gc.log
    json ".gc == \"${gc%-*}\" and .lines_not_understood == 0 and .warnings == [] and
        .jvm.heap_max_bytes == $heap_bytes and .causes[\"System.gc()\"] >= 2"
}

agrees_with_recording() {
    "$tare" inspect gc.log --event jdk.GarbageCollection >log.jsonl &&
        "$tare" inspect gc.jfr --event jdk.GarbageCollection >jfr.jsonl &&
        jq -n --slurpfile log log.jsonl --slurpfile jfr jfr.jsonl \
            -f "$root/tests/gclog/disagreements.jq" | diff - <(echo '[]')
}

tallies() {
    "$tare" inspect --json "$@" | jq -e '{gc, cause_details, lines_not_understood, warnings}'
}

other_forms_agree() {
    tallies gc.log >expected.json &&
        tallies bare.log | diff expected.json - &&
        tallies debug.log | diff expected.json - &&
        tallies rotated.log* | diff expected.json -
}

# The JVM's own count of the thread's allocation is the oracle.
measures_allocation() {
    local bytes
    bytes=$(launch Garbage steady) || return 1
    run inspect --json gc.log
    json ".allocation.bytes / $bytes | debug | . > 0.9 and . < 1.1"
}

for major in 8 11 17 21 25; do
    takes_jdk "$major" || continue
    java=$home/bin/java
    mkdir "$major" && "$home/bin/javac" -d "$major" "$root/tests/gclog/Garbage.java"
    for gc in ${gcs_of[$major]}; do
        if ! launch -version >/dev/null 2>&1; then
            skip "JDK $major, $gc" "this build lacks that GC"
            continue
        fi
        launch -XX:StartFlightRecording=filename=gc.jfr Garbage varied >launch.txt 2>&1
        check "JDK $major, $gc: every line is understood" is_understood
        check "JDK $major, $gc: the log agrees with the recording" agrees_with_recording
        if ((major > 8)); then
            check "JDK $major, $gc: other decorators, debug level and rotation change nothing" \
                other_forms_agree
        fi
        check "JDK $major, $gc: allocation is within a tenth of the JVM's count" measures_allocation
    done
done

done_testing
