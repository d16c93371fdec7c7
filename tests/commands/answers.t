#!/usr/bin/env bash
# The terminal, Markdown and each kind of page lead with the answer to the run's own question.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

fixtures=$root/tests/report/format-1
# edited NAME FIXTURE FILTER: writes NAME.json and NAME.html.
edited() {
    jq 'def around($at; $by): {estimate: $at, low: ($at - $by), high: ($at + $by)};
        def unbudgeted: del(.budget, .budget_limit);'"$3" "$fixtures/$2.json" >"$1.json"
    "$tare" report "$1.json" -o "$1.html" >/dev/null
}

# shellcheck disable=SC2016 # jq's variables
{
    edited traded run '.planned = 1 | .skipped = [] | .tests = [] | .comparisons |= [.[0] | . + {
        schedule: "turns", method: "trading in turns", overhead: around(0.02; 0.01), verdict: "slower",
        budget: "undecided", budget_limit: 0.025, stopped_by: "time-limit", seconds: 60, pairs: 8,
        log_ratios: [0.01, (1.03 | log), 0.02], running_cost: around(0.015; 0.002),
        forecast_seconds: {estimate: 200, low: 100, high: 900},
        warnings: ["to decide the budget would take about 200 s; raise --max-time",
            "a JVM did not settle: it was still compiling; allow a longer warm-up"],
        set_aside_pair_records: [{set_aside_because: "it gave only the running cost",
            pilot: {seconds: 12, period_seconds: 3}}],
        readings: {
            peak_rss_bytes: {baseline: around(1e8; 1e6), profiled: around(2e8; 1e6), difference: around(104857600; 1048576)},
            gc_count: {baseline: around(50; 1), profiled: around(55; 1), difference: around(5; 4.9)},
            gc_pause_seconds: {baseline: {estimate: 0.004, low: 0.001, high: 0.016},
                profiled: {estimate: 0.004, low: 1e-5, high: 1.6}, difference: around(0; 1)},
            "task-clock_per_operation": {baseline: around(93.2; 1), profiled: around(93.2; 1)},
            "page-faults_per_operation": {baseline: around(1.06e-7; 1e-8), profiled: around(4.48e-6; 1e-8)}}} |
        .pair_records[0].profiled.detail.flame.nodes += ["0 3 libjvm.so.Compile::Compile"]]'
    edited wide run '.planned = 1 | .skipped = [] | .tests = [] | .comparisons |= [.[0] | unbudgeted |
        . + {overhead: {estimate: 0.8, low: -0.96, high: 72.68}, verdict: "inconclusive", stopped_by: "pairs"}]'
    edited server run '.planned = 1 | .skipped = [] | .tests = [] | .comparisons |= [.[0] | unbudgeted |
        .verdict = "slower" | .overhead = around(0.1; 0.01) | .readings = {
            requests_per_second: {baseline: around(500; 1), profiled: around(500; 1), difference: around(0; 1)},
            latency_p99_seconds: {baseline: around(0.002; 1e-4), profiled: around(0.003; 1e-4), difference: around(0.001; 1e-4)}}]'
    edited demo run '.skipped = [] | .tests = [] | .comparisons |= [.[0] | unbudgeted | del(.pair_records) |
        .workload = ("compute", "alloc-storm") | (["none", 0], ["jfr", 0.02]) as [$profiler, $cost] |
        . + {profiler: $profiler, name: "\($profiler) on \(.workload)", overhead: around($cost; 0.004),
            verdict: (if $cost > 0 then "slower" else "negligible" end)}] |
        .machine.layout = [range(8) as $node | {package: 0, node: $node, l3: $node, kind: 0,
            cores: [range(12) | [$node * 12 + ., $node * 12 + . + 96]]}]'
    edited calibration run '.skipped = [] | .tests = [] | .comparisons |= map(unbudgeted | del(.pair_records)) |
        .calibration = [{workload: "compute", failed: true,
        none: {comparisons: 10, hold_zero: 9, fewest_by_chance: 8, bias: around(0.0001; 0.0005),
            detectable: [{seconds: 60, overhead: around(0.004; 0.001)}]},
        doses: [{profiler: "dose:2%", truth: 0.0204, overhead: around(0.05; 0.002),
            error: around(0.0296; 0.002), tolerance: 0.003, verdict: "wrong"}]}]'
    edited repeated cause '.causes[0] += {attempts: 3, runs: 3, appearances: 3, rate: {estimate: 1, low: 0.44, high: 1}}'
    edited causes cause '.causes |= [.[0] | .jdk = (8, 11, 17, 21, 25) |
        .gc = ("serial", "parallel", "cms", "g1", "z", "shenandoah", "epsilon") | select(.gc != "cms" or .jdk < 17) |
        .proof.text = "proof of \(.jdk) \(.gc)"]'
    for n in {1..7}; do
        jq --argjson n "$n" '{format, state, machine, id: "night \($n)", started: ($n * 86400 | todate),
            labels: {build: "b\($n)"}, comparisons: [.comparisons[0] | del(.pair_records, .readings) |
            (if $n == 7 then 0.04 else 0.01 end) as $at |
            .overhead = {estimate: $at, low: ($at - 0.002), high: ($at + 0.002)}]}' "$fixtures/run.json" >"n$n.json"
    done
}
"$tare" history --store h.db --add n?.json >/dev/null 2>&1
"$tare" report n7.json --store h.db -o trend.html >/dev/null

