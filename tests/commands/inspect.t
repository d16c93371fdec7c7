#!/usr/bin/env bash
# tare inspect's options, packed files and bad files, on the recording of tests/jfr/sample.h.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

build=$(dirname "$tare")
cmake --build "$build" --target jfr_write_seeds >/dev/null && "$build/tests/jfr_write_seeds" || exit 1
mv one-chunk.jfr a.jfr
size=$(wc -c <a.jfr)
log=$root/tests/gclog/jdk21-g1.log

# samples CODE COUNT [TEXT…]: the last run's exit code, its number of samples, and what it said.
samples() {
    exits "$1" "${@:3}" && json ".events[\"jdk.ExecutionSample\"] == $2"
}

lines() {
    exits 0 && jq -es "$1" out
}

# damage OFFSET BYTES: copies a.jfr to bad.jfr, with these bytes in printf's notation.
damage() {
    cp a.jfr bad.jfr
    printf %b "$2" | dd of=bad.jfr bs=1 seek="$1" conv=notrunc status=none
}

run inspect a.jfr
check "the summary is for people" exits 0 "JDK         17.0.1+2" "GC          g1" "9.77 KB/s" \
    "400 B of events dropped in 1 gap;" "median 2.00 ms" "4  jdk.ExecutionSample"
run inspect a.jfr --json
check "--json has the same figures" json '.kind == "jfr" and .causes == {"System.gc()": 2} and
    .pauses == 3 and .pause_seconds == 0.007 and .worst_pause_seconds == 0.004 and
    .allocation.bytes_per_second == 10000 and .data_loss == {times: 1, bytes: 400} and
    .jvm.pid == 4321 and .seconds == 1 and .warnings == []'
mv out plain.json

for name in jdk.ExecutionSample executionsample 'jdk.Exec*'; do
    run inspect a.jfr --event "$name"
    check "--event $name streams the samples" lines 'map(.type) == [range(4) | "jdk.ExecutionSample"]'
done
run inspect a.jfr --event DataLoss,Fields --event GCPhasePause
check "--event takes several names" lines 'length == 4'
run inspect a.jfr --event ExecutionSample --stack-depth 1
check "--stack-depth keeps the top" lines '.[0].values.stackTrace.frames | map(.line) == [20]'
run inspect a.jfr --stacks
check "--stacks counts each stack" \
    lines 'map([.count] + .frames) == [[2, "a.B.leaf", "a.B.main"], [1, "a.B.main"]]'
run inspect a.jfr --event ExecutoinSample
check "a mistyped event gets a suggestion" exits 2 'did you mean "ExecutionSample"'
run inspect a.jfr --event ''
check "an empty name does not select everything" exits 2 'no event is called ""'
run inspect a.jfr --stack-depth 3
check "--stack-depth alone is refused" exits 2 "--event or --stacks"
run inspect a.jfr --stacks --stack-depth deep
check "a depth must be a number" exits 2 --stack-depth deep
run inspect
check "a file is needed" exits 2 "needs a JFR recording or a GC log"
"$tare" inspect a.jfr --event '*' >/dev/full 2>err
status=$?
check "a full disk is an error" exits 3 "cannot write"

gzip -c a.jfr >packed.log
zip -q packed.zip a.jfr
tar czf packed.tgz a.jfr
for file in packed.log packed.zip packed.tgz; do
    run inspect --json "$file"
    check "$file reads like the plain file" cmp out plain.json
done
run inspect --json - <packed.log
check "so does standard input" cmp out plain.json
cat a.jfr a.jfr >twice.jfr
run inspect --json twice.jfr
check "joined files add up, with a warning of repeats" samples 0 8 "repeat earlier ones"
cat packed.log packed.log >twice.gz
run inspect --json twice.gz
check "so do joined gzip files" samples 0 8
echo "notes on an incident" >notes.txt
zip -qj bundle.zip a.jfr notes.txt "$log"
run inspect --json bundle.zip
check "a bundle's other files are passed over" samples 0 4 "bundle.zip:notes.txt is neither"
check "its log is reported beside its recording" json '.collections == 2 and .gclog.collections > 2'
run inspect "$log" --stacks
check "a log has no stacks" exits 2 "a GC log has no stacks"

run inspect --json flushed-then-finished.jfr
check "an unfinished chunk is read, and so is the next" samples 0 8 "never finished"
run inspect --json unindexed.jfr
check "so is one whose header was never filled in" samples 0 4 "never finished"

while read -r offset bytes message; do
    damage "$offset" "$bytes"
    run inspect bad.jfr
    check "$message" exits 2 "tare: bad.jfr: $message"
done <<'END'
4 \0\0\0\011 byte 4: this is JFR format 0.9, the old format of Oracle JDK 7 and 8
4 \0\01\0\0 byte 4: this is JFR format 1.0, the old format of Oracle JDK 9 and 10
4 \0\03\0\0 byte 4: this is JFR format 3.0, which is unknown
8 \0177 byte 8: a chunk claims 9151314442816
14 \0\01 byte 8: a chunk claims to be smaller than its header
30 \0\0104 byte 68: the metadata is not where the chunk's header says
22 \0\0104 byte 68: a constant pool is not where the chunk says
56 \0377 byte 56: a chunk's clock has no positive rate
68 \0 byte 68: an event's size is too small
71 \0177 byte 68: an event's size runs past the end of its chunk
END

head -c 30 a.jfr >cut.jfr
run inspect cut.jfr
check "a cut header gives the offset" exits 2 "byte 30: the file is truncated"
head -c $((size + 500)) twice.jfr >cut.jfr
run inspect --json cut.jfr
check "a cut chunk gives the offset, after all before it" \
    samples 2 4 "byte $((size + 500)): the file is truncated" "lacks $((size - 500)) of its $size"
cat a.jfr notes.txt >tail.jfr
run inspect --json tail.jfr
check "so do stray bytes after a chunk" samples 2 4 "byte $size: a chunk should start here"
head -c 600 packed.log >cut.gz
run inspect cut.gz
check "a cut gzip file is named as such" exits 2 "cut.gz: cannot read past byte"
run inspect --json absent.jfr bad.jfr a.jfr
check "bad files do not stop a good one" samples 2 4 "cannot open absent.jfr" "bad.jfr: byte 68"
run inspect notes.txt
check "other text is refused" exits 2 "neither a JFR recording nor a GC log"
run inspect .
check "a folder is refused" exits 2 "is a folder"

done_testing
