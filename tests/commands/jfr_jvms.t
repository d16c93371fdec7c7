#!/usr/bin/env bash
# Fresh recordings from every JDK, against that JDK's own jfr tool.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"
set -o pipefail

# Beside G1, so that every GC's own events are met once.
declare -A second_gc=([8]=Parallel [11]=ConcMarkSweep [17]=Parallel [21]=Z [25]=Shenandoah)

# record GC FILE: the zone shows whether dates carry the JVM's offset.
record() {
    TZ=Asia/Kolkata "$home/bin/java" -Xmx32m "-XX:+Use$1GC" -cp "$major" EveryEvent "$2"
}

# same_events RECORDING DEPTH LINES
same_events() {
    "$home/bin/jfr" print --json --stack-depth "$2" "$1" |
        "$home/bin/java" -XX:+UseSerialGC -cp "$major" SameEvents "$major" "$3"
}

# fields_equal GC DEPTH
fields_equal() {
    record "$1" "$major-$1.jfr" &&
        "$tare" inspect "$major-$1.jfr" --event '*' --stack-depth "$2" >"$1.jsonl" &&
        (($(wc -l <"$1.jsonl") > 5000)) && same_events "$major-$1.jfr" "$2" "$1.jsonl" &&
        grep -oE '"(heapSpace|edenSpace|metaspace|[a-z]+Failed|statistics|callee|frames)":[[{]' \
            "$1.jsonl" | sort -u >>structures
}

notices_a_wrong_field() {
    sed '0,/"large":72057594037927936/s//"large":72057594037927937/' G1.jsonl >wrong.jsonl
    ! same_events "$major-G1.jfr" 64 wrong.jsonl 2>err && grep 72057594037927937 err
}

counts_by_jfr() {
    "$home/bin/jfr" summary "$1" |
        awk 'NF == 3 && $2 + 0 && $1 ~ /\./ && $1 !~ /^jdk\.(Metadata|Check[Pp]oint)$/ {
            print $1, $2 }' | sort
}

counts_by_tare() {
    "$tare" inspect --json "$@" | jq -r '.events | to_entries[] | "\(.key) \(.value)"' | sort
}

summary_is_right() {
    counts_by_jfr "$major-G1.jfr" | tee -a all.counts | diff - <(counts_by_tare "$major-G1.jfr") &&
        run inspect --json "$major-G1.jfr" &&
        json "(.jdk | test(\"^(1\\\\.)?${major}[.+]\")) and .gc == \"g1\" and .chunks > 1 and
            .jvm.heap_max_bytes == 33554432 and .causes[\"System.gc()\"] == 1 and
            .collections == .events[\"jdk.GarbageCollection\"] and .data_loss.times == 0"
}

stacks_match_events() {
    "$tare" inspect "$major-G1.jfr" --stacks --event 'Java*,ObjectAllocation*' |
        jq -c 'range(.count) as $_ | [.type, .frames]' | sort >folded &&
        grep -E '^\{"type":"jdk.(Java|ObjectAllocation)' G1.jsonl |
        jq -c '[.type, [.values.stackTrace.frames[]?.method |
            (.type.name | split("/") | join(".")) + "." + .name]] | select(.[1] != [])' |
        sort | diff folded - && [[ -s folded ]]
}

# Only format 2.1 flushes the open chunk, about once a second.
is_ready_to_kill() {
    grep -q committed doomed.txt || return 1
    run inspect --json "repository$major"/*/*
    json ".events[\"tare.Step\"] == $1"
}

killed_is_read() {
    local steps=$((major < 17 ? 100 : 120)) pid tries
    "$home/bin/java" "-XX:FlightRecorderOptions=repository=$PWD/repository$major" \
        "-XX:StartFlightRecording=filename=killed$major.jfr" -cp "$major" Doomed >doomed.txt &
    pid=$!
    for ((tries = 0; tries < 300; tries++)); do
        is_ready_to_kill "$steps" && break
        sleep 0.1
    done
    kill -KILL "$pid"
    wait "$pid"
    run inspect --json "repository$major"/*/*
    exits 0 && json ".events[\"tare.Step\"] == $steps and
        any(.warnings[]; test(\"never finished|is empty\"))" || return 1
    cat "repository$major"/*/* "$major-G1.jfr" >joined.jfr
    run inspect --json joined.jfr
    exits 0 && json ".events[\"tare.Step\"] == $steps and .events[\"tare.Fields\"] == 84" &&
        run inspect "killed$major.jfr" && exits 2 "is empty" repository
}

joined_counts_add_up() {
    cat ./*-G1.jfr >joined.jfr
    awk '{ sum[$1] += $2 } END { for (name in sum) print name, sum[name] }' all.counts | sort |
        diff - <(counts_by_tare joined.jfr)
}

jdks=0
for major in 8 11 17 21 25; do
    takes_jdk "$major" || continue
    mkdir "$major" && "$home/bin/javac" -d "$major" "$root"/tests/jfr/*.java
    check "JDK $major, G1: each field of each event equals jfr print" fields_equal G1 64
    if ((jdks++ == 0)); then
        check "that comparison notices one wrong bit" notices_a_wrong_field
    fi
    check "JDK $major: the counts equal jfr summary, and the JVM is named" summary_is_right
    check "JDK $major: --stacks adds up the events' stacks" stacks_match_events
    gc=${second_gc[$major]}
    if "$home/bin/java" "-XX:+Use${gc}GC" -version 2>/dev/null; then
        check "JDK $major, $gc: each field of each event equals jfr print" fields_equal "$gc" 2
    else
        skip "JDK $major, $gc" "this build lacks that GC"
    fi
    check "JDK $major: a killed JVM's recording gives what was written" killed_is_read
done

if ((jdks == 5)); then
    for name in heapSpace edenSpace metaspace evacuationFailed statistics callee frames; do
        check "the comparisons met the structure in $name" grep "$name" structures
    done
else
    skip "the comparisons met every structure" "that needs all five JDKs, and ci/test --all"
fi
check "the JDKs' recordings in one file add up" joined_counts_add_up

done_testing
