#!/usr/bin/env bash
# The report in a browser, tare compare and tare export.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

fixtures=$root/tests/report/format-1
run run "$root/tests/report/everything.lua" "${briefly[@]}" --out all --store h.db \
    --label 'build=<blink>7</blink>'
check "a run ends by naming its report" test "$(tail -1 out)" = "# Report: $PWD/all/report.html"
name=$(jq -r '.comparisons[0].name' all/result.json)
run cause explicit --out cause
check "so does tare cause" exits 0 "Report: $PWD/cause/report.html"

run export all --format CSV
check "CSV keeps a name as one cell, and no formula" test \
    "$(sqlite3 :memory: '.import --csv out t' 'SELECT name FROM t LIMIT 1')" = "'$name"
check "what was not measured is empty, with its reason" test "$(sqlite3 :memory: '.import --csv out t' \
    "SELECT count(*) FROM t WHERE overhead = '' AND unavailable != ''")" = 2
run export all --format junit
check "JUnit's XML keeps it too" grep -qF '</script><blink a=' \
    <(xmllint --xpath 'string(//testcase[1]/@name)' out)
check "and counts its cases" test "$(xmllint --xpath 'boolean(//testsuite[@tests = 9 and
    @tests = count(testcase) and @errors = 1 and @skipped = 1 and @failures = count(*/failure)])' out)" = true
run export all --format markdown
check "Markdown has a row for each, and escapes markup" test "$(grep -c '^|' out)" = 11 -a \
    "$(grep -c '[^\]<' out)" = 0
check "the history stores it whole" test "$("$tare" history --store h.db --json |
    jq -r '.series[0].name')" = "$name"

run export "$fixtures/machine.json" --format google-benchmark
check "kernels export as Google Benchmark's JSON" json '.context.json_schema_version == 1 and
    ([.benchmarks[] | select(.name == "system call")] | length == 9 and all(.real_time > 10))'
run export all --format google-benchmark
check "which another run has none of" exits 2 "tare machine"

saved=$fixtures/run.json
# shellcheck disable=SC2016 # jq's variable
matches_saved() {
    jq -e --slurpfile saved "$saved" '$saved[0].comparisons[0] as $first | '"$1" out
}
# shellcheck disable=SC2016 # jq's variable
{
    run export "$saved" --format github-action-benchmark
    check "trackers get ratios" matches_saved '.[0].value - 1 - $first.overhead.estimate | fabs < 1e-9'
    run export "$saved" --format bencher
    check "with their bounds" matches_saved \
        'first(.[])."overhead-ratio".upper_value - 1 - $first.overhead.high | fabs < 1e-9'
    run export "$saved" --format jmh
    check "JMH's JSON has each side, with a fork for each pair" matches_saved '.[1] |
        .params.side == "profiled" and .forks == $first.pairs and (.primaryMetric.score / 1e9 /
        $first.readings.seconds_per_operation.profiled.estimate - 1 | fabs < 1e-6)'
}

jq '.comparisons[0].overhead = {estimate: 0.05, low: 0.02, high: 0.08}' "$saved" >a.json
jq '.labels.build = "next" | .machine.kernel = "9.9" | del(.comparisons[1]) | .comparisons[0] +=
    {jdk: 99, jdk_version: "99", overhead: {estimate: 0.11, low: 0.07, high: 0.15}}' "$saved" >b.json
run compare a.json b.json --json
check "compare matches across JDKs, with an interval on the difference" json '.comparisons[-1] |
    .verdict == "higher" and (.difference | map_values(. * 1e6 | round)) ==
    {estimate: 60000, low: 10000, high: 110000}'
check "and lists what else differed" json '(.only_in_first | length) == 1 and
    ([.what_else_differed[].what] | sort) == ["jdk_version", "kernel", "label build"]'

head -c 500 "$saved" >cut.json
run report cut.json
check "a damaged result is named" exits 2 "cut.json:" "not JSON"
jq '.format = 2' "$saved" >newer.json
run report newer.json
check "so is a newer format" exits 2 "use a newer tare"

jq '.comparisons |= [range(1000) as $i | .[$i % length] | .name += " \($i)" | del(.pair_records)]' \
    "$saved" >many.json
for page in "$saved" "$fixtures/machine.json" many.json; do
    run report "$page" -o "$(basename "$page" .json).html"
done
run report a.json b.json -o two.html
if ! CHROMIUM=$(command -v chromium) || [[ ! -d $root/node_modules/playwright-core ]]; then
    skip "the pages in a browser" "that needs chromium, and npm install"
    done_testing
    exit
fi
cp all/report.html all.html
cp cause/report.html cause.html
CHROMIUM=$CHROMIUM node "$root/tests/report/drive.mjs" {all,cause,run,machine,two,many}.html >out 2>err
check "no page has an error, a request, a hole or injected markup" json \
    'map(.faults + .holes + [.injected]) | debug == [range(6) | [0]]'
check "each works in dark, on a phone and in print" json 'all(.switchesTheme and .fitsPhone and .printsLight and
    .offPhone + .printed.cut == [])'
check "each shows only the sections that have data" json 'map(.sections) | .[0] == ["Comparisons",
    "Heat map", "Cost curves", "Accuracy", "Tests", "Details", "History", "To repeat it", "Machine"]
    and .[1] == ["GC causes", "To repeat it", "Machine"] and any(.[4][]; . == "Differences")'
check "the charts are drawn" json '["Pairs", "Warm-up", "CPU split", "GC pauses", "Flame graph",
    "Latency", "Memory"] - [.[].charts[]] == []'
check "the keyboard sorts, filters and zooms" json '.[0] | .zooms and
    .sorted == (.sorted | sort | reverse) and (.filtered | length == 2 and all(contains("dose")))'
check "names stay text" json '.[0].rows[0] | contains("</script><blink a=")'
check "a machine's page begins with its caches and bandwidth" json '.[3] | .sections[0] == "Kernels" and
    .open == [] and (.answer | (.[1] | test("^L1 latency .a cache of 48 KB.: [0-9.]+ ns ")) and
    any(test("^read, one core: [0-9.]+ GB/s "))) and any(.chartTexts[]; . == "L2 2 MB")'
check "two runs begin with what differs" json '.[4].answer[1] | endswith("is higher: +6.00 [+1.00, +11.0] points")'
check "a thousand comparisons are all there" json '.[5].rows | length == 1000'

done_testing
