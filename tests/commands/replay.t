#!/usr/bin/env bash
# Recorded launches, replayed, give the same result and the same JVM command lines.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

replay=$root/tests/replay
cpus=$("$tare" topology --json | jq -r '.usable_cpus[:2] | select(length == 2) | join(",")')
if ! home=$(jdk_home 17) || [[ ! $cpus ]]; then
    skip "the recorded launches" "they need JDK 17 and two CPUs"
    done_testing
    exit
fi

PATH=$home/bin:$PATH taskset -c "$cpus" "$root/build/replay" "$replay/runs.lua" \
    "$replay/recorded.jsonl" 2>err | sed -E -f "$replay/portable.sed" >out
check "every recorded comparison is replayed" test "$(wc -l <out)" = "$(wc -l <"$replay/recorded.jsonl")"

# Prints each field of the recorded line that the replayed one lacks or gives otherwise.
# shellcheck disable=SC2016 # jq's variables
differences='def clean: .commands |= map(gsub("\u0027"; "")) | .comparison |= del(.seconds, .index,
        .forecast_seconds, .jdk_version, .arms[].jdk_version, .placement, .fixed_cost_seconds,
        (.warnings[] | select(test("fixed cost"))));
    def same($a; $b): $a == $b or (($a | type) == "number" and ($b | type) == "number" and
        ($a - $b | fabs) <= 1e-12 + 1e-6 * ($a | fabs));
    ($recorded[$i] | clean) as $old | ($replayed[$i] | clean) as $new |
    ([$old | paths(type != "object" and type != "array")] +
        [["commands"], ["comparison", "warnings"]])[] as $path |
    select(same($old | getpath($path); $new | getpath($path)) | not) |
    "\($path | join(".")): \($old | getpath($path)) became \($new | getpath($path))"'

is_unchanged() {
    jq -nr --argjson i "$1" --slurpfile recorded "$replay/recorded.jsonl" --slurpfile replayed out \
        "$differences" >changes && ! grep . changes
}

place=0
while read -r name; do
    check "$name" is_unchanged $((place++))
done < <(jq -r '.comparison.name' "$replay/recorded.jsonl")

done_testing
