#!/usr/bin/env bash
# Other profilers' files, compressed files, a stretch of a file, and one file less another.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"
tlab=$root/tests/snapshot/pprof-tlab-bytes.pb.gz
javac -d . "$root/tests/snapshot/OtherEvents.java"
java OtherEvents five.jfr 5
java OtherEvents two.jfr 2

# gives FILTER ARGUMENT…: that holds for the snapshot.
gives() {
    run snapshot "${@:2}" --json
    json "$1"
}

# refuses TEXT ARGUMENT…
refuses() {
    run snapshot "${@:2}"
    exits 2 "$1"
}

loads_unchanged() {
    run snapshot "${@:2}" -o "$1" --json && cp out first && run snapshot "$1" --json &&
        json '.rows != []' && cmp first out
}

check "Datadog's CPU samples" gives '.total == 5 and .source == "datadog.ExecutionSample"' five.jfr --type cpu
check "its wall samples, by their weights" gives '.total == 15' five.jfr --type wall
check "its allocations" gives '.total == 1250 and .rows[0].class == "java.lang.String"' \
    five.jfr --type heap_alloc --by-type
cat five.jfr two.jfr >both.jfr
check "its live objects, of the last dump" gives '.total == 512' both.jfr --type heap
check "pprof's TLAB bytes are allocations" gives '.type == "heap_alloc" and .total == 4096' "$tlab"

check "any event is counted" gives '.type == "other" and .total == 5' five.jfr --event order
check "or adds up a field" gives '.total == 35' five.jfr --event shop.Order --weight items
check "a duration is a time" gives '.unit == "nanoseconds" and .total == 1e7' five.jfr --event Order --weight waited
check "it may be given a type" gives '.unit == "bytes" and .total == 35' \
    five.jfr --event Order --weight items --type heap_alloc
check "any sample type keeps its unit" gives '.unit == "bytes" and .total == 4096' \
    "$tlab" --event alloc_in_new_tlab_bytes
check "a misspelt event is no zero" refuses 'did you mean "Order"' five.jfr --event Ordr
check "nor is a field" refuses 'no amount called "item"' five.jfr --event Order --weight item
check "nor a sample type" refuses 'did you mean "alloc_in_new_tlab_bytes"' "$tlab" --event tlab
check "bytes are not CPU time" refuses "is in bytes" "$tlab" --event alloc_in_new_tlab_bytes --type cpu
for file in saved.json saved.pb.gz; do
    check "$file of another event loads unchanged" loads_unchanged $file five.jfr --event Order --weight waited
    check "$file of a difference does too" loads_unchanged $file two.jfr --type cpu --minus five.jfr
done

reads_packed() {
    "$1" -c five.jfr >packed && gives '.total == 5' packed --type cpu || return 1
    cp packed "five.jfr.$2" && tar -c "five.jfr.$2" | "$1" -c >"all.tar.$2" &&
        gives '.total == 5' "all.tar.$2" --type cpu || return 1
    "$1" -c "$root/tests/gclog/jdk21-g1.log" >log && run inspect log --json && json '.collections > 0' || return 1
    head -c -200 packed >halved && refuses halved halved --type cpu
}
for tool in bzip2:bz2 xz:xz lz4:lz4 zstd:zst; do
    if command -v "${tool%:*}" >/dev/null; then
        check "${tool%:*}, alone, around and inside a tar, and cut off" reads_packed "${tool%:*}" "${tool#*:}"
    else
        skip "${tool%:*}" "it is not installed"
    fi
done

# journal INTERVAL_NS LAMBDA SECOND:STACK…: of an agent that started at 2026-05-01T12:00:00Z.
journal() {
    local start=1777636800 sample
    printf '%s\n' 'tare-profile 1' "start ${start}000000000" "type cpu $1 1 0 0" 'name a.B.main' \
        "name a.B\$\$Lambda\$$2.run" 'stack 1' 'stack 2 1'
    for sample in "${@:3}"; do
        echo "sample cpu $((start + ${sample%:*}))000000000 ${sample#*:} 0 0 1000 $1"
    done
    echo end
}
journal 1000 14.0x00007f00aa 1:1 2:1 3:2 4:2 5:2 >new.tare
journal 1000 9.0x00007c11b0 1:1 2:1 3:1 4:1 5:2 5:1 >old.tare
journal 2000 9.0x00007c11b0 1:1 >slow.tare

check "--from holds its own moment, and --to does not" gives '[.rows[].value] == [2, 1]' new.tare --from 2s --to 5s
check "a date may have a zone" gives '.total == 2' new.tare --from 2026-05-01T14:00:03.5+02:00
check "also without its colon, and west of Greenwich" gives '.total == 2' new.tare --from "2026-05-01 08:30:03.5 -0330"
TZ=XXX-3 check "or is local" gives '.total == 2' new.tare --to '2026-05-01 15:00:03'
run inspect five.jfr --event Order
third=$(jq -rs 'map(.values.startTime) | .[2]' out)
check "a recording is cut at an event's time" gives '.total == 3' five.jfr --event Order --from "$third"
check "a stretch without samples is no zero" refuses "it begins at 2026-05-01T12:00" new.tare --from 1m
check "a time needs a unit" refuses "such as 90s" new.tare --from 3
check "and an order" refuses "is not before" new.tare --from 3s --to 2s
check "pprof has no times" refuses "does not say when" "$tlab" --to 2s

check "--minus ranks by the size of a change, and matches lambdas" gives \
    '[.rows[].value] == [-3, 2] and .total == -1 and .minus_total == 6' new.tare --minus old.tare
check "two JVMs' recordings meet in one row" gives '[.rows[].value] == [3]' five.jfr --type cpu --minus two.jfr
check "a file less itself is empty" gives '.rows == [] and .total == 0' new.tare --minus new.tare
check "other intervals are compared in time" gives '.unit == "nanoseconds" and .total == 3000' new.tare --minus slow.tare
run snapshot new.tare --minus old.tare
check "the table gives shares of the other file" exits 0 "-50.0%" "+33.3%"
check "another sampler is refused" refuses "do not measure" new.tare --minus five.jfr
run snapshot old.tare --min 1 -o part.json
check "so is a snapshot that lacks rows" refuses "lacks rows" new.tare --minus part.json
check "the other file is not overwritten" refuses overwrite new.tare --minus part.json -o part.json

done_testing
