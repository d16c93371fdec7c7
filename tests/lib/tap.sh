# shellcheck shell=bash
# TAP for tests that run tare as a user does. Source it; the test then runs in a scratch folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tare=${TARE:-$root/build/tare}
# shellcheck disable=SC2034 # for the tests that read public files, which skip where it is absent
corpus=$root/../shared/corpus
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
tests_run=0
status=0

# run ARGUMENT…: runs tare, leaving its exit code in $status and its output in ./out and ./err.
run() {
    "$tare" "$@" >out 2>err
    status=$?
}

# check NAME COMMAND…: one test, which passes if the command does.
check() {
    local name=$1
    shift
    tests_run=$((tests_run + 1))
    if "$@" >check.log 2>&1; then
        echo "ok $tests_run - $name"
    else
        echo "not ok $tests_run - $name"
        { echo "failed: $* (tare exited $status)"; tail -n 25 check.log out err; } 2>&1 |
            cut -c 1-300 | sed 's/^/# /' >&2
    fi
}

# skip NAME REASON
skip() {
    tests_run=$((tests_run + 1))
    echo "ok $tests_run - $1 # SKIP $2"
}

# exits CODE [TEXT…]: the last run ended with this code, and printed each text on either stream.
exits() {
    [[ $status == "$1" ]] || return 1
    shift
    local text
    for text; do
        grep -qF -- "$text" out err || { echo "missing: $text"; return 1; }
    done
}

# json FILTER [FILE]: jq's filter holds for the last run's output, or for the file.
json() {
    [[ -s ${2:-out} ]] && jq -e "$1" "${2:-out}"
}

# Listing them starts dozens of JVMs, so ci/test does it once.
installed_jdks() {
    jq 'map(select(.available))' <<<"${TEST_JDKS:-$("$tare" list jdks --json)}"
}

# jdk_home MAJOR: prints where that JDK is, or fails if it is absent.
jdk_home() {
    installed_jdks | jq -er --argjson major "$1" 'first(.[] | select(.major == $major)) | .home'
}

# runs_slow NAME: whether ci/test --all is running. If not, NAME is skipped.
runs_slow() {
    [[ ${TEST_ALL:-} ]] && return
    skip "$1" "it is slow; ci/test --all runs it"
    return 1
}

# takes_jdk MAJOR: sets $home, or skips that JDK. Those between the oldest and newest count as slow.
takes_jdk() {
    # shellcheck disable=SC2034 # for the caller
    if ! home=$(jdk_home "$1"); then
        skip "JDK $1" "it is not installed; ci/jdks adds it"
        return 1
    fi
    installed_jdks | jq -e "map(.major) | min == $1 or max == $1" >/dev/null || runs_slow "JDK $1"
}

done_testing() {
    echo "1..$tests_run"
}
