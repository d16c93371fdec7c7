#!/usr/bin/env bash
# tare inspect on the public recordings.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"
set -o pipefail

if [[ ! -d $corpus/jfr ]]; then
    skip "the public recordings give their expected counts" "no corpus at $corpus"
    done_testing
    exit
fi

# counts_are TSV ARGUMENT…
counts_are() {
    run inspect --json "${@:2}"
    exits 0 && json '.kind == "jfr"' &&
        jq -r '.events | to_entries[] | [.key, .value] | @tsv' out | sort | diff - <(sort "$1")
}

streams_them_all() {
    "$tare" inspect "$1" --event '*' --stack-depth 1 | jq -r .type | sort | uniq -c |
        awk '{ print $2 "\t" $1 }' | sort | diff - <(sort "$1.summary.tsv")
}

# A writer may leave the odd method out of its pools.
names_its_frames() {
    "$tare" inspect "$1" --stacks |
        jq -es '[.[].frames[]] | (map(select(. == "(unknown)")) | length) * 100 <= length'
}

for summary in "$corpus"/jfr/*.summary.tsv; do
    file=${summary%.summary.tsv}
    check "${file##*/} gives its expected counts" counts_are "$summary" "$file"
    check "${file##*/} streams as many events" streams_them_all "$file"
    check "${file##*/} names its frames" names_its_frames "$file"
    gzip -dcf "$file" >>joined.jfr
done

awk -F '\t' '{ sum[$1] += $2 } END { for (name in sum) print name FS sum[name] }' \
    "$corpus"/jfr/*.summary.tsv >joined.tsv
check "all of them in one file add up" counts_are joined.tsv joined.jfr

run inspect "$corpus/jfr/oracle-0.9-refuse.jfr"
check "Oracle's format is refused by name" exits 2 "format 0.9" "Oracle JDK 7 and 8"

run inspect --json "$corpus/jfr/async-wall.jfr"
check "what async-profiler does not record is unavailable, not 0" \
    json '.pauses == null and .data_loss == null and (.unavailable | .pauses and .data_loss)'

fields_equal() {
    "$tare" inspect "$1" --event '*' --stack-depth 3 >lines.jsonl &&
        "$home/bin/jfr" print --json --stack-depth 3 "$1" |
        "$home/bin/java" "$root/tests/jfr/SameEvents.java" 25 lines.jsonl
}

if home=$(jdk_home 25); then
    for file in "$corpus"/jfr/async-*.jfr; do
        check "${file##*/}: each field equals jfr print" fields_equal "$file"
    done
else
    skip "async-profiler's fields equal jfr print" "JDK 25 is not installed"
fi

done_testing
