#!/usr/bin/env bash
# JVMs that trade a profiler, and JVMs that take turns.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

# shellcheck disable=SC2016 # jq's variables
traded='.method | startswith("trading")) and .running_cost.high != null and .evidence.samples > 0 and
    all(.pair_records[]; [.baseline, .profiled | [.samples[].treatment]] as [$one, $other] |
        $one[0] == "bare" and ($one | index("on")) != null and ($other | index("on")) != null'

if (($(nproc) > 1)); then
    run overhead --json --workload compute --trade on --pairs 2 --warmup 200ms --window 150ms \
        --profiler dose:30% --profiler async:cpu --profiler jfr:cpu
    check "a dose, async-profiler and JFR are traded" every "($traded)"
    check "the dose's running cost is in the windows where it ran" first '.running_cost.estimate > 0.1'
    check "a traded launch says nothing of start-up" every '.readings.startup_seconds.profiled.unavailable'

    measure --workload compute --trade on --profiler dose:10% --flags -Xint
    check "a cost of being loaded is measured in fresh pairs" first '.overhead.estimate > 1 and
        .running_cost.estimate < 1 and (.method | startswith("fresh pairs"))'
else
    skip "trading" "the tests of it need two cores"
fi

cat >own.lua <<'LUA'
require "tare".overhead {
  workload = "compute", trade = "on", schedule = "duet",
  profiler = { start = "true {pid}", stop = os.getenv("STOP"), evidence = "{dir}/p.txt", period = "10ms" },
}
LUA
if (($(nproc) > 1)); then
    STOP="sh -c 'echo {pid} >>{dir}/p.txt'" run run own.lua "${briefly[@]}" --out own
    check "a profiler of the user's is traded by its commands" json '.comparisons[0].running_cost' own/result.json
    STOP=true run run own.lua "${briefly[@]}"
    check "one that leaves no evidence of a window is invalid" exits 3 "in every window"
fi
measure --workload compute --trade on --flags -Xss2m
check "what cannot be switched cannot be traded" exits 2 "cannot be started and stopped"

measure --workload alloc-storm --schedule turns --profiler dose:30%
check "launches that take turns each get their share of the time" first '.schedule == "turns" and
    .overhead.estimate > 0.1 and (.readings.gc_pause_seconds.profiled.unavailable | test("clock ran on"))'
measure --workload compute --schedule turns --profiler jfr
check "a profiler with timers of its own does not take turns" first '.schedule != "turns" and
    (.schedule_reason | contains("timers"))'

run overhead --json --pairs 2 --profiler none -- java -Dact=hold:shared.txt -jar "$puppet"
check "nor does a command that writes a file" first '.schedule == "sequential" and
    (.schedule_reason | contains("writes to a file"))'

done_testing
