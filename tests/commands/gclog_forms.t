#!/usr/bin/env bash
# tare inspect on the logs of other JVMs, and on logs that were exported, merged or reordered.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"
logs=$root/tests/gclog
cases=$logs/cases

# gives FILE COLLECTIONS PAUSED WORST STOPPED, where a dash is not checked
gives() {
    run inspect --json "$cases/$1"
    exits 0 && json '.lines_not_understood == 0 and .warnings == []' || return 1
    shift
    local key
    for key in collections pause_seconds worst_pause_seconds stopped_seconds; do
        [[ $1 == - ]] || json "(.$key - $1 | fabs) < 1e-9" || return 1
        shift
    done
}
while read -ra row; do
    check "${row[0]} gives its expected figures" gives "${row[@]}"
done < <(tail -n +2 "$cases/expected.tsv")

run inspect "$cases/jdk8-stopped-only.log"
check "a log of safepoints alone shows its worst stop, and no pause of 0" \
    exits 0 "Worst stop  3.60 s" "took 3.58 s at worst" "Pauses: unavailable"
run inspect --json "$cases/openj9-gencon.log"
check "OpenJ9's causes, heap and promotion are read" json '.gc == "openj9" and
    .causes == {"allocation failure": 1, "explicit": 1} and .kinds == {young: 1, full: 1} and
    .jvm.heap_max_bytes == 67108864 and .live_bytes == 2097152 and .promotion.bytes == 1048576'
run inspect --json "$cases/graal-22-verbose.log"
check "a native image's kinds are read" json '.gc == "native-image" and .kinds == {young: 1, full: 1}'

tallies='{gc, jdk, cause_details, kinds, lines_not_understood, warnings}'
# is_whole LOG: the last run, or that JVM of it, says what the clean log says.
is_whole() {
    exits 0 && diff <("$tare" inspect --json "$1" | jq "$tallies") <(jq "${2:-.} | $tallies" out)
}

are_apart() {
    run inspect --json merged.log
    json '.jvms | length == 2' &&
        is_whole "$1" '(.jvms[] | select(.name | test("shop")))' &&
        is_whole "$2" '(.jvms[] | select(.name | test("cart")))' &&
        json '.collections == (.jvms | map(.collections) | add)'
}
# merge SED FIRST SECOND: takes lines in turn, with NAME in the sed script replaced.
merge() {
    paste -d '\n' <(sed -E "${1//NAME/shop}" "$2") <(sed -E "${1//NAME/cart}" "$3") \
        <(sed -E "${1//NAME/proxy}" <<<"GET /index.html 200") >merged.log
}
for prefix in '[pod\/NAME-7d9f\/app] ' 'NAME_1  | ' 'May  1 10:00:00 NAME java[4711]: ' \
    '2026-05-01T10:00:00.1Z stdout NAME '; do
    for pair in "jdk21-g1 jdk21-g1" "jdk25-z jdk8-cms" "jdk8-g1 jdk17-shenandoah"; do
        merge "s/^/$prefix/" "$logs/${pair% *}.log" "$logs/${pair#* }.log"
        check "$pair are told apart by \"$prefix\"" \
            are_apart "$logs/${pair% *}.log" "$logs/${pair#* }.log"
    done
done
log=$logs/jdk21-g1.log
merge 's/\]\[info/][NAME][info/' "$log" "$log"
check "two JVMs are told apart by the hostname decorator" are_apart "$log" "$log"
merge 's/.*/{"log": "&", "kubernetes": {"host": "node", "pod_name": "NAME"}}/' "$log" "$log"
check "two JVMs are told apart by their records of JSON" are_apart "$log" "$log"
run inspect merged.log
check "each has its own summary in the text" exits 0 "JVM 1 of 2: shop" "JVM 2 of 2: cart"
awk '{ printf "%s %d %s %08x-0000-4000-8000-%012x %s\n", NR < 99 ? "Jan" : "Feb", NR,
    NR % 2 ? "stdout" : "stderr", NR, NR, $0 }' "$log" >numbered.log
run inspect --json numbered.log
check "a prefix that changes with each line is no name" is_whole "$log"

awk '{ print "seq=" NR, $0 }' "$log" >numbered.log
run inspect --json numbered.log
check "even if it looks like one" is_whole "$log"

