#!/usr/bin/env bash
# What passes: an undecided budget does not, in any output.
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
        if .budget == "none" then del(.budget, .budget_limit) else . end]' shard/result.json \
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

done_testing
