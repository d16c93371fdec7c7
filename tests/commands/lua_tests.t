#!/usr/bin/env bash
# tare.test: each kind of expectation holds, fails with what was seen, and refuses a misspelling.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

# outcome NAME STATUS [TEXT]: that test of the scenario ended so, and its entry holds the text.
outcome() {
    # shellcheck disable=SC2016 # jq's variables
    check "$1: $2" jq -e --arg name "$1" --arg status "$2" --arg text "${3:-}" '
        .tests[] | select(.name == $name) | .status == $status and
        ([.reason, .seen[]?, .notes[]?, .failure.last_output] | join("\n") | contains($text))' \
        run/result.json
}

run run "$root/tests/lua/expectations.lua" --out run
outcome "a heap dump collects first" passed "Heap Dump Initiated GC"
outcome "a cause that never came" failed "System.gc(): "
outcome "a cause that should not have come" failed "Pause Full (System.gc())"
outcome "a misspelt cause" error 'did you mean "System.gc()"?'
outcome "a pause over its limit" failed "over its limit"
outcome "an event with its fields" passed "jdk.GarbageCollection"
outcome "an event with other fields" failed 'cause = "System.gc()" (expected "Timer")'
outcome "a misspelt event" error 'did you mean "jdk.GarbageCollection"?'
outcome "a JVM that fails" error "no such step"
outcome "output that never comes" error "timed out"
outcome "a GC that the JDK lacks" skipped "has no"
check "not measuring outranks a failed check" exits 3
check "prove reads the output" grep -q 'Failed 8/11' <(prove --exec cat out 2>&1)

no_jvm_is_left() {
    ! pgrep -f -- "$scratch/run/launches"
}
check "no JVM is left" no_jvm_is_left

done_testing
