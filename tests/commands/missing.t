#!/usr/bin/env bash
# A field that a result lacks is an error, or is shown as missing. It is never a 0.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

fixtures=$root/tests/report/format-1
jq '.planned = 1 | .fingerprint = "f" | .skipped = [] | .tests = [] | .comparisons |= [.[0] |
    del(.pair_records[2:], .pair_records[][]?.detail?)]' "$fixtures/run.json" >whole.json
# without FILTER: the result, changed so in its comparison.
without() {
    jq ".comparisons[0] |= ($1)" whole.json >part.json
}

for field in budget budget_limit jdk pairs index; do
    without "del(.$field)"
    run merge part.json --out merged
    check "a comparison without its $field is refused" exits 2 "entry 1 of its comparisons has no $field"
done
without 'del(.budget, .budget_limit) | .budgets = []'
run merge part.json --out merged
check "so is one with budgets and no verdict" exits 2 "has no budget"
without '.budget = "fine"'
run merge part.json --out merged
check "an unknown verdict on a budget does not pass" exits 4 "1 undecided"

shows_no_hole() {
    local field
    for field in $(jq -r '.comparisons[0] | keys[]' whole.json) overhead.estimate evidence.note; do
        without "del(.$field)"
        run merge part.json --out merged --details
        ((status == 2)) && grep -q 'is damaged' err && continue
        ((status == 0)) || { echo "without $field, it exits with $status"; return 1; }
        "$tare" export part.json --format jmh >>out
        ! grep -E '\bnan|\(null\)|"0 ms"' out || { echo "that is without $field"; return 1; }
    done
}
check "no other field leaves a hole in the terminal or in JMH's format" shows_no_hole
without 'del(.gc_causes)'
run merge part.json --out merged --details
check "unknown collections are not none" grep -q 'GC causes  *unavailable' out
run export "$fixtures/night-1.0.json" --format jmh
check "a command that is timed whole has no window of 0 ms" json '.[-1].measurementTime == "single-shot"'

if CHROMIUM=$(command -v chromium) && [[ -d $root/node_modules/playwright-core ]]; then
    without '.seconds = null | .overhead.estimate = null | .pair_records[0].log_ratio = null |
        .evidence = null | .warnings = null | del(.schedule_reason, .placement.sides)'
    run report part.json -o part.html
    CHROMIUM=$CHROMIUM node "$root/tests/report/drive.mjs" part.html >out 2>err
    check "the page has no error and no hole" json '.[0] | .faults + .holes == []'
    check "and says what is unavailable" json '.[0].facts | any(endswith(", in unavailable"))'
else
    skip "the page in a browser" "that needs chromium, and npm install"
fi

done_testing
