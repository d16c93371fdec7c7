#!/usr/bin/env bash
# The shipped workloads: each runs, checks itself, and does what the JVM says that it does.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

briefly=(--pairs 2 --warmup 50ms --window 100ms)
new=(--workload={deep-stacks,exceptions,native-calls,class-churn,thread-churn,idle-threads})
new+=(--workload={safepoints,virtual-threads})
if runs_slow "measuring lucene and javac"; then
    new+=(--workload={lucene,javac} --set documents=300 --set methods=2)
fi
majors=("$(installed_jdks | jq 'map(.major) | max')")
runs_slow "every workload on JDK 8" && majors=(8 "${majors[@]}")
for major in "${majors[@]}"; do
    takes_jdk "$major" || continue
    measure "${new[@]}" --profiler none --jdk "$major"
    check "JDK $major: every workload runs and checks its output" every '.verdict != "invalid"'
    check "JDK $major: virtual threads are skipped only where they are absent" json \
        "[.skipped[].reason] == if $major < 21 then [\"virtual-threads needs JDK 21 or later\"]
        else [] end"
done
check "what was achieved stands beside what was asked" json '[.comparisons[].achieved[] |
    select(.asked) | [.asked, .baseline.estimate]] | length > 1 and all(.[0] == .[1])'

if runs_slow "the JVM agrees with what the workloads count"; then
    run run "$root/tests/lua/workloads.lua"
    check "the JVM agrees with what the workloads count" exits 0
fi

measure --workload alloc-storm --set burst=100ms
check "bursts need a rate" exits 2 "burst needs a rate"

run run worst-case --profiler dose:1% --filter deep --filter exceptions --filter native --filter idle \
    --filter compute "${briefly[@]}" --out ranked
# shellcheck disable=SC2016 # jq's variable
check "worst-case ranks by the lower bound" json '.comparisons as $all |
    [.rankings[][] | $all[.].overhead.low] | length == 5 and . == (sort | reverse)' ranked/result.json
check "and says what chance alone would give" exits 0 "of 5 comparisons" "seldom more than 1."

if (($(nproc) < 2)); then
    skip "contention and service" "they need two cores"
    done_testing
    exit
fi

measure --workload contention --set=lock={read-write,cas,queue} --profiler none
check "every kind of contention keeps its state right" every '.verdict != "invalid" and
    all(.pair_records[].baseline.readings.blocked_share; . >= 0)'

# However slow the machine, a request that is due in a stall waits for its end.
run overhead --json --workload service --set rate=50 --flags -Dtare.stall.ms=400 --pairs 2 \
    --warmup 3200ms --window 2s --budget 'P50 = 100000000%, max=1%' --out service
check "latency counts from when a request was due" first '.metric == "latency" and
    .schedule == "sequential" and all(.pair_records[].profiled; .readings.latency_p99_seconds > 0.25)'
check "budgets name their statistics" first '.latency_statistic == "p50" and
    (.latency | map_values(.budget_limit)) == {p50: 1000000, p99: null, "p99.9": null, max: 0.01}'

# maximum_by_library LOG: in seconds, as HdrHistogram's own tool reads the saved log.
maximum_by_library() {
    java -cp "$root/build/share/hdrhistogram.jar" org.HdrHistogram.HistogramLogProcessor -i "$1" \
        -outputValueUnitRatio 1e6 | awk '/^#\[Max/ { print $3 / 1000 }'
}
launch=$(jq -r '.comparisons[0].pair_records[0].profiled.folder' out)
check "the saved histogram has the same maximum" first ".pair_records[0].profiled.readings |
    .latency_max_seconds - $(maximum_by_library "$launch/latency.hlog") | fabs < 0.001"

run overhead --json --workload service --set rate=1000 --set work=10ms --profiler none --pairs 2 \
    --warmup 1s --window 1s
check "a rate that the baseline cannot hold is said" exits 3 "cannot hold 1000 requests a second"
check "and is not measured" first '.overhead.estimate == null and .latency == null'

measure --workload compute --budget p99=5%
check "a budget on latency needs a load" exits 2 "only a service under a load has it"
measure --workload service --budget p95=5%
check "an unknown statistic is refused" exits 2 'unknown reading "p95"'

done_testing
