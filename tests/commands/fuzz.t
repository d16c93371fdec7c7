#!/usr/bin/env bash
# A short seeded run of each reader's libFuzzer target. For a long one:
#   FUZZ_SECONDS=600 FUZZ_READERS=jfr FUZZ_FOLDER=DIR prove -v tests/commands/fuzz.t
# DIR keeps the corpus from run to run, and any input that fails.
folder=${FUZZ_FOLDER:+$(realpath -m "$FUZZ_FOLDER")}
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"
folder=${folder:-$scratch}
build=$(dirname "$tare")

seed_jfr() {
    "$build/tests/jfr_write_seeds"
}

seed_gclog() {
    split -C 6k --additional-suffix=.log <(cat "$root"/tests/gclog/*.log)
    cp "$root"/tests/gclog/cases/*.log .
}

finds_nothing() {
    local reader=$1 length=(-seed=1 -runs=10000)
    [[ ${FUZZ_SECONDS:-} ]] && length=("-max_total_time=$FUZZ_SECONDS")
    mkdir -p "$folder/$reader" && (cd "$folder/$reader" && "seed_$reader") || return 1
    "$build/tests/fuzz/${reader}_fuzz" "${length[@]}" -timeout=20 -malloc_limit_mb=512 \
        -artifact_prefix="$folder/$reader-" "$folder/$reader" 2>err
}

for reader in ${FUZZ_READERS:-jfr gclog}; do
    if ! command -v clang >/dev/null; then
        skip "fuzzing the $reader reader" "libFuzzer needs clang"
        continue
    fi
    [[ ${FUZZ_SECONDS:-} ]] || runs_slow "fuzzing the $reader reader" || continue
    check "the $reader target builds" cmake --build "$build" --parallel 2 --target "${reader}_fuzz"
    check "fuzzing the $reader reader finds nothing" finds_nothing "$reader"
    grep -E '^(#[0-9]+\s+DONE|Done)' err | sed 's/^/# /'
done

done_testing
