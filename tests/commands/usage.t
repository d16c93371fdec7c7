#!/usr/bin/env bash
# Help, lists, and command lines that are wrong.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

run --help
mapfile -t commands < <(sed -n 's/^  \([a-z]\+\)  \+[A-Za-z].*/\1/p' out)
check "the overview lists the commands" test ${#commands[@]} -ge 4
for command in "${commands[@]}"; do
    run "$command" --help
    check "tare $command --help has an example" exits 0 "Example" "tare $command"
done

for kind in workloads profilers jdks counters scenarios; do
    run list --json $kind
    check "tare list $kind" json 'length > 0 and all((.name | type) == "string" and
        .summary != null and has("reason") and .available == (.reason == null))'
done
run list workloads
check "a workload's parameters are listed with their defaults" exits 0 "lock=monitor"

# refuses MESSAGE ARGUMENT…
refuses() {
    run "${@:2}"
    check "tare ${*:2}" exits 2 "$1"
}

refuses 'did you mean "overhead"' overhaed
refuses '--precision' overhead --presicion 1%
refuses 'did you mean "workloads"' list worklods
refuses 'did you mean "threads"' overhead --set thraeds=2
refuses 'KEY=VALUE' overhead --set threads
refuses 'has a comma' overhead --precision 0,5%
refuses 'at least 2' overhead --pairs 1
refuses 'at most 90%' overhead --profiler dose:100%
refuses 'cannot read the JFR settings' overhead --profiler jfr:absent.jfc
refuses 'did you mean "shenandoah"' overhead --gc shenandoa
refuses 'can be used here' overhead --cores 4096
refuses 'keep one' overhead --gc g1 --jvm-flags -XX:+UseSerialGC
refuses 'must start a JVM' overhead -- java
refuses 'does not go with' overhead --workload h2 -- java -version
refuses 'there is no file' run absent.lua
touch file
refuses 'choose another folder' overhead --out file/below
check "none of those launched anything" test ! -e tare-runs

done_testing
