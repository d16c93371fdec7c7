#!/usr/bin/env bash
# tare topology, doctor and machine; placements on live JVMs; and jemalloc.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

counts_in() {
    for file in "$@"; do
        "$tare" topology --xml "$corpus/topologies/$file" --json | jq -r --arg file "$file" \
            '[$file, .packages, .numa_nodes, .l3_caches, .cores, .pus, .cpu_kinds] | @tsv'
    done
}
if [[ -d $corpus/topologies ]]; then
    tail -n +2 "$corpus/topologies/expected.tsv" >expected.tsv
    mapfile -t files < <(cut -f 1 expected.tsv)
    check "every public topology gives its counts" diff expected.tsv <(counts_in "${files[@]}")
    run topology --xml "$corpus/topologies/raptorlake-hybrid.xml" --placement p-cores+smt
    check "a placement is marked on the drawing" exits 0 "[8B 9B] [10A 11A]" "a swapped duet"
    run topology --xml "$corpus/topologies/epyc-9654-2s.xml" --placement cross-numa --svg
    check "the SVG is XML, with the same marks" test "$(xmllint --xpath \
        'count(//*[local-name() = "text"][translate(., "0123456789", "") = "A"])' out)" = 2
else
    skip "the public topologies" "they are not beside the project"
fi
echo '<topology' >broken.xml
run topology --xml broken.xml
check "a damaged file is not taken for this machine" exits 2 "not a topology"

# fact PATH TEXT
fact() {
    mkdir -p "saved${1%/*}"
    echo "$2" >"saved$1"
}
fact /proc/self/cgroup $'4:cpu,cpuacct:/job\n0::/pod/app'
fact /sys/fs/cgroup/pod/cpu.max '50000 100000'
fact /sys/fs/cgroup/pod/app/cpu.max 'max 100000'
fact /sys/fs/cgroup/cpu/job/cpu.cfs_quota_us -1
fact /proc/stat 'cpu  50 0 0 40 0 0 0 10 0 0'
fact /sys/devices/system/cpu/cpu0/cpufreq/scaling_governor powersave
fact /sys/devices/system/cpu/intel_pstate/no_turbo 0
fact /sys/devices/system/clocksource/clocksource0/current_clocksource tsc
fact /sys/kernel/mm/transparent_hugepage/enabled '[always] madvise never'
run doctor --root saved --json
check "doctor reads a machine's settings" json '.facts == {perf_event_paranoid: null, smt: null,
    governor: "powersave", turbo: true, huge_pages: "always", clock_source: "tsc", quota_cpus: 0.5,
    steal_share: 0.1, load_average: null}'
check "and judges each, with its effect and fix" json 'all(.findings[]; .effect and .fix) and
    (.findings | map({(.name): .status}) | add | [.governor, .turbo, ."huge pages", ."CPU quota",
    ."steal time", ."clock source", .SMT]) == [("warning" | ., ., ., ., .), "ok", "unknown"]'
facts=$(jq -c '.facts | keys' out)

if runs_slow "the kernels of tare machine"; then
    run machine --pairs 2 --json --out lab
    check "tare machine is an ordinary run, with the same facts" json ".state == \"complete\" and
        (.comparisons | length) == 2 and (.machine.facts | keys) == $facts" lab/result.json
    check "every kernel gives an interval, or lacks its hardware" json '.benchmarks | length > 25 and
        all(if .value then .value | .low > 0 and .low <= .high
        else .unavailable | test("one NUMA|one core|as slow as memory") end)'
    check "the noise says how long 1% takes" json '.noise | length == 2 and
        all(.seconds_for_one_percent | .low > 0 and .low <= .estimate and .estimate <= .high)'
fi

leak=-agentpath:$root/build/tests/overhead/libleak.so
run overhead --json --workload compute --allocator jemalloc:narenas=2 --flags "$leak=8000000" \
    --pairs 2 --warmup 500ms --window 1500ms
