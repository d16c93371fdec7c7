#!/usr/bin/env bash
# tare inspect on saved GC logs: the public corpus, and the logs in tests/gclog as users bring them.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"
logs=$root/tests/gclog

has_expected_counts() {
    run inspect --json "$1"
    exits 0 && json '.kind == "gclog" and .lines_not_understood == 0 and .warnings == []' &&
        json '.collections > 0' &&
        diff <(jq -r '.causes | to_entries[] | [.key, .value] | @tsv' out | sort) \
            <(awk -F '\t' -v file="${1##*/}" '$1 == file { print $2 FS $3 }' \
                "$corpus/gclog/expected.tsv" | sort)
}

if [[ -d $corpus/gclog ]]; then
    for log in "$corpus"/gclog/*.log; do
        check "${log##*/} gives its expected counts" has_expected_counts "$log"
    done
else
    skip "the public logs give their expected counts" "no corpus at $corpus"
fi

# Where pauses do not nest, they are simply the lines that name one and end with a duration.
pauses_match_awk() {
    run inspect --json "$1"
    json "$(awk '/ Pause .*[0-9]ms$/ { count++; ms += $NF }
        END { printf ".pauses == %d and (.pause_seconds * 1000 - %.3f | fabs) < 1e-6", count, ms }' "$1")"
}
for name in jdk21-g1 jdk17-z jdk25-z jdk17-shenandoah jdk25-shenandoah-generational; do
    check "the pauses of $name add up to its lines" pauses_match_awk "$logs/$name.log"
done

log=$logs/jdk21-g1.log
run inspect "$log"
check "the text shows the JVM, causes, percentiles, allocation and lines not understood" \
    exits 0 "JDK         21.0.10" "GC          g1" "max 128 MB" "G1 Humongous Allocation" \
    "Pauses: median" "MB/s" "of which 0 not understood"

run inspect "$log" --event GarbageCollection
check "--event streams one line for each id" \
    diff <(jq .id out | sort -n) <(grep -oE 'GC\([0-9]+' "$log" | cut -c 4- | sort -nu)

tallies() {
    "$tare" inspect --json "$@" | jq -e '{jdk, gc, jvm, cause_details, pause_percentiles, warnings}'
}
tallies "$log" >clean.json
reads_the_same() {
    tallies "$@" >variant.json && diff clean.json variant.json
}

gzip -c "$log" >packed
check "gzip, whatever the name" reads_the_same packed
check "a pipe" reads_the_same <(cat "$log")
iconv -t UTF-16 "$log" >utf16.log
check "UTF-16, as PowerShell redirects" reads_the_same utf16.log
sed 's/ /\xc2\xa0/g' "$log" >pasted.log
check "no-break spaces, as a ticket returns them" reads_the_same pasted.log
{ head -c 3000000 /dev/zero && cat "$log"; } >holed.log
check "the hole that copytruncate leaves" reads_the_same holed.log
{ yes "the program is starting" | head -n 100000 && cat "$log"; } >late.log
check "megabytes of a program's output first" reads_the_same late.log
split -d -l 24 "$log" gc.log.
mv gc.log.00 gc.log.99
check "a rotated set whose names have wrapped around" reads_the_same gc.log.*
tar -czf set.tar.gz gc.log.*
check "that set in an archive" reads_the_same set.tar.gz
gzip gc.log.01 gc.log.02
tar -cf set.tar gc.log.*
check "that archive, with files that logrotate compressed" reads_the_same set.tar

run inspect gc.log.99 gc.log.01.gz gc.log.03
check "a set that lacks a file says which collections are missing" \
    exits 0 "Warning: no file holds collections"
sed 's/T01:/T02:/' "$log" >next-run.log
run inspect "$log" next-run.log
check "a set with two runs says so" exits 0 "the starts of 2 JVM runs"

head -c -9 "$log" >cut.log
run inspect cut.log
check "a cut last line is shown with its number and the cause" \
    exits 0 "of which 1 not understood" "line $(wc -l <"$log") of cut.log" "cut off"

for _ in {1..200}; do cat "$log"; done | gzip -1 >long.gz
head -c "$(($(wc -c <long.gz) / 2))" long.gz >cut.gz
run inspect cut.gz
check "a cut gzip gives what it holds, then the offset" \
    exits 2 "G1 Evacuation Pause" "cut.gz: cannot read past byte"

grep -v ' Pause \|Reclaimed' "$logs/jdk17-z.log" >brief.log
run inspect brief.log
check "ZGC's pauses are unavailable, not zero, under -Xlog:gc" \
    exits 0 "Pauses: unavailable, because" "Allocation  unavailable, because" "-Xlog:gc*"

printf 'GC(0) Pause Full (\a\xff"%%s) 9M->1M(20M) 1.000ms\n' >odd.log
run inspect --json odd.log
check "odd bytes in a cause stay text" json '.causes == {"??\"%s": 1}'

# Line 27 is a trigger, which the generational mode sometimes logs a cycle early.
generational=$root/tests/gclog/jdk25-shenandoah-generational.log
head -26 "$generational" >early.log.0
tail -n +28 "$generational" >early.log.1
run inspect --json early.log.0 early.log.1
check "a file's first cycle needs no trigger after a rotation" json 'all(.cause_details[]; .cause)'

done_testing