for log in "$logs"/*.log; do
    [[ $log == *stdout* ]] && continue # it has neither times nor ids to show its order
    tac "$log" >reversed.log
    run inspect --json reversed.log
    check "${log##*/} reads the same newest first" is_whole "$log"
done

log=$logs/jdk21-g1.log
exported() {
    jq -Rn "$@" "$log" >export.json
    run inspect --json export.json
    is_whole "$log"
}
check "an array of records on one line" exported -c '[{message: inputs}]'
check "an array of strings" exported -c '[inputs]'
check "an indented export, newest first" exported '[{textPayload: inputs, labels: {}}] | reverse'
check "an array inside an object" exported -c '{took: 1, hits: {hits: [{_source: {message: inputs}}]}}'
tr '\n' ' ' <"$log" >joined.log
run inspect --json joined.log
check "lines whose ends were lost keep their collections" \
    json ".collections == $("$tare" inspect --json "$log" | jq .collections)"

seq 0 39999 | awk '{ printf "[%d.0s][info][gc] GC(%d) Pause Young (Normal) (G1 Evacuation Pause) " \
    "30M->10M(256M) 1.000ms\n", $1 + 1, $1 }' >long.log
tac long.log | jq -cRn '[{message: inputs}]' >long.json
run inspect --json long.json
check "megabytes on one line, newest first" is_whole long.log
check "and their allocation" json '.allocation.bytes_per_second == 20971520'

while IFS= read -r line; do
    printf '%s\n%s\n' "$(head -n 1 "$cases/unknown-word.log")" "$line" >strange.log
    run inspect --json strange.log
    check "counted or reported: $line" json '.collections + .lines_not_understood == 2'
done <<'LINES'
[1.0s] GC(1) Pause Sideways (Because) 9M->1M(20M) 1.000ms
[1.0s] GC(1) Tidal GC (Because) 9M->1M(20M) 1.000ms
[1.0s] Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(20M) 1.000ms
2.000: [ParNew 9000K->5000K(64000K), 0.0100000 secs]
2.000: [GC Unheard-of 9000K->5000K(64000K), 0.0100000 secs]
 (concurrent mode failure): 200000K->60000K(210000K), 2.0000000 secs]
[Incremental GC (CollectOnAllocation) 32768K-&gt;6656K, 0.0120000 secs]
<af type="nursery" id="1" timestamp="Sep 08 15:30:58 2015" intervalms="0.000">
<gc-start id="5" type="scavenge" contextid="4" timestamp="2025-03-01T10:00:01.000">
LINES
head -n 12 "$logs/jdk21-g1.log" >header.log
run inspect header.log
check "GC lines without a collection are no success" exits 2 "holds no collection"
echo "[1.0s][info][gc] GC(1) Pause Sideways 9M->1M(20M) 1.000ms" >strange.log
run inspect strange.log --event GarbageCollection
check "nor are they when streamed" exits 2 "no collection could be read; line 1 of strange.log"

if runs_slow "JDK 8 with every Print flag" && takes_jdk 8; then
    "$home/bin/javac" -d . "$logs/Planted.java"
    # Each of the JVM's own stops that has an entry before it is that entry's pause, or a bit more.
    agrees_with_stops() {
        run inspect --json flags.log
        json ".lines_not_understood == 0 and .incomplete_collections <= 1 and
            .pauses == $(grep -cE '\[(Full )?GC( \(| pause| remark| cleanup)' flags.log) and
            .pause_seconds <= .stopped_seconds"
    }
    for gc in ConcMarkSweep G1 Parallel Serial; do
        "$home/bin/java" "-XX:+Use${gc}GC" -Xms128m -Xmx128m -Xloggc:flags.log \
            -XX:+Print{GCDetails,GCApplicationStoppedTime,TLAB,PLAB,OldPLAB,PromotionFailure} \
            -XX:+Print{ReferenceGC,HeapAtGC,TenuringDistribution,AdaptiveSizePolicy} \
            -XX:+Print{GCTaskTimeStamps,CMSInitiationStatistics,ParallelOldGCPhaseTimes} \
            -XX:+PrintClassHistogramAfterFullGC -XX:Print{CMS,FLS}Statistics=2 \
            Planted full 200 >launch.txt 2>&1
        check "JDK 8's $gc with every Print flag loses no pause" agrees_with_stops
    done
fi

done_testing
