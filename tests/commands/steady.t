#!/usr/bin/env bash
# What decides a budget must be the steady cost, in the quantity that shows it, and undisturbed.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

own=$root/tests/own
javac -d . "$own/Fading.java"

# fading COUNT OPTION…: the steady cost would be +100%.
fading() {
    run overhead --json --pairs 2 --budget 5% --iterations 'took ([\d.]+)' --flags -Dfloor=2 "${@:2}" \
        -- java Fading "$1"
}
undecided='.budget == "undecided" and any(.warnings[]; contains("did not settle"))'

fading 9999 --warmup 600ms --window 600ms
check "times that still fall decide no budget" first "$undecided"
fading 10
check "nor in a program that exits early" first "$undecided"
if runs_slow "nor when the time limit ends the warm-up"; then
    run overhead --json --max-time 20s --budget 5% --iterations 'took ([\d.]+)' --flags -Dfloor=2 \
        -- java Fading 9999
    check "nor when the time limit ends the warm-up" first "$undecided"
fi

measure --workload "$own/Waiting.java" --flags -Dburn=true --heap 32m
check "a class that mostly waits is judged on CPU" first '.metric == "cpu"'

run overhead --json --workload compute --profiler dose:30% --budget 5% --max-time 90s
check "a known dose ends by the default rule" first '.stopped_by == "budget" and .budget == "over"'

set -m
"$tare" overhead --json --workload compute --profiler none --pairs 2 --warmup 200ms --window 2s \
    --out suspended >out 2>err &
set +m
await compgen -G 'suspended/launches/*/pair-001-profiled/gc.log'
kill -TSTP $! && sleep 0.3 && kill -CONT $!
wait $!
check "a pair during which tare was suspended is set aside, and taken again" first '.pairs == 2 and
    (.set_aside_pair_records | length) == 1 and any(.warnings[]; contains("suspended"))'

cat >cpus.lua <<'LUA'
local tare = require "tare"
tare.overhead { workload = "compute", profiler = "none" }
tare.test("count the CPUs", function()
  print("CPUs: " .. io.popen("nproc"):read("l"))
end)
LUA
run run cpus.lua "${briefly[@]}"
check "a test after a comparison has every CPU" exits 0 "CPUs: $(nproc)"

if (($(nproc) > 1)); then
    measure --workload service --set rate=100 --profiler none
    check "a service's window holds only the requests that fell due in it" first '
        all(.pair_records[].baseline; .operations <= .requests + 5)'
    check "no reading that is positive has a bound below 0" first '
        all(.readings | to_entries[] | select(.key | test("growth") | not).value.baseline.low // 0; . >= 0)'
else
    skip "service" "it needs two cores"
fi

done_testing
