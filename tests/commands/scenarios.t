#!/usr/bin/env bash
# The shipped scenarios that provoke GC causes, JFR events and known problems.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

# With these, a scenario has no excuse for a skip.
has_every_jdk=$(installed_jdks | jq '[8, 11, 17, 21, 25] - map(.major) == []')

# all_hold RUN [MOST_SKIPPED]: with a JDK missing, more may be skipped, but most must still pass.
all_hold() {
    grep -A8 '^not ok' out
    grep SKIP out
    [[ $status == 0 ]] && json ".tests | length as \$all | map(select(.status != \"passed\")) |
        length <= if $has_every_jdk then ${2:-0} else \$all / 2 end" "$1/result.json"
}

run run gc-causes --out gc-causes
check "gc-causes holds, and skips only what no JDK can produce" all_hold gc-causes 12
check "each of which it names" test "$(grep -c "SKIP unreachable: " out)" = 12
for name in bugs/{metaspace,direct-buffers,gc-locker,zgc-stalls}; do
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
