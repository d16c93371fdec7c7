#!/usr/bin/env bash
# Disks, streams, users and locales that are not as they should be.
# shellcheck source=tests/lib/installed.sh
source "$(dirname "$0")/../lib/installed.sh"
mkdir -m 777 tmp
export TMPDIR=$scratch/tmp
quickly=(--workload compute --profiler none --warmup 50ms --window 50ms)

has_pairs() {
    json ".comparisons[0].pair_records | length >= $2" "$1/result.json"
}

# start FOLDER: a long run in the background, which has finished two pairs.
start() {
    # Under nohup, tare would rightly ignore the hang-up.
    env --default-signal=HUP "$tare" overhead "${quickly[@]}" --pairs 1000 --timeout 2s \
        --out "$scratch/$1" >out 2>err &
    tare_pid=$!
    await has_pairs "$1" 2
}

finish() {
    wait $tare_pid
    status=$?
}

# signal SIGNAL FOLDER: sends it to one JVM after another of that run, until tare gives up.
signal() {
    while kill -0 $tare_pid 2>/dev/null; do
        pgrep -P "$(pgrep -d, -P $tare_pid || echo $tare_pid)" -f "java .*$scratch/$2/.*-profiled/" | tee -a signalled | xargs -r kill "-$1" 2>/dev/null
        sleep 0.2
    done
    finish
}

start killed
signal KILL killed
check "a JVM that is killed" exits 3 "ended by signal 9" "memory ran out"
check "loses no pair" has_pairs killed 2
start stopped
signal STOP stopped
check "a JVM that is stopped" exits 3 "within 2.00 s, so it was ended"
check "loses no pair" has_pairs stopped 2
check "neither leaves its counters in /tmp" test -z "$(sed "s|^|/tmp/hsperfdata_$(id -un)/|" signalled | xargs ls 2>/dev/null)"

start shared
"$tare" overhead --out shared >second 2>&1
check "a second run into one folder is refused" test $? == 2 -a "$(grep -c 'another tare is writing' second)" == 1
kill -HUP $tare_pid
finish
check "a hang-up ends the first as Ctrl-C does" exits 3 "interrupted" "95% interval"

run overhead --profiler none --out flood -- java -Dact=flood -jar "$puppet"
check "a flood of output is cut off" exits 3 "printed more than 1.00 GB"
rm -r flood
echo "require 'tare'.test('flood', function(t)
  t:launch { command = { 'java', '-Dact=flood', '-jar', '$puppet' } }:wait { within = '5m' } end)" >flood.lua
run run flood.lua --out flood
check "in a test too" exits 3 "printed more than 1.00 GB"
rm -r flood

"$tare" overhead "${quickly[@]}" --pairs 2 --json --out closed >&- 2>err
status=$?
check "a closed stdout is said" exits 3 "cannot write to standard output"
check "and loses no pair" has_pairs closed 2
"$tare" run overhead --filter calibrated "${quickly[@]:2}" --pairs 2 --out unread 2>err | true
check "a reader that leaves does not stop the run" json '.state == "complete"' unread/result.json

taskset -c "$(taskset -cp $$ | grep -o '[0-9]*$')" "$tare" overhead "${quickly[@]}" --pairs 2 --json >out 2>err
check "one CPU gives turns" first '.schedule == "turns" and .overhead.low != null'

if localedef -i de_DE -f UTF-8 "$scratch/de_DE.UTF-8" 2>/dev/null; then
    env LOCPATH="$scratch" LC_ALL=de_DE.UTF-8 "$tare" overhead --json "${briefly[@]}" \
        --profiler dose:2.5% --profiler jfr --out german >out 2>err
    check "the JVM writes decimal commas" grep -rqE '[0-9],[0-9]+ms' german/launches
    check "and tare reads them" every '.evidence.samples > 0 and
        (.readings.gc_pause_seconds.baseline.estimate | . > 0 and . < 1)'
else
    skip "decimal commas" "the locales package is missing"
fi

head -c 3000 closed/result.json >unread/result.json
for command in report "export --format csv" "history --store h.db --add" "run overhead --resume --out"; do
    read -ra words <<<"$command"
    run "${words[@]}" unread
    check "tare ${words[0]} names a damaged result" exits 2 "result.json" "restore it"
done
check "and leaves it as it was" cmp unread/result.json <(head -c 3000 closed/result.json)

measure --jdk 99
check "a JDK that is not there" exits 2 "JDK 99 was not found"

# in_private_mounts SCRIPT: there, $@ is a quick tare overhead.
in_private_mounts() {
    unshare --map-root-user --mount bash -c "$1" bash "$tare" overhead "${quickly[@]}" >out 2>err
    status=$?
}

# shellcheck disable=SC2016
if mkdir disk && unshare --map-root-user --mount mount -t tmpfs none disk 2>/dev/null; then
    in_private_mounts 'mount -t tmpfs -o size=2300k none disk; "$@" --pairs 1000 --out disk
        code=$?; cp -r disk filling; exit $code'
    check "a disk that is filling up stops the run in time" exits 3 "nearly full" "Report: "
    check "with every pair saved" has_pairs filling "$(find filling -name '*-profiled' | wc -l)"
    in_private_mounts 'mount -t tmpfs -o size=8m none disk; "$@" --pairs 1000 --out disk &
        until [[ -d $(echo disk/launches/*/pair-003-baseline) ]]; do sleep 0.05; done
        while kill -0 $!; do cat /dev/zero >>disk/other; done 2>/dev/null
        wait $!; code=$?; cp -r disk full; exit $code'
    check "a disk that is suddenly full" exits 3 "free some space"
    check "keeps the pairs from before" has_pairs full 2
    in_private_mounts 'mount -t tmpfs none /usr/lib/jvm; HOME=$PWD XDG_DATA_HOME= JAVA_HOME= PATH=/none "$@"'
    check "no JDK at all" exits 3 "no JDK was found"
else
    skip "a full disk, and no JDK at all" "this user may not mount in a namespace"
fi

install_in installed
mkdir -m 555 read-only
measure --out read-only
check "a read-only folder" exits 2 "Permission denied" "choose another folder"

check "none of this leaves a process" test -z "$(pgrep -f "$scratch/")"
check "or a temporary file" test -z "$(find . -path './tmp/*' -o -name '*.part' -o -name 'tare-??????' ! -name tare-kernel)"

done_testing
