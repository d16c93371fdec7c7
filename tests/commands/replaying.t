#!/usr/bin/env bash
# tare replay. How well it fits and predicts is a matter of timing, for ci/benchmark replay.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

# made_up_log COLLECTIONS SECONDS_APART PAUSE HEAP_MB EDEN_MB [FLAGS]: as JDK 8 logs Parallel. The
# collection at 50,000 s takes 4 s.
made_up_log() {
    echo "CommandLine flags: -XX:+UseParallelGC ${6:-}"
    awk -v count="$1" -v gap="$2" -v pause="$3" -v heap=$(($4 << 10)) -v eden=$(($5 << 10)) 'BEGIN {
        for (i = 1; i <= count; i++)
            printf "%.3f: [GC (Allocation Failure) [PSYoungGen: %dK->512K(%dK)] %dK->4096K(%dK), %.7f secs]\n",
                i * gap, eden + 512, eden + 1024, eden + 4096, heap, i * gap == 50000 ? 4 : pause }'
}
made_up_log 20 0.1 0.04 256 20 >short.log
made_up_log 17280 5 1 32768 10000 >long.log

run run "$root/tests/fit/properties.lua"
check "the fit's properties hold" exits 0
run run "$root/tests/fit/procedure.lua"
check "so does the procedure, on made-up launches" exits 0

java=$(installed_jdks | jq -r "max_by(.major).home")/bin/java
"$java" -XX:+UseG1GC -Xms64m -Xmx64m -Xlog:gc*:real.log -cp "$root/build/share/workloads.jar" \
    tare.causes.Recipe keep=16m,1k churn=100m,1k idle=200 system-gc=1 churn=100m,1m idle=200 churn=100m,1k >/dev/null
figures() {
    jq -S '[keys, .causes, .pause_seconds, .live_bytes, .allocation.bytes, [.findings[].text]]'
}
run replay real.log --no-arms --json --bundle bug.tar.gz
check "a real log is replayed" json '(.fidelity | IN("close", "rough", "poor")) and .arms == [] and
    .gc == "g1" and .replay.explicit_collections == 1 and .replay.humongous.allocated_bytes > 0'
check "the original is what tare inspect gives" diff <(jq .original out | figures) <("$tare" inspect real.log --json | figures)
check "and the replay has its keys" json '(.original | keys) == (.replay | keys)'
check "what is hidden comes with its flag" json '.hidden | any(.remedy // "" | contains("gc+humongous=debug"))'

reproduces_without_tare() {
    tar -xzf bug.tar.gz && ! grep -r -e "$scratch" -e real.log bug &&
        bug/reproduce.sh "${java%/bin/java}" && grep -F "(System.gc())" bug/run/gc.log
}
check "a bundle needs only a JDK, and names nothing of the user's" reproduces_without_tare

# No thread allocates 200 GB a second.
made_up_log 10 0.001 0.0001 256 200 "-XX:SurvivorRatio=6 -XX:OnError=./planted -XX:OnOutOfMemoryError=./planted \
-javaagent:planted.jar -XX:+HeapDumpBeforeFullGC -XX:Flags=planted" >hostile.log
run replay hostile.log --arm '--name roomy --heap 300M' --out hostile
check "a poor fit says so, and recommends nothing" exits 0 "is a poor" "recommends nothing" "roomy"
check "the file's GC flags are taken" grep -q SurvivorRatio=6 hostile/launches/01-fit-1/command.txt
check "and no others" test -z "$(grep -rl -e planted -e HeapDump hostile/launches/*/command.txt)"
check "the result is saved" json '.arms[0] | .name == "roomy" and .summary.gc == "parallel"' hostile/launches/replay.json

head -n 4 short.log >few.log
echo hello >words.txt
gzip <long.log | head -c 20000 >cut.log.gz
cat real.log real.log >twice.log
while IFS='|' read -r line words; do
    eval "run replay $line"
    check "tare replay $line is refused" exits 2 "$words"
done <<'LINES'
|name a GC log
absent.log|absent.log
words.txt|neither a JFR recording nor a GC log
few.log|it has 3 collections
cut.log.gz|cannot replay cut.log.gz
twice.log|several runs
short.log --bundle bug.zip|.tar.gz
short.log --bundle absent/bug.tar.gz|absent/
short.log --arm '--profiler jfr'|an arm of a replay takes
short.log --arm '--heap lots'|arm 1
short.log --arm '--flags -XX:+NoSuchFlag'|Unrecognized VM option
short.log --arm '--heap 1g --flags -Xmx2g'|given twice
LINES

echo 'require "tare".replay { from = "hostile.log", arms = {} }' >s.lua
run run s.lua
check "in a scenario, a poor fit fails" exits 1 "the fit is poor" "Allocation"

done_testing
