#!/usr/bin/env bash
# Profilers in tare overhead: engines, combinations, attaching, evidence, accuracy and curves.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

sampled='.verdict != "invalid" and .evidence.samples > 0'

scenario() {
    printf '%s\n' 'local tare = require "tare"' "$@" >s.lua
    run run s.lua "${briefly[@]}" --out lua
    cp lua/result.json result.json
}

measure --workload shape-locks --profiler={jfr,async,tare}:contention
check "each engine samples contention" every "$sampled"
check "and finds the shares of the waits" every '.accuracy[0].methods |
    .["tare.shapes.Locks.waitLong"] | .truth == 0.6 and (.found.estimate - 0.6 | fabs) < 0.2'

measure --workload compute --profiler async:itimer --profiler 'TARE:1+async:ctimer@5ms+jfr:cpu'
check "async-profiler's real sampler is named" first '.evidence.sampler == "itimer"'
check "profilers combine, each with its own evidence" json '.comparisons[1] |
    .profiler == "tare:cpu+async:ctimer@5ms+jfr:cpu" and
    (.evidence.events | keys) == ["jdk.ExecutionSample", "tare.cpu"]'

measure --workload compute --profiler={jfr,async,tare}:cpu --attach
check "each engine attaches to a running JVM" every "$sampled"' and
    (.flags.profiled.asked_for | all(test("agentpath|StartFlight") | not))'

measure --workload alloc-storm --profiler tare:heap_alloc --interval 1m --interval 64k --budget 900%
check "a list of intervals makes a curve" json '.curves | length == 1 and (.[0] |
    (.points | map(.interval)) == ["1m", "64k"] and
    (.cost_per_sample_seconds | .low <= .estimate and .estimate <= .high))'
check "samples are as many as are due" every '.readings | map_values(.profiled.estimate) |
    .samples_per_second / .samples_due_per_second | . > 0.7 and . < 1.5'

measure --workload alloc-storm --profiler={async,tare}:wall
check "a wall-clock sampler is due once for each thread" every '.readings | map_values(.profiled.estimate) |
    (.samples_due_per_second / (.threads - 1) | round) == 20 and
    .samples_per_second / .samples_due_per_second < 1.5'

measure --workload shape-threads --profiler tare:threads --interval 50ms --profiler jfr:wall
check "a one-shot type counts captures, and prices each" first '(.cost_per_capture_seconds |
    has("low")) and .evidence.samples <= 2 * (.window_seconds / 0.05 + 3) and
    .accuracy[0].error.estimate < 0.1'
check "a type that an engine lacks is skipped in a matrix" json '.skipped[0].reason | test("sleeps")'
measure --profiler async:peak_heap
check "and is an error on its own" exits 2 "async:peak_heap is unavailable, because"
run list profilers --json
check "the list gives the reason" json 'any(.name == "jfr:wall" and (.available | not) and .reason)'

measure --workload compute --profiler tare:contention
check "a profiler with no sample is invalid" exits 3 "holds no tare.contention"
measure --workload compute --flags "-agentpath:$root/build/share/libasyncProfiler.so=start,event=bogus"
check "so is an agent with a bad option, whose JVM exits 0" exits 3 "[ERROR]"

run overhead --json --pairs 2 --warmup 1s --window 300ms --workload compute --profiler otel
check "OpenTelemetry's agent shows its exports" first "$sampled"

# shellcheck disable=SC2016 # the agent's own option
scenario 'local function mine(count)' \
    "  return { flags = '-agentpath:$root/build/share/libdose.so=0.05,{dir}/mine.txt'," \
    '    environment = { MINE = "a b" }, evidence = { file = "{dir}/mine.txt", count = count } }' \
    'end' 'tare.overhead { workload = "compute", profilers = {' \
    '  mine(function(path, window) return io.open(path) and window.to > window.from and 7 end),' \
    '  mine(function() return 0 end),' \
    '  { "async:cpu", options = "no-such-option" },' \
    '  { "tare", snapshot = { gc = true, cpu = { granularity = "method" } } } } }'
check "a profiler defined in Lua counts its own evidence" json '.comparisons |
    .[0].evidence.samples == 14 and .[1].verdict == "invalid"' result.json
check "it gets its environment" grep -qF "MINE=a b" lua/launches/01-*/pair-001-profiled/command.txt
check "an option that async-profiler does not know is invalid" json \
    '.comparisons[2].failure.reason | test("Unknown argument")' result.json
check "a snapshot configuration folds each launch" json '.snapshots | map(.type) == ["cpu", "gc"] and
    (.[0].rows | length > 0 and all(.frames | length == 1))' \
    "$(jq -r '.comparisons[3].pair_records[0].profiled.snapshot' result.json)"
run snapshot "$(jq -r '.comparisons[3].pair_records[0].profiled.recording' result.json)" \
    --type cpu --granularity trace
check "and the agent collects no more than it asks" exits 2 "without whole traces"

scenario 'tare.overhead { profiler = { "tare", snapshot = { cpu = { by_type = true } } } }'
check "only allocations split by type" exits 2 "s.lua:2: only allocations can be split by type"
measure --profiler jfr --interval 1ms
check "an interval that nothing takes is refused" exits 2 "such as async:cpu"
measure --profiler tare:cup
check "a misspelt type gives the nearest" exits 2 'did you mean "tare:cpu"?'

scenario 'local async = require "lib.engines.async"' 'tare.test("kernels", function()' \
    '  assert(async.safe_sampler("cpu", "6.17.4-arch1") == "ctimer")' \
    '  assert(async.safe_sampler("cpu", "6.160.0") == "cpu")' 'end)'
check "perf events are avoided on the kernels that they freeze" exits 0 "ok 1"

for name in profile-types sampling-rate snapshot-options accuracy; do
    run run "$name" --filter "no such name"
    check "the shipped scenario $name loads" exits 2 'nothing has "no such name"'
done

done_testing