next="to decide the budget, give --max-time 7m, since it would take about 200 s [100 s, 900 s]"
run merge traded.json --out merged
check "the terminal's first line is the verdict" grep -q 'Slower: +2.00% .* is UNDECIDED' <(head -1 out)
check "it says what would decide it, once" test "$(grep -c 'would take' out)" = 1 -a "$(grep -cF "next: $next" out)" = 1
check "and how it was measured" exits 4 "running cost: +1.50% [+1.30%, +1.70%]" \
    "JVMs that take turns, trading the profiler" "set aside: 1 pair, because it gave only the running cost"
check "a reading that only just misses 0 has not changed clearly" test \
    "$(grep 'RSS\|collections' out)" = "  changed clearly: peak RSS +100 MB [+99.0 MB, +101 MB]"
check "a warning is its finding and its remedy" exits 4 "warning: a JVM did not settle; allow a longer warm-up"
run merge traded.json --out merged --details
check "--details has the rest, with each interval's true ends" exits 4 "it was still compiling" \
    "4.00 ms [1.00 ms, 16.0 ms]  " "too few pairs" "came in bursts every 3.00 s" "93.2 ns [" "0.00000011 ["
run export traded.json --format markdown
check "Markdown has them too" exits 0 "Next: to decide the budget, give --max-time 7m" "Running cost: +1.50%" \
    "JVMs that take turns, trading" "Pilot: " "Set aside: 1 pair"
run merge wide.json --out merged
"$tare" export wide.json --format markdown >>out
check "an interval that says nothing asks for pairs" exits 0 "Inconclusive: too few pairs" \
    "give more --pairs than 3" "| too few pairs |"
check "and its estimate is not shown" test "$(grep -c '+80' out)" = 0
run export calibration.json --format junit
check "a wrong calibration fails in an export" grep -q 'failures="1"' out

"$tare" overhead --workload compute --profiler none --profiler=dose:{1,2,3}% --warmup 10m --out stopped >out 2>err &
await compgen -G 'stopped/launches/*/*/command.txt'
kill -TERM $!
wait $!
status=$?
check "a run that was stopped names what never ran" exits 3 "Of the 4 planned, 3 never ran: dose:1% on compute, JDK"

if ! CHROMIUM=$(command -v chromium) || [[ ! -d $root/node_modules/playwright-core ]]; then
    skip "the pages in a browser" "that needs chromium, and npm install"
    done_testing
    exit
fi
cp stopped/report.html stopped.html
mv demo.html demo-topology.html
CHROMIUM=$CHROMIUM node "$root/tests/report/drive.mjs" demo-topology.html#comparison-2 \
    {traded,wide,calibration,repeated,causes,trend,stopped,server}.html >pages.json 2>err
