#!/usr/bin/env bash
# tare run: scenarios, matrices, budgets and TAP.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

# scenario LINE…: writes s.lua, whose second line is the first given.
scenario() {
    printf '%s\n' 'local tare = require "tare"' "$@" >s.lua
}

# refuses NAME MESSAGE LINE…
refuses() {
    scenario "${@:3}"
    run run s.lua --out refused
    check "$1" refused_with "$2"
}

refused_with() {
    exits 2 "$1" && [[ ! -e refused && ! -s out ]]
}

proves() {
    prove --exec "$tare run ${briefly[*]}" "$@"
}

scenario 'print("not ok 7")' 'tare.overhead {' '  name = "a # TODO b\nnot ok 9",' \
    '  workload = { "compute", threads = 1 }, jvm = { gc = { "serial", "parallel" } },' \
    '  profilers = { "none", { "dose:5%", name = "small dose" } },' '}'
run run s.lua "${briefly[@]}" --out matrix
check "lists make a matrix" json '[.comparisons[] | .gc + " " + .profiler] ==
    ["serial none", "serial small dose", "parallel none", "parallel small dose"]' matrix/result.json
check "the output is TAP 13" test "$(head -2 out)" = $'TAP version 13\n1..4'
cp out saved.tap
check "names and prints stay text, and prove accepts it" prove --exec cat saved.tap
check "a # in a name is escaped" grep -qF 'ok 1 - a \# TODO b not ok 9' out

scenario "tare.overhead { command = { 'java', '-jar', '$puppet' }, pairs = 5," \
    "  flags = '-Dact=sleep:800', budget = { '5%', '1000000%' } }"
run run s.lua
check "a budget passes or fails its line" exits 1 "not ok 1" "OVER the 5% budget" "within the"

printf '\xef\xbb\xbf%s\r\n\r\n%s\r\n' 'local tare = require "tare"' \
    'tare.overhead { Workload = "Compute", Profiler = "NONE", jvm = { GC = "G1GC", heap = "64M" } }' >s.lua
check "a BOM, CRLF and other letter cases are read" proves s.lua

refuses "a misspelt key" 's.lua:5: unknown key "budgte"; did you mean "budget"?' \
    'tare.overhead { workload = "compute" }' 'tare.overhead {' '  workload = "compute",' \
    '  budgte = "2%",' '}'
refuses "a misspelt workload" 's.lua:3: unknown workload "alloc-strom"; did you mean "alloc-storm"?' \
    'tare.overhead {' '  workload = "alloc-strom" }'
refuses "a misspelt parameter" 'did you mean "survive"?' \
    'tare.overhead { workload = { "alloc-storm", survives = "5%" } }'
refuses "a misspelt profiler" 'did you mean "jfr:profile"?' 'tare.overhead { profiler = "jfr:profle" }'
refuses "a misspelt counter" 'did you mean "PAPI_TOT_INS"?' \
    'tare.overhead { counters = { "PAPI_TOT_INST" } }'
refuses "a misspelt function" 's.lua:2: unknown function "overhed"' 'tare.overhed {}'
refuses "a name without quotes" 'write "z"' 'tare.overhead { jvm = { gc = z } }'
refuses "a number without its unit" 'like 2%' 'tare.overhead { budget = 2 }'
refuses "a missing JDK" 's.lua:2: JDK 99 was not found' 'tare.overhead { jvm = { jdk = 99 } }'
refuses "a syntax error" 's.lua:' 'tare.overhead {'
refuses "a scenario that asks for nothing" 'asks for nothing'
refuses "an endless matrix" 'more than 10000' \
    'while true do tare.overhead { profilers = { "none", "jfr" } } end'

for name in $("$tare" list scenarios --json | jq -r '.[].name'); do
    run run "$name" --dry-run
    check "the shipped scenario $name loads" exits 0 "The comparisons take"
done
for name in overhead allocators scaling; do
    run run "$name" "${briefly[@]}" --shard 2/9 --out "$name"
    check "a part of $name runs" json '.state == "complete" and
        (.comparisons | length > 0 and all(.verdict != "invalid"))' "$name/result.json"
done

done_testing
