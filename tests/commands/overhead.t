#!/usr/bin/env bash
# tare overhead against real JVMs: what it launches, counts and reports.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

schedule=duet
(($(nproc) > 1)) || schedule=turns

measure --workload compute --profiler dose:20% --pairs=3 --out 'a b,c:d'
check "a repeated option is refused" exits 2 "--pairs"
run overhead --workload compute --profiler dose:20% --pairs=3 --warmup 300ms --window 600ms \
    --out 'a b,c:d' --json
check "a comparison has the promised fields" json '.format == 1 and .machine.pus > 0 and
    (.comparisons[0] | .name == "dose:20% on compute" and .workload == "compute" and
        .profiler == "dose:20%" and .jdk >= 8 and .cores == 1 and .schedule == "'$schedule'" and
        .metric == "time" and .scope == "steady" and .pairs == 3 and .seconds > 0 and
        .evidence.samples > 0 and (has("budget") | not))'
check "--json prints what result.json holds" cmp out 'a b,c:d/result.json'
# shellcheck disable=SC2016 # jq's variables
check "the interval is Student's, on the logs of the pairs' ratios" first '
    .log_ratios as $logs | ($logs | add / 3) as $mean |
    (4.302653 * ($logs | map(pow(. - $mean; 2)) | add / 2 / 3 | sqrt)) as $margin |
    (.swap.suspected_bias // 0 | fabs) as $bias | .overhead | map_values(. + 1 | log) |
    (.estimate - $mean | fabs) < 1e-6 and (.high - .low - 2 * $margin - $bias | fabs) < 1e-6'
# shellcheck disable=SC2016
check "the dose shows as its share of CPU, in the profiler's threads" first '.readings |
    map_values(.profiled.estimate) as $side |
    ($side.profiler_cpu_seconds_per_operation / $side.cpu_seconds_per_operation - 0.2 | fabs) < 0.04
    and .profiler_cpu_seconds_per_operation.baseline.estimate == 0'
check "the threads' shares add up to the process's CPU time" first 'all(.pair_records[].profiled.readings;
    ([to_entries[] | select(.key | endswith("_cpu_seconds_per_operation")).value] | add) /
    .cpu_seconds_per_operation - 1 | fabs < 1e-6)'
check "each side goes first in turn" first '[.pair_records[:2][].first] | unique | length == 2'
check "tare reports its own use" json '.harness.cpu_seconds > 0 and .harness.peak_rss_bytes > 0'
launch=$(jq -r '.comparisons[0].pair_records[0].profiled.folder' out)
check "a launch keeps its command line" grep -q -- -agentpath "$launch/command.txt"
check "a launch keeps its GC log" test -s "$launch/gc.log"

measure --workload compute --flags '-Xss2m -Dnote="a b"' --out 'a b,c:d'
check "flags alone are one comparison, with no samples checked" json '.comparisons | length == 1 and
    (.[0].evidence | .samples == null and (.note | contains("no samples were checked")))'
check "flags go on the profiled side alone" first \
    '.flags | .profiled.asked_for == ["-Xss2m", "-Dnote=a b"] and .baseline.asked_for == []'
check "an earlier result in the folder is kept" json '.comparisons[0].pairs == 3' \
    'a b,c:d/earlier-result.json'

JAVA_TOOL_OPTIONS=-XX:+NoSuchFlag measure --workload compute --set rate=20000 --profiler none
check "a paced workload is judged on CPU" first '.metric == "cpu" and .verdict != "invalid"'
check "flags from the environment are left out, and named" exits 0 "JAVA_TOOL_OPTIONS was not passed"

measure --workload alloc-storm --set 'sizes=1K 2k' --set survive=5% --profiler none --gc serial
check "alloc-storm allocates the sizes asked for, each with a header and a reference" first 'all(.pair_records[].baseline.readings;
    .allocated_bytes_per_second / .operations_per_second - 1556 | fabs < 5)'
check "collections and their causes come from the GC log" first '
    ([.pair_records[].profiled.readings.gc_count] | add) == .gc_causes.profiled["Allocation Failure"]
    and .readings.gc_pause_seconds.profiled.estimate > 0'

if [[ $schedule == duet ]]; then
    measure --workload contention --set lock=monitor --set lock=reentrantlock --profiler none
    check "both kinds of lock are contended, on two cores or more" json '.comparisons | length == 2
        and all(.cores >= 2 and .readings.contended_acquisitions_per_second.baseline.estimate > 0)'
    measure --workload compute --profiler none --schedule sequential
    check "sequential pairs do not overlap" first '.schedule == "sequential" and all(.pair_records[];
        (.baseline.window_start_epoch_seconds - .profiled.window_start_epoch_seconds | fabs) > 0.3)'
else
    skip "contention" "it needs two cores"
fi

cpu=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
taskset -c "$cpu" "$tare" overhead --json "${briefly[@]}" --workload compute --profiler none >out 2>err
check "on one CPU the sides take turns, and the result says why" first \
    '.schedule == "turns" and (.schedule_reason | contains("1 is usable"))'

measure --workload compute --flags "-javaagent:$puppet=write:made.txt" --evidence made.txt
check "an agent that writes its evidence is valid" first '.verdict != "invalid"'
measure --workload compute --flags "-javaagent:$puppet=nothing" --evidence made.txt
check "evidence left from an earlier run does not count" exits 3 "left from earlier"

run overhead --json --pairs 5 --flags -Dact=sleep:1000 --budget 10% -- java -jar "$puppet"
check "a command of the user's is timed whole, in sequence" first \
    '.scope == "process" and .schedule == "sequential" and .fixed_cost_seconds.high != null'
check "a second's sleep in an empty program is over budget" exits 1 "OVER the 10% budget"
check "a cost that the empty program lacks is not called fixed" first '.warnings == []'
run overhead --pairs 5 --flags "-javaagent:$puppet=sleep:700" -- java -jar "$puppet"
check "a fixed cost is shown, with a warning" exits 0 "whole-process time" "on an empty program" \
    "fixed cost of start-up and exit explains"

run overhead --workload compute --profiler none --profiler dose:5% "${briefly[@]}"
check "the table plots each interval" test "$(grep -c '^compute .*\[.*%, .*%\] .*●' out)" = 2
check "without a terminal, progress is plain lines" grep -q '^\[2/2\] dose:5% on compute.*pair 2' err
check "without a terminal, nothing is coloured" test "$(cat out err | grep -c $'\e')" = 0

on_terminal() {
    TERM=xterm script -qec "'$tare' overhead --workload compute --profiler none --budget 0 ${briefly[*]} \
        --flags -XX:+NoSuchFlag" /dev/null >out </dev/null
}
on_terminal
check "a terminal gets a live line" grep -q $'\r\e\\[K.*pair 1' out
check "a terminal gets colour" grep -q $'\e\\[[0-9;]*m' out
NO_COLOR=1 on_terminal
check "NO_COLOR turns colour off" test "$(grep -c $'\e\\[[0-9;]*m' out)" = 0

done_testing
