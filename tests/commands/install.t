#!/usr/bin/env bash
# The installed tree and the packages.
# shellcheck source=tests/lib/installed.sh
source "$(dirname "$0")/../lib/installed.sh"
export LC_ALL=C.UTF-8

install_in 'moved hère, twice'
check "nothing installed points into the checkout" test -z "$(find "$installed" -lname "$root/*")"

measure --workload compute --out 'résultat, un deux' --profiler={dose:2%,jfr,async:cpu,tare:cpu}
check "every engine runs from, and into, a path with spaces, commas and accents" \
    every '.evidence.samples > 0'
check "the checkout takes no part" test "$(grep -c "$root" out)" == 0
check "that was not root's doing" test "$(stat -c %u 'résultat, un deux')" != 0
run report 'résultat, un deux' -o page.html
check "a report is written" grep -q 'tare:cpu' page.html
run cause gclocker --bundle 'bündle, 1.tar.gz'
check "a cause is reproduced and bundled" exits 0 reproduced
LC_ALL=C measure --workload compute --profiler jfr --out 'résultat, trois'
check "a locale without those letters does as well" first '.evidence.samples > 0'

run --version
check "--version names the libraries" exits 0 "tare 0." "Lua 5.4" "hwloc 2." PAPI

run init mine
check "tare init writes a scenario" exits 0 "tare run mine.lua"
check "an editor is shown the definitions" test -f "$(jq -r '."workspace.library"[0]' .luarc.json)/tare/keys.d.lua"
run init mine.lua
check "it overwrites nothing" exits 2 "exists already"

groff -man -ww -Tutf8 -P-cbou "$installed/share/man/man1/tare.1" >out 2>err
check "the man page has the options" grep -q -- "--side-by-side N" out
check "and troff has no complaint" test ! -s err

# completes LINE EXPECTED…
completes() {
    local COMP_LINE=$1 COMP_POINT=${#1} PATH=$installed/bin:$PATH
    # shellcheck source=/dev/null
    source "$installed/share/bash-completion/completions/tare"
    _tare
    diff <(echo "${COMPREPLY[*]}") <(echo "${*:2}")
}
check "bash completes a command" completes "tare cal" calibrate
check "an option" completes "tare overhead --json --prec" --precision
check "a choice" completes "tare export run --format ju" junit
check "a name with a colon" completes "tare overhead --profiler jfr:pro" profile
check "and leaves files to the shell" completes "tare report mon"

# zsh_completes LINE EXPECTED: in a real terminal.
# shellcheck disable=SC2016 # zsh expands these
zsh_completes() {
    PATH=$installed/bin:$PATH folder=$installed/share/zsh/vendor-completions timeout 60 zsh -fc '
        zmodload zsh/zpty && zpty shell zsh -f
        zpty -w shell "fpath=(\$folder \$fpath); autoload compinit; compinit -uD; echo rea\"\"dy"
        zpty -r shell seen "*ready*"
        zpty -wn shell "$1"$'\''\t\C-aecho typed \C-e e""nd\n'\''
        zpty -r shell seen "* end*" && echo $seen' zsh "$1" | grep -F "typed $2 end"
}
check "zsh completes an option" zsh_completes "tare overhead --prec" "tare overhead --precision"
check "and a workload" zsh_completes "tare overhead --workload alloc" "tare overhead --workload alloc-storm"

if command -v dpkg-shlibdeps >/dev/null && [[ ! -f $root/build/environment.sh ]]; then
    cpack --config "$root/build/CPackConfig.cmake" -B packages >out 2>err
    dpkg-deb --field packages/*.deb Depends >out
    check "the .deb depends on its libraries and a JDK" grep -q 'jdk.*libhwloc.*liblua5.4' out
    check "the tarball has the licence" grep -q doc/tare/LICENSE <(tar tzf packages/*.tar.gz)
else
    skip "the packages" "this tare was not built with Debian's libraries"
fi

done_testing
