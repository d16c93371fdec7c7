#!/usr/bin/env bash
# tare calibrate, and the doses that it uses.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

run calibrate --repeats 2 --dose 20% --pairs 2 --warmup 100ms --json
check "each kind of dose leaves evidence" json '.comparisons[2:] | map(.profiler) ==
    ["dose:20%", "dose:20%:inline", "dose:200ms/1s"] and all(.evidence.samples > 0)'
check "and is set against its true cost" json '.calibration[0].doses | length == 3 and
    all(.truth == 0.25 and (.error.estimate + .truth - .overhead.estimate | fabs) < 1e-9)'
check "none gives coverage, bias and what can be detected" json '.calibration[0].none |
    .comparisons == 2 and .bias.low != null and .detectable[-1].overhead.low > 0'
check "a person is told the same" grep -q "of 2 intervals hold 0" err

run overhead --workload compute --profiler dose:10ms/1.3s --pairs 2 --warmup 0s --json
check "a window spans a pause's period" first '.window_seconds >= 1.29'
measure --workload compute --profiler none --period 10s
check "one that is shorter than --period is warned of" first 'any(.warnings[]; test("periodic"))'

run calibrate --repeats 1
check "one repeat is refused" exits 2 "--repeats takes 2"
run calibrate --dose 2
check "so is a dose without its sign" exits 2 "--dose" "%"
run overhead --profiler dose:2s/1s
check "and a pause longer than its period" exits 2 "at most 90%"

done_testing
