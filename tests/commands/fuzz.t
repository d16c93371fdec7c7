#!/usr/bin/env bash
# A short seeded run of libFuzzer for each kind of input in tests/fuzz/seeds.sh. For a long one:
#   FUZZ_SECONDS=600 FUZZ_READERS=jfr FUZZ_FOLDER=DIR prove -v tests/commands/fuzz.t
# DIR keeps the corpus from run to run, and any input that fails.
folder=${FUZZ_FOLDER:+$(realpath -m "$FUZZ_FOLDER")}
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"
folder=${folder:-$scratch}
build=$(dirname "$tare")
# shellcheck source=tests/fuzz/seeds.sh
source "$root/tests/fuzz/seeds.sh"

finds_nothing() {
    local reader=$1 length=(-seed=1 -runs=1000) options=(-malloc_limit_mb=512)
    [[ ${FUZZ_SECONDS:-} ]] && length=("-max_total_time=$FUZZ_SECONDS")
    # xz reserves the dictionary that a file asks for, and to libFuzzer all packers look alike.
    [[ $reader == input ]] && options=(-malloc_limit_mb=4500 -keep_seed=1)
    # Lua frees late, so every input would start a search for leaks. The one at exit remains.
    [[ $reader == mix ]] && options+=(-detect_leaks=0)
    mkdir -p "$folder/$reader" && (cd "$folder/$reader" && "seed_$reader") || return 1
    TARE_LUA=$build/share/lua "$build/tests/fuzz/${reader%%_*}_fuzz" "${length[@]}" -timeout=20 \
        "${options[@]}" -artifact_prefix="$folder/$reader-" "$folder/$reader" 2>err
}

if ! command -v clang >/dev/null; then
    skip fuzzing "libFuzzer needs clang"
else
    check "the targets build" cmake --build "$build" --parallel 2 --target fuzzers
    for reader in ${FUZZ_READERS:-$(compgen -A function seed_ | cut -d _ -f 2-)}; do
        check "fuzzing $reader finds nothing" finds_nothing "$reader"
        grep -E '^(#[0-9]+\s+DONE|Done)' err | sed 's/^/# /'
    done
fi

done_testing
