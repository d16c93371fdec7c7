#!/usr/bin/env bash
# tare versus. Arms are told apart by what can be counted, and never by a timing.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

javac -J-XX:TieredStopAtLevel=1 -d . "$root/tests/own/Hoarder.java"
hoard='-- java -cp . Hoarder'

# refuses WHAT TEXT ARGUMENT…
refuses() {
    run versus --out refused "${@:3}"
    check "$1" exits 2 "$2"
}
refuses "one arm is too few" "two arms" --arm '--gc g1'
refuses "an unknown option names its arm" 'arm 2 ("--budget 2%"): an arm has no option --budget' \
    --arm '' --arm '--budget 2%'
refuses "as does a bad value" 'arm 2 ("zed"): unknown GC' --arm '' --arm '--gc zed'
refuses "and a list" 'an arm takes one gc' --arm '' --arm '--gc g1 --gc serial'
refuses "an arm cannot override a shared list" 'it sets heap' --heap 64m,128m --arm '' --arm '--heap 1g'
refuses "flags may not fight the GC" 'arm "b": the GC is given as serial' \
    --arm '' --arm '--name b --gc serial --flags -XX:+UseG1GC'
refuses "a flag that the JDK lacks is found out first" "arm 2 (\"-XX:+Nonsense\"): flags: JDK" \
    --arm '' --arm '--flags -XX:+Nonsense'
refuses "names must differ" 'arms 1 and 2 have the same name' --arm '--name a' --arm '--name a'
refuses "a command is no match for a workload" 'the same kind of program' --arm '' --arm "$hoard 1 0"
refuses "a misspelt metric" 'did you mean "pauses"' --metric pouses --arm '' --arm ''
check "and none of those measured anything" test ! -e refused/launches

three=(--pairs 2 --metric full-gcs --arm "--name two $hoard 1 2" --arm "--name six $hoard 1 6"
    --arm "--name none --gc serial $hoard 1 0")
run versus --json --out whole --store h.db "${three[@]}"
check "each later arm is compared with the first" json '[.comparisons[] | [.arms[] | .name, .gc]] ==
    [["two", "g1", "six", "g1"], ["two", "g1", "none", "serial"]]'
check "by the metric" first '.metric_reading == "gc_full_count" and (.overhead.estimate - 2 | fabs) < 1e-9'
check "a reading of 0 has a difference, and no ratio" json '.comparisons[1] |
    .overhead.estimate == null and .difference.estimate == -2 and .verdict == "faster"'
check "the arms are ranked, with their own figures" json '[.versus[0].arms[] |
    [.rank, .name, .value.estimate, .launches]] == [[1, "none", 0, 2], [2, "two", 2, 4], [3, "six", 6, 2]]'
check "and worded for the reading" grep -q 'six vs two.*Higher: +200%.*full collections' err
run history --store h.db --json
check "the history knows the arms" json '[.series[] | .arms[1].name, .metric_reading] == ["six", "gc_full_count"]'
run export whole --format csv
check "a spreadsheet gets both arms' figures" grep -q '"two","none","gc_full_count",2,2,2,0,0,0,-2,-2,-2' out

run versus --shard 1/2 --out one "${three[@]}"
run versus --shard 2/2 --out two "${three[@]}"
run merge one two --out merged --json
check "shards merge into the same ranking" json '[.versus[0].arms[].name] == ["none", "two", "six"]'
run versus --json --resume --out whole "${three[@]}"
check "a finished run is resumed with no new launch" test "$(find whole/launches -name 'pair-*-baseline' | wc -l)" = 4 \
    -a "$(jq -c '[.versus[0].arms[].launches]' out)" = '[2,4,2]'

bisect=(versus --bisect --pairs 2 --metric full-gcs --budget 20% --arm "$hoard 1 2")
run "${bisect[@]}" --arm "$hoard 2 2"
check "git bisect is told of a good commit" exits 0
run "${bisect[@]}" --arm "$hoard 1 3"
check "of a bad one" exits 1
run "${bisect[@]}" --arm "-- java -cp . Missing"
check "and to skip one that cannot run" exits 125
run "${bisect[@]}" --bugdet 1%
check "a typing error ends the search" exits 130

cat >s.lua <<'LUA'
require "tare".versus {
  workload = "compute", pairs = 2, warmup = "100ms", window = "100ms",
  arms = { { gc = "serial" }, { gc = "parallel" } },
}
LUA
run run s.lua --out lua
check "arms that differ in GC get every core, in a scenario too" json \
    ".comparisons[0] | .name == \"parallel vs serial on compute\" and .schedule != \"duet\" and
    .cores > 1 or $(nproc) == 1" lua/result.json

run versus --json --pairs 2 --gc serial --heap 1x,2x --arm "--name small $hoard 10 0" --arm "--name large $hoard 40 0"
check "the smallest heap is that in which every arm works" json \
    '.heap_curves[0].smallest_heap_bytes / 1048576 | . > 40 and . < 64'
# shellcheck disable=SC2016 # jq's variable
check "and each arm has a curve over its multiples" json '.heap_curves[0] | .smallest_heap_bytes as $least |
    (.arms | length) == 2 and all(.arms[]; [.points[] | select(.value.estimate > 0).heap_bytes / $least] == [1, 2])'
check "no arm's time reaches below 0, even from two launches" json 'all(.versus[].arms[]; .value.low > 0)'

done_testing
