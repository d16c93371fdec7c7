#!/usr/bin/env bash
# The agent on every JDK, and tare snapshot against known shapes, the JDK's jfr and Google's pprof.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"
share=$root/build/share
types=(cpu wall heap threads contention peak_heap heap_alloc)

# work JDK_HOME CLASS FLAG…: runs that workload until it has done a thousand operations, and a while.
work() {
    head -c 256 /dev/zero >progress
    {
        echo
        for _ in {1..600}; do
            (($(od -An -t u8 -j 128 -N 8 progress) < 1000)) || break
            sleep 0.1
        done
        sleep 0.5
    } | "$1/bin/java" -Xmx512m "${@:3}" -cp "$share/workloads.jar" tare.Main "$2" progress workers=1
}

# share_of METHOD: of the last snapshot's total, as a jq expression.
share_of() {
    echo "(([.rows[] | select(any(.frames[]; endswith(\".$1\"))).value] | add // 0) / .total)"
}

profiles_all() {
    local options=cpu=4000000,wall=20000000,threads=100000000,contention=1000,gc,cpu.by_thread
    (($2 == 8)) || options+=,heap=65536,peak_heap=65536,heap_alloc=65536,allocations.by_type
    work "$1" tare.shapes.Heap "-agentpath:$share/libtare.so=$options,file=heap.tare" || return 1
    for type in cpu wall threads gc; do
        run snapshot heap.tare --type "$type" --json
        json '.total > 0 and .warnings == []' || return 1
    done
    (($2 > 8)) || return 0
    run snapshot heap.tare --type heap --json
    json "$(share_of spike) == 0 and (.total / 1048576 - 65 | fabs) < 12" || return 1
    run snapshot heap.tare --type peak_heap --json
    json "($(share_of spike) - 0.6 | fabs) < 0.08" || return 1
    run snapshot heap.tare --type heap_alloc --by-type --json
    json '.rows[0] | .class == "byte[]" and (.frames[0] | test("churn"))'
}

for major in 8 11 17 21 25; do
    takes_jdk "$major" || continue
    check "JDK $major: the agent finds what is alive, at the peak and in all" profiles_all "$home" $major
    newest=$home
done

survives_churn() {
    javac -d . "$root/tests/agent/Churn.java" && "$newest/bin/java" -XX:+UseZGC -Xmx256m \
        "-agentpath:$share/libtare.so=cpu=100000,wall=1000000,contention=1,heap=4096,file=churn.tare" \
        Churn 3 && run snapshot churn.tare --type contention --json && json '.total > 0'
}
check "the agent survives the churn of threads and classes" survives_churn
check "it refuses a bad option" grep -q 'bad option "cpus"' \
    <("$newest/bin/java" "-agentpath:$share/libtare.so=cpus=1,file=x" -version 2>&1)

pprof_agrees() {
    local total
    run snapshot "$1" --type "$2" -o "$2.pb.gz" --json
    total=$(jq .total out)
    go tool pprof -top -unit "$(jq -r '{bytes: "B", nanoseconds: "ns"}[.unit] // "count"' out)" \
        "$2.pb.gz" | grep -E "of ${total}[a-zA-Z]* total"
}
for type in "${types[@]}"; do
    file=heap.tare
    [[ $type == contention ]] && file=churn.tare
    name="Google's pprof shows the total of $type"
    if ! command -v go >/dev/null; then
        skip "$name" "go is not installed"
    elif runs_slow "$name"; then # Go first compiles it, for two minutes
        check "$name" pprof_agrees $file "$type"
    fi
done

loads_unchanged() {
    run snapshot heap.tare "${@:2}" -o "$1" --json && cp out first &&
        run snapshot "$1" --json && json '.rows // .snapshots | length > 0' && cmp first out
}
for file in saved.json saved.pb.gz; do
    check "$file loads unchanged" loads_unchanged $file --type cpu --by-thread --min 1
done
printf 'return {\r\n  GC = true, allocations = { by_type = true, min = "1M" },\r\n}\r\n' >config.lua
check "so do several types, with their configuration" loads_unchanged all.json --config config.lua
run inspect saved.pb.gz --json
check "inspect reads pprof" json '.kind == "pprof" and .sample_types[0].total > 0'
run snapshot saved.json --min 0
check "rows under a saved threshold cannot come back" exits 2 "under its threshold"

work "$newest" tare.shapes.Heap -XX:StartFlightRecording=settings=profile,filename=r.jfr >/dev/null
jfr_total() {
    "$newest/bin/jfr" print --json --stack-depth 1 --events "$1" r.jfr | jq "[.recording.events[] | $2] | add"
}
run snapshot r.jfr --type cpu --json
check "CPU samples are those of the JDK's jfr" json ".total == $(jfr_total jdk.ExecutionSample 1)"
run snapshot r.jfr --type heap_alloc --granularity method --json
check "so are the allocated bytes, but for those of the JVM's start" json \
    "$(jfr_total jdk.ObjectAllocationSample .values.weight) - .total | . >= 0 and . < 64e6"
second=$(jq '.rows[1].value' out)
run snapshot r.jfr --type heap_alloc --granularity method --min "$second" --json
check "a threshold keeps only greater values" json ".rows | length == 1 and .[0].value > $second"
run snapshot r.jfr --type heap_alloc --by-thread --by-type --format collapsed
check "collapsed stacks run from the root" grep -qE '^\[tare-worker\];java.lang.Thread.run;.*;byte\[\] [0-9]+$' out

run snapshot r.jfr --type cpu --by-type
check "only allocations split by type" exits 2 "only allocations"
run snapshot r.jfr --type wall
check "a type that the file lacks is no zero" exits 2 "holds no wall samples"
run snapshot r.jfr
check "several types need a choice" exits 2 "choose --type from cpu"
run snapshot saved.json -o saved.json
check "the input is not overwritten" exits 2 overwrite
run snapshot config.lua
check "another kind of file is refused" exits 2 "not a profile"

done_testing