check "a leak is measured in native bytes a second" first '.allocator == "jemalloc:narenas=2" and
    (.readings | (.native_growth_bytes_per_second.difference.estimate / 8e6 | . > 0.8 and . < 1.2) and
    .native_resident_bytes.baseline.estimate > .native_allocated_bytes.baseline.estimate)'
measure --workload compute --profiler none --allocator jemalloc:nareans=2
check "a misspelt option of jemalloc's is no measurement" exits 3 "nareans"
echo "require 'tare'.overhead { allocator = { 'jemalloc', library = 'broken.xml' } }" >s.lua
run run s.lua
check "nor is a jemalloc that was not loaded" exits 3 "jemalloc was not loaded"

run topology --json
read -r low high _ < <(jq -r '[.layout[].cores[][0]] - ([.layout[].cores[][0]] - .usable_cpus) | join(" ")' out)
if [[ -z $high ]]; then
    skip "placements on live JVMs" "they need two cores"
    done_testing
    exit
fi

has_burnt_for_a_while() {
    (($(cat live/launches/*/pair-001-profiled/dose.txt | wc -l) > 70))
}

# affinities COMMAND…: runs tare overhead, and prints the CPUs and name of each thread of its first
# profiled JVM, as the kernel has them once it is warm.
affinities() {
    local tare_pid jvm thread
    rm -rf live
    "$@" --workload compute --profiler dose:5% --pairs 2 --warmup 2s --out live >out 2>err &
    tare_pid=$!
    await has_burnt_for_a_while
    jvm=$(pgrep -P "$(pgrep -d, -P $tare_pid || echo $tare_pid)" -f pair-001-profiled)
    for thread in /proc/"$jvm"/task/*; do
        echo "$(awk '/^Cpus_allowed_list/ { print $2 }' "$thread/status") $(<"$thread/comm")"
    done
    awk '{ print "memory", $2; exit }' "/proc/$jvm/numa_maps" 2>/dev/null
    kill $tare_pid
    wait $tare_pid
}

# all_on CPU FILE [BUT_NOT]
all_on() {
    grep -q "^$1 tare-worker" "$2" && ! grep -v -e "^$1 " -e ^memory -e "${3:-^$}" "$2"
}

affinities taskset -c "$low" "$tare" overhead >seen
check "under taskset, every thread stays on the one CPU allowed" all_on "$low" seen
affinities "$tare" overhead --placement "cpus:$low+profiler-far+local-memory" >seen
check "every thread is on the CPU asked for" all_on "$low" seen tare-dose
check "but the profiler's is on another" grep -qv "^$low " <(grep tare-dose seen)
if grep -q ^memory seen; then
    check "and memory is bound" grep -q '^memory bind:' seen
else
    skip "memory is bound" "this kernel has no NUMA support"
fi

measure --workload compute --profiler none --placement "cpus:$low/$high" --placement "cpus:$high" \
    --placement cpus:99999
check "explicit CPUs make a duet only if both sides have some" json "[.comparisons[] |
    [.schedule, .placement.sides]] == [[\"duet\", [[$low], [$high]]], [\"turns\", [[$high]]]]"
check "a placement that cannot be met is skipped with its reason" json \
    '.skipped[0].reason | contains("CPUs 99999 were asked for")'

if ((low == 0 && high == 1)); then
    HWLOC_THISSYSTEM=1 HWLOC_SYNTHETIC='l3:2 core:1 pu:1' run overhead --json --workload compute \
        --profiler dose:5% --side-by-side 2 --pairs 3 --warmup 100ms --window 100ms
    check "pairs run side by side where there are two L3 caches" first '.pairs == 3 and
        [.side_by_side[].sides] == [[[1]], [[0]]] and .evidence.samples > 0'
else
    skip "pairs side by side" "the made-up caches need CPUs 0 and 1"
fi

done_testing
