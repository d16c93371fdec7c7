#!/usr/bin/env bash
# The shipped scenarios that provoke GC causes, JFR events and known problems.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

all_hold() {
    grep -A8 '^not ok' out
    [[ $status == 0 ]] && json '.tests | any(.status == "passed")' "$1/result.json"
}

for name in gc-causes bugs/{metaspace,direct-buffers,gc-locker,zgc-stalls}; do
    run run "$name" --out "$name"
    check "$name holds" all_hold "$name"
done

runs_slow "provoking every JFR event" || { done_testing && exit; }
run run jfr-events --out jfr-events
check "jfr-events holds" all_hold jfr-events

table=$corpus/../reference/jfr-events.tsv
if [[ ! -f $table ]]; then
    skip "every event of the reference table is provoked" "the table is not beside the project"
elif ! { jdk_home 17 && jdk_home 25; } >/dev/null; then
    skip "every event of the reference table is provoked" "that needs JDK 17 and 25"
else
    check "every event of the reference table is provoked" diff \
        <(grep -P '\tseen\t' "$table" | cut -f 1 | sort) \
        <(jq -r '.tests[] | select(.status == "passed").name' jfr-events/result.json | sort)
fi

done_testing
