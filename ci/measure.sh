# shellcheck shell=bash
# For benchmarks that run tare overhead.
source ci/parts.sh

# measure NAME ARGUMENT…: one line for each comparison, and its warnings. The run is $runs/NAME.
measure() {
    "${tare:-build/tare}" overhead --out "$runs/$1" "${@:2}" >"$runs/log" 2>&1 || { cat "$runs/log" >&2; return 1; }
    jq -r 'def percent: . * 10000 | round / 100;
        .harness as $tare | .comparisons[] | (.overhead | map_values(percent)) as $overhead |
        "\(.name), JDK \(.jdk), \(.schedule): \($overhead.estimate)% [\($overhead.low), " +
        "\($overhead.high)] \(.verdict), " + (.running_cost | if . then map_values(percent) |
            "running \(.estimate)% [\(.low), \(.high)], " else "" end) +
        "\(.pairs) pairs, \(.seconds | round) s, warm-up " +
        "\((.warmup_seconds // 0) * 10 | round / 10) s; tare \($tare.cpu_seconds / $tare.seconds | percent)% " +
        "of a core, \($tare.peak_rss_bytes / 1048576 | round) MB", "  \(.warnings[])"' \
        "$runs/$1/result.json"
}

# in_each_build COMMAND…: with $tare as this build, and then as OTHER_TARE if that is set.
in_each_build() {
    tare=build/tare "$@"
    [[ -z ${OTHER_TARE:-} ]] || tare=$OTHER_TARE "$@" | sed 's/^/  the other build: /'
}

# ask ARGUMENT…: measures in each build.
ask() {
    in_each_build measure_anew "$@"
}

measure_anew() {
    measure "$(basename "$(mktemp -d "$runs/asked-XXXX")")" "$@"
}

# neighbour SEED LEAST_MS MORE_BUSY_MS MORE_IDLE_MS: is busy and idle by turns, each for a random time.
neighbour() {
    RANDOM=$1
    while kill -0 $$ 2>/dev/null; do
        local until_us=$((${EPOCHREALTIME/./} + ($2 + RANDOM % $3) * 1000))
        while ((${EPOCHREALTIME/./} < until_us)); do :; done
        sleep "$(($2 + RANDOM % $4))e-3"
    done
}

# It is busy half the time, in bursts of one to four seconds, wherever the kernel puts it.
beside_neighbour() {
    neighbour 1 1000 3000 3000 &
    local id=$!
    "$@"
    kill "$id"
}

# subtract FIRST SECOND: of the runs with those names.
subtract() {
    build/tare compare --json "$runs/$2" "$runs/$1" | jq -r --arg what "$1 minus $2" '
        .comparisons[].difference | map_values(. * 10000 | round / 100) |
        "  \($what): \(.estimate) points [\(.low), \(.high)], " +
        if .low > 0 or .high < 0 then "differs"
        elif .low >= -0.5 and .high <= 0.5 then "agrees within half a point"
        else "not resolved" end'
}
