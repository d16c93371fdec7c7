# shellcheck shell=bash
# For a benchmark that has parts, each a function check_PART. It gets a scratch folder, $runs,
# which stays if KEEP_IN names a folder to make it in.

runs=$(mktemp -d ${KEEP_IN:+--tmpdir="$KEEP_IN"})
[[ ${KEEP_IN:-} ]] || trap 'rm -rf "$runs"' EXIT

# run_parts 'PART…' [CHOSEN…]
run_parts() {
    local all=$1 chosen part
    shift
    read -ra chosen <<<"${*:-$all}"
    for part in "${chosen[@]}"; do
        declare -F "check_$part" >/dev/null ||
            { echo "unknown part $part; choose from ${all// /, }" >&2; exit 2; }
    done
    for part in "${chosen[@]}"; do
        "check_$part"
    done
}
