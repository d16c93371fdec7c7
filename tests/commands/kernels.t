#!/usr/bin/env bash
# The kernels of tare machine over time, in runs that are made from a saved one.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

saved=$root/tests/report/format-1/machine.json

# night NUMBER FACTOR: in which a system call and a copy take so many times as long.
night() {
    jq --argjson n "$1" --argjson slower "$2" '.id = "night \($n)" | .started = "2026-01-0\($n)T00:00:00Z" |
        .comparisons = [] | .benchmarks |= map(select(.value) | .passes = [1, 1, 1] |
        .disturbed = (.name == "contended lock") |
        (.value.estimate * ({"system call": $slower, "copy, one core": (1 / $slower)}[.name] // 1)) as $at |
        .value = {estimate: $at, low: ($at / 1.03), high: ($at * 1.03)})' "$saved" >"$1.json"
}
night 1 1
night 2 1
night 3 1.2

run history --store h.db --add 1.json --add 2.json --add 3.json --json
# shellcheck disable=SC2016 # jq's variable
check "a longer time and a lower bandwidth are regressions" json '[.series[] | .name as $name | .changes[] |
    [$name, .status, (.difference.estimate * 100 | round)]] | sort ==
    [["copy, one core", "regression", -17], ["system call", "regression", 20]]'
check "a disturbed kernel is left out" json '.series | length == 48 and all(.name != "contended lock")'
run compare --json 2.json 3.json
check "tare compare finds the same two" json '[.benchmarks[] | select(.verdict != "no clear difference") | .verdict] ==
    ["lower", "no verdict: disturbed by other work", "higher"]'
run compare --json "$saved" 3.json
check "and gives no verdict on the intervals of 0.1.0" json '.benchmarks | length > 0 and all(.verdict | test("one pass"))'

done_testing
