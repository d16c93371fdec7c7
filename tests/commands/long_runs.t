#!/usr/bin/env bash
# Dry runs, resuming, shards and Slurm.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

briefly=(--pairs 2 --warmup 50ms --window 100ms)
scenario=$'it\'s $(touch "ran") #\n%j.lua'
cat >"$scenario" <<'LUA'
local tare = require "tare"
tare.overhead { workload = { "compute", threads = 1 }, profiler = "none", gc = { "serial", "g1" } }
tare.test("a test", function() end)
tare.overhead { workloads = { "live-set" }, profilers = { "jfr:wall", "none" } }
LUA

# contents RUN: what it measured, skipped and tested.
contents() {
    jq -c '.state, (.comparisons, .skipped, .tests | map([.index, .name, .gc, .pairs]))' "$1/result.json"
}

same_as_local() {
    diff <(contents local) <(contents "$1")
}

run run "$scenario" "${briefly[@]}" --dry-run --out dry
check "a dry run lists the matrix and its time" exits 0 "skipped: jfr:wall" "a test" "The comparisons take"
check "and writes nothing" test ! -e dry
run run "$scenario" --dry-run --filter SERIAL
check "a filter selects from it" test "$(grep -c '^[0-9]' out)" = 1
run run "$scenario" "${briefly[@]}" --out local

"$tare" run "$scenario" "${briefly[@]}" --out killed >/dev/null 2>&1 &
await json '.comparisons | length > 1' killed/result.json
kill -KILL $!
wait $! 2>/dev/null
finished=$(jq -c '.comparisons[0].pair_records' killed/result.json)
run run "$scenario" --pairs 3 --out killed --resume
check "resuming refuses other options" exits 2 "cannot resume"
sed 's/live-set/compute/' "$scenario" >changed.lua
run run changed.lua "${briefly[@]}" --out killed --resume
check "and a changed scenario" exits 2 "cannot resume"
run run "$scenario" "${briefly[@]}" --out killed --resume
check "after a kill, it completes the run" same_as_local killed
check "without repeating what was finished" json ".comparisons[0].pair_records == $finished" \
    killed/result.json
check "and its TAP has every line" test "$(grep -c '^ok' out)" = 5

for shard in 1 2; do
    run run "$scenario" "${briefly[@]}" --shard $shard/2 --out "shard-$shard"
done
run merge shard-2 shard-1 shard-2 --out merged
check "shards merge to the same comparisons" same_as_local merged
run merge shard-1 --out half
check "a missing shard is said" exits 3 "3 of the 5"
run run changed.lua "${briefly[@]}" --shard 3/5 --out other
run merge shard-1 other --out mixed
check "a shard of another scenario is refused" exits 2 "not those of the run"
run run "$scenario" --shard 0/2
check "shards count from 1" exits 2 "from 1 to N"

# Runs inside ci/slurm, and cancels the fourth task while it waits.
with_one_cancelled() {
    SQUEUE_PARTITION=other SQUEUE_NAMES=other "$@" >out 2>err &
    until job=$(squeue --noheader --format %F | head -1) && [[ $job ]] || ! kill -0 $!; do
        sleep 0.1
    done
    scancel "${job}_4"
    ss -Hltnp | grep slurm | awk '{ print $4 }' >listening
    wait $!
}
export -f with_one_cancelled

cat >Harness.java <<'JAVA'
class Harness {
    public static void main(String[] words) {
        System.exit(words.length == 3 && new java.io.File(words[2], "work").mkdirs() ? 0 : 1);
    }
}
JAVA
javac -J-XX:TieredStopAtLevel=1 Harness.java && jar cfe dacapo-23.jar Harness Harness.class
run overhead --pairs 2 --profiler none --out suite -- java -jar dacapo-23.jar h2
check "each launch of DaCapo has a new scratch folder" exits 0
check "which is not kept" test -z "$(find suite -name work)"

# A second cluster needs an accounting database, so stand-ins play one.
mkdir far
printf '#!/bin/sh\necho "$*" >asked\necho "7;far"\n' >far/sbatch
printf '#!/bin/sh\necho "$*" >polled\necho "CLUSTER: far"\necho "7_[1-5]"\n' >far/squeue
# shellcheck disable=SC2016 # for the script
printf '#!/bin/sh\necho "$* $SCANCEL_STATE" >cancelled\n' >far/scancel
chmod +x far/*
PATH=$scratch/far:$PATH SCANCEL_STATE=RUNNING "$tare" run "$scenario" --slurm \
    --slurm-option=--clusters=near,far --out 'far away' >out 2>err &
check "a job is awaited on the cluster that took it" await grep -e --clusters=far polled
kill $! && wait $!
check "and cancelled there" grep -x '7 --clusters=far ' cancelled
check "it gets the node's memory by default" grep -e --mem=0 asked

if ! PATH=$PATH:/usr/sbin command -v slurmctld munged >/dev/null; then
    skip "Slurm" "it is not installed"
elif ! unshare --uts true 2>/dev/null && ! unshare --map-root-user --uts true 2>/dev/null; then
    skip "Slurm" "keeping it on loopback needs a namespace, which is refused here"
else
    timeout 200 "$root/ci/slurm" bash -c 'with_one_cancelled "$@"' bash \
        "$tare" run "$scenario" "${briefly[@]}" --slurm --slurm-option=--mem-per-cpu=1M --out 'on slurm'
    status=$?
    check "Slurm gives the same comparisons" same_as_local 'on slurm'
    check "only the cancelled task is submitted again, whatever filters squeue" exits 0 "has 5 of the 5" "has 1 of the 5"
    check "a name stays text in the job's script" test ! -e ran
    check "Slurm listened on loopback alone" test "$(cut -d : -f 1 listening | uniq)" = 127.0.0.1
fi

done_testing
