#!/usr/bin/env bash
# tare history and ci/nightly.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

fixtures=$root/tests/report/format-1

# night NUMBER OVERHEAD [SERIES]: writes nNUMBER.json, with that overhead ± 0.2 point in each series.
night() {
    jq --argjson n "$1" --argjson at "$2" --argjson series "${3:-1}" '{format, state, machine,
        id: "night \($n)", started: ($n * 86400 | todate), labels: {build: "b\($n)"},
        comparisons: [.comparisons[0] | del(.pair_records, .readings) | range($series) as $i |
        .name = "series \($i)" | .overhead = {estimate: $at, low: ($at - 0.002), high: ($at + 0.002)}]}' \
        "$fixtures/run.json" >"n$1.json"
}

for n in {1..6}; do night "$n" 0.01; done
run history --store h.db --add n{6,1,2,3,4,5}.json --check
check "a flat series holds, and its start is said" exits 0 "A new series starts: series 0" "6 runs"
run history --store h.db --add n3.json --json
check "a run is recorded once" json '.series[0] | .runs == 6 and .changes == []'
jq '.comparisons[0].overhead.estimate = 0.011' n3.json >again.json
run history --store copy.db --add n3.json again.json again.json --json
check "but other figures under its id are another run" json '.series[0].runs == 2'
night 7 0.04
run history --store h.db --add n7.json --check
check "a regression fails the check, and names its builds" exits 1 "after build=b6" "first in build=b7"
run history --store h.db --json
check "without --check it only reports" json "$status == 0 and (.series[0].changes |
    map([.index, (.before, .after | . * 1000 | round)]) == [[6, 10, 40]])"
run history --store h.db --accept --check
check "a known change can be accepted" exits 0 "accepted"
night 8 0.04
night 9 0.08
run history --store h.db --add n8.json --add n9.json --check --json
check "and the next is new again" json \
    "$status == 1 and [.series[0].changes[].status] == [\"accepted\", \"regression\"]"
run history --store h.db --add n1.json --machine-name lab --json
check "another machine is another series" json '[.series[].runs] == [9, 1]'

run history --store absent.db
check "a history that is absent is not made" exits 2 "absent.db"
run history --store n1.json --add n1.json
check "nor is another file taken for one" exits 2 "not a database"
sqlite3 h.db 'PRAGMA user_version = 3'
run history --store h.db
check "a newer schema is refused" exits 2 "use a newer tare"
sqlite3 saved.db <"$fixtures/history.sql"
run history --store saved.db --json
check "a history of schema 1 opens whole" json \
    '.series | map([.runs, .changes[0].run_after.labels.build]) == [[6, "4"]]'

for n in {11..40}; do night "$n" 0.01 300; done
for writer in 0 1; do
    for ((n = 11 + writer; n <= 40; n += 2)); do
        timeout --signal KILL "0.0$((n % 9 + 1))" "$tare" history --store busy.db --add "n$n.json"
    done >/dev/null 2>&1 &
done
wait
check "writers that are killed leave only whole runs" test "$(sqlite3 busy.db 'PRAGMA integrity_check' \
    'SELECT count(*) FROM runs WHERE 300 != (SELECT count(*) FROM points WHERE run = id)')" = $'ok\n0'
"$tare" history --store busy.db --add n{11..40}.json >/dev/null 2>&1 &
run history --store busy.db --add n{40..11}.json --json
check "two writers at once add each run once" json '.series | length == 300 and all(.runs == 30)'
check "and both succeed" wait $!

echo 'require "tare".overhead { workload = "compute", profiler = "none" }' >s.lua
"$root/ci/nightly" nightly s.lua --pairs 2 --warmup 50ms --window 100ms --label build=1 >out 2>err
status=$?
check "ci/nightly measures, records and checks" exits 0 "History: 1 added" "No new regression"
check "and leaves its summaries" test -s nightly/latest/junit.xml -a -s nightly/latest/summary.md

done_testing
