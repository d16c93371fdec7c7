# shellcheck shell=bash
# For tests that measure. They assert what is counted and reported, never how long anything took.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/tap.sh"

# shellcheck disable=SC2034
puppet=$root/build/tests/overhead/puppet.jar
briefly=(--pairs 2 --warmup 200ms --window 300ms)

# measure ARGUMENT…: a short tare overhead, with its JSON in ./out.
measure() {
    run overhead --json "${briefly[@]}" "$@"
}

# first FILTER, every FILTER: jq's filter holds for the first comparison, or for each one.
first() {
    json ".comparisons[0] | $1"
}

every() {
    json ".comparisons | length > 0 and all($1)"
}

# await COMMAND…: waits up to a minute for it to succeed.
await() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    return 1
}
