#!/usr/bin/env bash
# Scenarios that never end, eat memory or ask for too much.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

# run_lua CODE: on the scenario's second line.
run_lua() {
    printf 'local tare = require "tare"\n%s\n' "$1" >s.lua
    run run s.lua --timeout 5s
}

run_lua 'while true do pcall(function() while true do end end) end'
check "an endless loop is ended, even one that catches errors" exits 2 "s.lua:2:" "end its loop"
run_lua 'local kept = {} for i = 1, 1e9 do kept[i] = ("x"):rep(1 << 24) .. i end'
check "so is one that eats memory" exits 2 "1 GB of memory"

run_lua 'tare.test("loops", function() while true do end end)
tare.test("eats", function() local text = "x" while true do text = text .. text end end)
tare.test("is fine", function(t) t:expect(#("x"):rep(1 << 26) == 1 << 26) end)'
check "inside a test, they end that test alone" exits 2 "not ok 1 - loops" "end its loop" \
    "not ok 2 - eats" "1 GB of memory"
check "and the next one runs" grep -q '^ok 3 - is fine' out

run_lua 'local many = {} for i = 1, 1000 do many[i] = i + 1 end
tare.overhead { pairs = many, cores = many, side_by_side = many }'
check "a matrix of a billion is refused" exits 2 "s.lua:3:" 10000

done_testing
