#!/usr/bin/env bash
# tare cause on the failures that HotSpot has no cause for. ci/benchmark causes tries every JDK and GC.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

# finds KIND: tare inspect, which shares no code with the proof, sees it in the same log.
finds() {
    "$tare" inspect --json "$(jq -r '.causes[0].log' out)" | jq -e ".findings | any(.kind == \"$1\")"
}

while IFS='|' read -r words name kind; do
    # shellcheck disable=SC2086 # as people type them, without quotes
    run cause $words --json
    if json '.causes[0].status == "unreachable"' >/dev/null; then
        skip "$words" "no JDK here has it"
        continue
    fi
    check "$words is reproduced" json ".causes | map([.cause, .status]) == [[\"$name\", \"reproduced\"]]"
    [[ -z $kind ]] || check "and its log is diagnosed as $kind" finds "$kind"
done <<'WORDS'
To-space exhausted|Evacuation Failure|evacuation-failure
(concurrent mode failure)|Concurrent Mode Failure|concurrent-mode-failure
promotion failed|Promotion Failed|promotion-failure
degenerated|Degenerated GC|degenerated
shenandoah full gc|Shenandoah Full GC|
time to safepoint|Long Time To Safepoint|safepoint
WORDS
if runs_slow "the overhead limit"; then
    run cause 'java.lang.OutOfMemoryError: GC overhead limit exceeded' --json
    check "the overhead limit is proved by the JVM's error" json '.causes[0].proof.source == "output"'
fi

run cause evacuation failure,promotion failed,fragmentation,overhead --no-trigger --json
check "without their triggers they stay away" json '.causes | length == 4 and
    all(.status == "not-reproduced" and .failure == null)'
run cause promotion failed --try-cure
check "a cure is tried, and claimed for the recipe alone" exits 1 "with -Xmn" "nothing of your program"
run cause fragmentation --flags -XX:G1HeapRegionSize=4m --json
check "a flag that swaps one trouble for another is shown to" json '.causes[0].shown | contains(", but met ")'

run cause promotion failed --gc serial --json --out seen
run cause --from "$(jq -r '.causes[0].log' seen/result.json)" --json
check "a log's failure is reproduced with its causes" json \
    '.causes | any(.cause == "Promotion Failed" and .status == "reproduced" and .gc == "serial")'

reproduces_without_tare() {
    tar -xzf bug.tar.gz && bug/reproduce.sh | grep -F "Reproduced: Humongous Fragmentation"
}
run cause fragmentation --bundle bug.tar.gz
check "a bundle reproduces a failure" reproduces_without_tare
sed -i 's/fragment=[^ ]*/drop/' bug/reproduce.sh
check "and not once its trigger is gone" grep -F "Not reproduced" <(bug/reproduce.sh)

echo 'require "tare".test("t", function(t)
  t:expect_no_cause(t:launch { class = "tare.Empty" }, "promotion failed") end)' >s.lua
run run s.lua
check "a test cannot pass by expecting no such cause" exits 2 "is a failure"

done_testing
