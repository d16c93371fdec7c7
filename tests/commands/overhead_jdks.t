#!/usr/bin/env bash
# JFR on H2 with every JDK, and its evidence against the JDK's own reader.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

# The window's start is saved to a hundredth of a second, so samples at its edges may go either way.
samples_agree() {
    local launch
    launch=$(jq '.comparisons[0].pair_records[0].profiled' out)
    TZ=UTC "$1/bin/jfr" print --json --stack-depth 1 --events jdk.ExecutionSample \
        "$(jq -r .folder <<<"$launch")/recording.jfr" >printed.json
    jq -e --argjson launch "$launch" '
        [.recording.events[].values.startTime | capture("(?<whole>[^.Z]*)(?<part>[.0-9]*)") |
            (.whole + "Z" | fromdate) + ("0" + .part | tonumber) - $launch.window_start_epoch_seconds]
        | def inside($slack): map(select(. >= -$slack and . < $launch.window_seconds + $slack)) | length;
        $launch.evidence["jdk.ExecutionSample"] as $ours |
        $ours >= inside(-0.01) and $ours <= inside(0.01) and $ours < length' printed.json
}

for major in 8 11 17 21 25; do
    takes_jdk "$major" || continue
    run overhead --json --workload h2 --profiler jfr:profile --jdk $major --pairs 2 --warmup 1s \
        --window 1s --out "jdk $major,x"
    check "JDK $major: h2 under JFR gives a verdict, with samples" first ".jdk == $major and
        .verdict != \"invalid\" and .evidence.events[\"jdk.ExecutionSample\"] > 0 and
        .readings.recording_bytes_per_second.profiled.estimate > 0 and
        .readings.profiler_cpu_seconds_per_operation.profiled.estimate > 0"
    check "JDK $major: the samples counted are those inside the window" samples_agree "$home"
done

echo '<?xml version="1.0"?><configuration version="2.0"></configuration>' >'empty one.jfc'
measure --workload compute --profiler 'jfr:empty one.jfc'
check "a recording that holds nothing is invalid" exits 3 "no proof that"
check "an invalid comparison has no estimate" first \
    '.verdict == "invalid" and .overhead.estimate == null'

printf '%s\r\n' '<?xml version="1.0"?>' '<configuration version="2.0">' \
    '<event name="jdk.ExecutionSample"><setting name="enabled">true</setting>' \
    '<setting name="period">10 ms</setting></event></configuration>' >own.jfc
measure --workload compute --profiler jfr:own.jfc
check "the user's settings decide what is recorded" first \
    '.evidence.events | keys == ["jdk.ExecutionSample"]'

if home=$(jdk_home 17); then
    measure --workload compute --profiler none --jdk "$home" --gc cms --gc Serial
    check "in a matrix, a GC that the JDK lacks is skipped" json \
        '[.comparisons[].gc] == ["serial"] and (.skipped[0].reason | contains("no cms GC"))'
    measure --workload compute --profiler none --jdk 17 --gc cms
    check "on its own, it is an error" exits 2 "has no cms GC"
    measure --workload compute --jdk 17 --flags -XX:+UseNoSuchFlag
    check "a flag that the JVM refuses is no profiler" exits 3 "UseNoSuchFlag"
    measure --workload compute --jdk 17 --flags -XX:+UseAdaptiveGCBoundary
    check "nor is a flag that it ignores" exits 3 "UseAdaptiveGCBoundary"
else
    skip "a GC that the JDK lacks" "JDK 17 is not installed"
fi

done_testing