# page NAME FILTER
page() {
    json "first(.[] | select(.path | startswith(\"$1\"))) | def says(\$text): .printed.text | contains(\$text); $2" pages.json
}
check "no page has an error or a hole" json 'map(.faults + .holes) | debug == [range(9) | []]' pages.json
check "no cell is off a phone's screen or the paper" json 'map(.offPhone + .printed.cut) | debug | all(. == [])' pages.json
check "the machine is last" json 'all(.sections[-1] == "Machine")' pages.json
check "a matrix begins with what each profiler costs" page demo '.answer[:2] == [
    "none: 0.00% [-0.40%, +0.40%] on compute; 0.00% [-0.40%, +0.40%] on alloc-storm",
    "jfr: +2.00% [+1.60%, +2.40%] on compute; +2.00% [+1.60%, +2.40%] on alloc-storm"]'
check "a link opens its comparison" page demo '.open == ["comparison-2"]'
check "a missing chart says why" page demo 'says("Flame graph: no chart, because the profiled side left no recording")'
check "the topology has dark colours" page demo .darkensTopology
check "one comparison begins with its verdict, and has its next step" page traded \
    ".answer | (.[0] | startswith(\"Slower: +2.00%\")) and any(startswith(\"Next: $next\"))"
check "its page says how it was measured" page traded 'says("Running cost: +1.50%") and says("take turns") and
    says("passed the profiler") and says("bursts every 3.00 s") and says("only the running cost")'
check "the keyboard reads the pairs that the estimate is made of" page traded '.secondPoint == "pair 2: +3.00%"'
check "a budget's line has its value" page traded '.budgetLabels == ["\"2.5%\""]'
# shellcheck disable=SC2016 # the dollars are in a class name
check "a flame graph is one stop, with totals and whole names" page traded '.flame | .stops == 1 and
    (.walked | test("^tare.Main..Lambda.*run, 424 samples, 99.3% of all$")) and
    (["Thread.run", "Main$$Lambda.run", "Compile::Compile"] - .names == [])'
check "readings have units, and no exponent" page traded 'says("93.2 ns [") and says("0.000000106 [") and
    says("0.00000448 [") and says("too few pairs")'
check "a server's answer has its bill" page server '.answer | any(startswith("p99 latency") and contains("+1 ms ["))'
check "the page too hides an estimate that says nothing" page wide 'says("too few pairs") and (says("+80") | not)'
check "pairs that were not levelled say so" page wide 'says("before levelling")'
check "a calibration begins with its failure, bias and reach" page calibration '(.answer |
    (.[0] | startswith("Calibration failed on compute")) and any(contains("+0.01% [-0.04%, +0.06%]")) and
    any(contains("In 60 s"))) and .sections[0] == "Doses" and says("dose:2%\t+2.04%\t+5.00%") and (says("passed") | not)'
check "a repeated cause gives its count, meaning, cure, command and log" page repeated '
    (.answer[0] | contains("3 of 3")) and says("Java code called") and says("-XX:+DisableExplicitGC") and
    says("tare.causes.Recipe system-gc=1") and says("gc.log:20")'
check "a matrix of causes prints every proof, and a key" page causes \
    '([.printed.text | scan("proof of")] | length == 32) and says("A blank cell")'
check "a regression is named and linked in the first line" page trend '(.answer[0] |
    test("jfr:profile on alloc-storm.*first in build=b7 .1970-01-08.")) and .sections[0] == "History" and
    (.answerLinks[0] | startswith("▲ regression"))'
check "its points have builds and dates" page trend '(["b7", "01-08"] - .chartTexts == []) and
    .secondPoint == "build=b2 (1970-01-03): +1.00% [+0.80%, +1.20%]"'
check "a stopped run lists what never ran" page stopped '.answer | (.[0] | endswith("3 never ran.")) and
    (.[1:4] | map(.[:7])) == ["dose:1%", "dose:2%", "dose:3%"]'

done_testing
