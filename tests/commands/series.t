#!/usr/bin/env bash
# Which series a comparison joins, and that what tare 0.1.0 stored opens and goes on.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

fixtures=$root/tests/report/format-1
points() {
    sqlite3 "$1" 'SELECT series, run, estimate, low, high, pairs FROM points WHERE run < 3' \
        'SELECT * FROM runs WHERE id < 3'
}

sqlite3 released.db <"$fixtures/nights.sql"
cp released.db untouched.db
run history --store released.db --json
check "a released history opens, with the released method" json '.series | map(.runs) == [2, 1, 1] and
    all(.method == "fresh pairs" and .reading == "overhead" and .unit == "share")'
check "and reading it changes nothing" cmp released.db untouched.db
run history --store released.db --check
check "the series that the new jar broke off has ended" exits 0 "ENDED: nothing was added after build=1.0" \
    "1 series has ended"
for saved in night-1.0 cause; do
    run report "$fixtures/$saved.json" -o page.html
    check "the released $saved makes a page" exits 0
done
run export "$fixtures/night-1.0.json" --format markdown
check "where its undecided budget has not passed" exits 0 \
    "0 within budget, 0 over, 1 undecided, 2 without a budget, 1 passed, 1 skipped"
cp released.db refilled.db
run history --store refilled.db --add "$fixtures"/night-1.{0,1}.json --json
check "adding its runs again brings back only what it had dropped" json '.series | map(.runs) == [2, 1, 1, 2]'

if home=$(jdk_home 17) && (($(nproc) > 1)); then
    cp "$puppet" app-1.2.jar
    sed 's/name = "our service",/& cores = 2,/' "$fixtures/night.lua" >night.lua
    VERSION=1.2 run run night.lua --jdk "$home" --pairs 2 --warmup 50ms --window 100ms --out tonight \
        --machine-name lab --label build=1.2
    jq '.started = "2100-01-01T00:00:00Z"' tonight/result.json >tonight.json
    run history --store released.db --add tonight.json --json
    check "a real run continues the released series, and its second block starts one" json '.series |
        map([.runs, .jvm_flags, .workload]) == [[3, "-Dblock=first", "compute"],
        [1, null, "java -jar app-1.0.jar"], [2, "", "java -jar app-1.2.jar"], [1, "-Dblock=second", "compute"]]'
    check "the upgrade keeps every figure" diff <(points released.db) <(points untouched.db)
else
    skip "a real run continues the released series" "that needs JDK 17 and two CPUs"
fi

# night STORE OVERHEAD FIELDS…: adds the next night, with a comparison for each object of fields.
number=0
night() {
    number=$((number + 1))
    jq --argjson n $number --argjson at "$2" '{format, state, machine, id: "night \($n)",
        started: ($n * 86400 | todate), labels: {build: "b\($n)"}, comparisons: [.comparisons[0] |
        del(.pair_records, .readings) + {jvm_flags: "", overhead: {estimate: $at, low: ($at - 0.002),
        high: ($at + 0.002)}} + $ARGS.positional[]]}' "$fixtures/night-1.0.json" \
        --jsonargs "${@:3}" >night.json
    run history --store "$1.db" --add night.json --check --json
}
runs_are() {
    json ".series | map(.runs) == $1"
}
app() {
    echo "{\"name\": \"svc\", \"workload\": \"java -jar $1.jar\", \"profiler\": \"-javaagent:${2:-agent}.jar\"}"
}

for version in 1.{6..9}; do night named 0.01 "$(app "app-$version")"; done
night named 0.05 "$(app app-1.10-SNAPSHOT agent-5f3a9c)"
check "a name keeps its series through new jars, so a regression shows" json \
    "$status == 1 and (.series | map([.runs, .changes[0].run_after.labels.build]) == [[5, \"b5\"]])"
night named 0.05 "$(app app-2 | jq '.gc = "z"')"
check "another GC is another series, and the first has ended" json '.series | map(.ended) == [true, false]'

night pair 0.01 "$(app shop-1)" "$(app bank-1)"
night pair 0.01 "$(app bank-2)" "$(app shop-2)"
check "namesakes each keep their own" json '.series | map([.runs, .workload]) ==
    [[2, "java -jar shop-2.jar"], [2, "java -jar bank-2.jar"]]'
night pair 0.01 "$(app mill-1)"
check "and a stranger takes neither" runs_are '[2, 2, 1]'
night workloads 0.01 '{"name": "n", "workload": "h2"}'
night workloads 0.01 '{"name": "n", "workload": "lucene"}'
check "nor do two workloads share a series for sharing a name" runs_are '[1, 1]'

night order 0.01 '{"jvm_flags": "-Da"}' '{"jvm_flags": "-Db"}'
night order 0.02 '{"jvm_flags": "-Db"}'
night order 0.03 '{"jvm_flags": "-Dc"}' '{"jvm_flags": "-Db"}'
check "without a name, flags for both sides tell series apart" runs_are '[1, 3, 1]'
run compare night.json night.json --json
check "and tell tare compare which to match" json '(.comparisons | length) == 2 and .only_in_first == []'
night tails 0.01 '{"latency_statistic": "p50"}'
night tails 0.01 '{"latency_statistic": "p99"}'
check "so does the percentile" runs_are '[1, 1]'
night twins 0.01 '{}' '{}'
night twins 0.01 '{"overhead": {"estimate": null, "low": null, "high": null}}' '{}'
check "twins are both kept, even when one is not measured" runs_are '[1, 2]'

for _ in 1 2; do
    night turns 0.01 '{"name": "a"}'
    night turns 0.01 '{"name": "b"}'
done
check "commands that take turns have not ended" json '.ended == 0'
night turns 0.01 '{"name": "b"}'
check "until one misses its turn" json '.series | map(.ended) == [true, false]'

night resumed 0.01 '{"name": "a"}'
jq '.labels.build = "later" | .comparisons += [.comparisons[0] | .name = "b"]' night.json >resumed.json
run history --store resumed.db --add resumed.json resumed.json --json
check "a resumed run's label goes only with what it added" json '.ended == 0 and
    (.series | map([.runs, .last_run.labels.build == "later"]) == [[1, false], [1, true]])'

for _ in 1 2 3 4; do night method 0.01 '{}'; done
for _ in 1 2 3; do night method 0.05 '{"method": "trading"}'; done
check "a change of method is no regression" json "$status == 0 and (.series[0] | .runs == 7 and
    .changes == [] and (.method_changes | map([.index, .from, .to])) == [[4, \"fresh pairs\", \"trading\"]])"
run history --store method.db
check "but it is shown" exits 0 "the method changed from fresh pairs to trading in build=b"
night method 0.01 '{}'
night method 0.09 '{"method": "trading"}'
check "and methods that alternate hide none" json "$status == 1 and
    (.series[0].changes | map([.index, (.before * 100 | round)])) == [[8, 5]]"

done_testing
