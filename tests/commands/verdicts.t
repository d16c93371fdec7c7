#!/usr/bin/env bash
# What passes: neither an undecided budget, nor a run in which nothing ran.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

# One slow launch among quick ones makes an interval that no budget here can be outside of.
cat >Once.java <<'JAVA'
public class Once {
    public static void main(String[] args) throws Exception {
        if (Boolean.getBoolean("slow") && new java.io.File("slept").createNewFile()) {
            Thread.sleep(1000);
        }
    }
}
JAVA
javac Once.java
undecided() {
    rm -f slept
    run "$@"
}
once=(--pairs 2 --flags -Dslow=true --budget 100% -- java -cp . Once)

undecided overhead --out plain "${once[@]}"
check "an undecided budget exits with 4, and says what to do" exits 4 "is UNDECIDED" \
    "0 within budget, 0 over, 1 undecided, 0 without a budget" "--allow-undecided"
undecided overhead --strict "${once[@]}"
check "--strict makes that 1" exits 1 "1 undecided"
run overhead --strict --allow-undecided "${once[@]}"
check "it does not go with --allow-undecided" exits 2 "keep one"

scenario() {
    echo "require 'tare'.overhead { command = 'java -cp . Once', flags = '-Dslow=true'," \
        "pairs = 2, budget = '100%', $1 }" >s.lua
}
scenario ""
undecided run s.lua --out shard --shard 1/1
check "its line of TAP fails" exits 4 "not ok 1" "# In all: 0 within budget, 0 over, 1 undecided"
run merge shard --out merged
check "so does a merge" exits 4 "1 undecided"
scenario "allow_undecided = true"
undecided run s.lua
check "a scenario may allow it, and it is still counted" exits 0 "ok 1" "1 undecided"
scenario "strict = true"
undecided run s.lua --allow-undecided --out allowed
check "the option replaces the scenario's strict" exits 0 "ok 1"
run export allowed --format junit
check "JUnit lets that pass" grep -q 'failures="0" errors="0"' out

# mixed NAME BUDGET…: that shard, with a comparison for each verdict on a budget.
mixed() {
    jq '.planned = ($ARGS.positional | length) | .comparisons |= [.[0] as $one | $ARGS.positional |
        to_entries[] | $one + {index: .key, name: "n\(.key)", budget: .value} |
        if .budget == "none" then del(.budget, .budget_limit, .budgets) else . end]' shard/result.json \
        --args "${@:2}" >"$1.json"
}
mixed all within over over undecided undecided undecided none none none none
counts="1 within budget, 2 over, 3 undecided, 4 without a budget"
run merge all.json --out all
check "over outranks undecided, and each is counted apart" exits 1 "$counts"
check "on the page" grep -qF "$counts" all/report.html
run export all --format markdown
check "in Markdown" exits 0 "### tare: $counts" "| **undecided** |" "| no budget |"
check "where none of them has passed" test "$(grep -c passed out)" = 0
run export all --format junit
check "and in JUnit" test "$(xmllint --xpath 'concat(//@failures, count(//failure[@type="undecided"]),
    " ", //*[@name="within"]/@value, //*[@name="over"]/@value, //*[@name="undecided"]/@value,
    //*[@name="no budget"]/@value)' out)" = "53 1234"
mixed fine within none
run merge fine.json --out fine
check "within, or without a budget, exits with 0" exits 0

cat >gcs.lua <<'LUA'
require "tare".test("starts", { gc = { "serial", "g1" } }, function(t)
  t:launch { workload = "compute" }
end)
LUA
# A JDK that gives its version, and whose JVMs all fail as they do for want of address space.
mkdir -p starved/bin mute/bin
cat >starved/bin/java <<SCRIPT
#!/bin/sh
[ "\$1" = -fullversion ] && exec $(command -v java) -fullversion
echo "Could not allocate compressed class space"
exit 1
SCRIPT
printf '#!/bin/sh\nexit 1\n' >mute/bin/java
chmod +x {starved,mute}/bin/java
run run gcs.lua --jdk starved
check "a JVM that cannot start fails its tests, in its own words" exits 3 "not ok 1" "not ok 2" \
    "compressed class space"
measure --jdk starved --workload compute --profiler none --gc serial
check "and makes a comparison invalid" exits 3 "Invalid" "compressed class space"
JAVA_HOME=$PWD/mute run run gcs.lua
check "no other JDK stands in for a default one that is broken" exits 3 "gave no version"
JAVA_HOME=$PWD/starved run list jdks --json
check "the list of JDKs says which does not start" json '.[0] |
    (.available | not) and (.reason | contains("compressed class space"))'

echo 'for _, name in ipairs { "a", "b" } do
    require "tare".test(name, function(t) t:skip "not here" end) end' >skips.lua
run run skips.lua --out skips
check "a run in which everything was skipped has not passed" exits 3 "# SKIP" "nothing has passed"
run export skips --format junit
check "nor has it in JUnit" grep -q 'errors="1" skipped="2"' out
run run skips.lua --shard 1/2 --out skips-1
check "one shard may be all skips" exits 0
run run skips.lua --shard 2/2 --out skips-2
run merge skips-1 skips-2 --out skips
check "but not all of them" exits 3 "nothing has passed"

done_testing
