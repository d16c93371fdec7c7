#!/usr/bin/env bash
# The findings of tare inspect on real JVMs with planted problems, and the page of tare report.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"
logs=$root/tests/gclog
cases=$logs/cases

run inspect --check "$cases/safepoint-wait-17.log"
check "--check exits with 1, and the text opens with the finding and its line" \
    exits 1 "took 3.00 s at worst" "safepoint-wait-17.log:5: [5.020s]"
check "which comes first" grep -q '^1\. safepoint: ' <(head -n 1 out)
run inspect --check "$cases/newest-first.log"
check "--check passes a healthy log" exits 0 "No findings."
run inspect --check --event GarbageCollection "$cases/newest-first.log"
check "--check does not go with --event" exits 2 "leave out --event"

# These findings depend on the pace of a run, so they come from saved logs of Planted.java.
for log in "$logs"/planted/*.log; do
    problem=$(basename "${log##*-}" .log)
    run inspect --json "$log"
    check "${log##*/} is diagnosed" json "(.findings[0].kind // \"healthy\") == \"$problem\""
done

# A busy machine really does lengthen pauses and starve the GC, so those kinds are not judged.
kinds='[.findings[].kind] - ["starved", "system-time", "long-pause", "gc-pressure", "safepoint",
    "promotion", "generation-size"]'

# plant GC PROBLEM STEPS: writes PROBLEM.log and PROBLEM.jfr, and their summaries.
plant() {
    "$home/bin/java" "-XX:+Use${1}GC" -Xms128m -Xmx128m "-Xlog:gc*,safepoint:file=$2.log" \
        "-XX:StartFlightRecording=filename=$2.jfr,settings=profile" Planted "$2" "$3" >launch.txt
    "$tare" inspect --json "$2.log" >log.json
    "$tare" inspect --json "$2.jfr" >jfr.json
}
both() {
    json "$1" log.json && json "$1" jfr.json
}
# agree KEY SHARE: the recording's figure is within that share of the log's.
agree() {
    jq -es "map($1) | debug | (.[0] - .[1] | fabs) <= $2 * .[0]" log.json jfr.json
}

if takes_jdk 25; then
    "$home/bin/javac" -d . "$logs/Planted.java"
    plant G1 healthy 700
    check "a healthy run has no finding" both "$kinds == []"
    plant Parallel explicit 700
    check "calls of System.gc() are found" both "$kinds == [\"explicit-gc\"] and .kinds.full == 10"
    check "the live set is the 30 MB that the program keeps, and the JVM's own" \
        both '.live_bytes / 1048576 | . > 30 and . < 38'
    check "both have the stopped time" both '.stopped_seconds >= .pause_seconds'
    if runs_slow "a leak, logged and recorded"; then
        plant G1 leak 1500
        check "both have the same live set" agree .live_bytes 0.1
        check "and promotion" agree .promotion.bytes 0.2
        run report leak.jfr -o recording.html
    fi
    plant Z full 400
    check "every stall in ZGC's log is counted" json "(.allocation_stalls.count // 0) ==
        $(grep -cE 'Allocation Stall \(.*ms$' full.log)" log.json
    check "and every one in its recording" \
        json '.allocation_stalls.count == .events["jdk.ZAllocationStall"]' jfr.json
    check "stalls are a finding" both '(.allocation_stalls.seconds // 0) < 0.01 or
        any(.findings[]; .kind == "allocation-stall")'
fi

run report "$logs/jdk21-g1.log" "$logs/jdk25-z.log" -o two.html
check "two logs make a page" exits 0 "Report: two.html"
split -d -l 50 "$logs/jdk21-g1.log" gc.log.
run report gc.log.* -o rotated.html
sed 's|Pause Full (System.gc())|Pause Full (</script><blink>)|' "$logs/jdk21-g1.log" >'<blink>.log'
run report '<blink>.log' -o markup.html
run report - -o piped.html <"$cases/two-hosts-g1.log"
run report gc.log.00 -o gc.log.00
check "a page does not replace its log" exits 2 "would replace gc.log.00"
echo hello >notes.log
run report notes.log -o notes.html
check "other text is no log" exits 2 "notes.log is neither a JFR recording nor a GC log"
for _ in {1..200}; do cat "$logs/jdk21-g1.log"; done | gzip -1 | head -c 60000 >cut.gz
run report cut.gz -o cut.html
check "a damaged log gives its page and an error" exits 2 "cut.html shows only what could be read"

awk 'BEGIN { for (i = 0; i < 200000; i++)
    printf "[%d.0s] GC(%d) Pause Young (Cause %d) 90M->%dM(256M) %d.000ms\n", i + 1, i, i % 20,
        i == 77777 ? 3 : 10 + i % 50, i == 123456 ? 987 : 1 + i % 9 }' >long.log
for name in {a..h}; do ln -s long.log "$name.log"; done
run report {a..h}.log -o long.html
check "eight long logs make a page under 5 MB" test "$(wc -c <long.html)" -lt 5000000
sed -n 's|.*id="data">\(.*\)</script>|\1|p' long.html >out
check "that keeps the extremes" json '.[0].timeline |
    ([.causes[].worst_pause_seconds[]] | max) == 0.987 and
    ([.heap_after_least_bytes[] | numbers] | min) / 1048576 < 3.01'

mkdir pages
for file in "$cases"/*.log "$corpus"/gclog/*.log "$corpus"/jfr/jdk*.jfr; do
    [[ -f $file ]] && "$tare" report "$file" -o "pages/${file##*/}.html"
done >written 2>out
check "every saved log gets a page" diff out /dev/null

if ! CHROMIUM=$(command -v chromium) || [[ ! -d $root/node_modules/playwright-core ]]; then
    skip "the pages in a browser" "that needs chromium, and npm install"
    done_testing
    exit
fi
export CHROMIUM
is_sound='all(.faults == [] and .holes == null and .injected == 0)'
WORK=1 node "$root/tests/report/drive_gc.mjs" {two,rotated,markup,piped}.html >out 2>err
check "no page has an error, a hole or injected markup" json "$is_sound"
check "each zooms and fits a phone" json 'all(.zooms and .fitsPhone)'
check "logs and JVMs stand side by side, and a rotated set is one" \
    json 'map(.columns | length) == [2, 0, 0, 2]'
check "the charts mark the findings" json '.[1] | (.charts | length) == 4 and .flags > 0'
if runs_slow "the other pages in a browser" && [[ -f recording.html ]]; then
    node "$root/tests/report/drive_gc.mjs" recording.html pages/*.html >out 2>err
    check "a recording names the methods that allocate and retain" \
        json '.[0].methods | index("Planted.main") and index("Planted.leak")'
    check "the page of every saved log is sound" json "$is_sound"
fi

done_testing
