#!/usr/bin/env bash
# tare cause: proof, controls, cures, files and bundles.
# shellcheck source=tests/lib/tap.sh
source "$(dirname "$0")/../lib/tap.sh"

proof_is_in_the_log() {
    local log line
    log=$(jq -r '.causes[0].log' out) line=$(jq -r '.causes[0].proof.line_number' out)
    [[ $log == /* ]] && sed -n "${line}p" "$log" | grep -F -- "$1"
}

run cause 'G1 Humongous Allocation' --json
check "a cause is reproduced" json '.format == 1 and (.causes[0] |
    .cause == "G1 Humongous Allocation" and .status == "reproduced" and .gc == "g1")'
check "its proof is a line of the JVM's log" proof_is_in_the_log "(G1 Humongous Allocation)"

for typed in _java_lang_system_gc 'SYSTEM.GC()' explicit; do
    run cause "$typed" --json
    check "$typed names a cause" json '.causes | map(.cause) == ["System.gc()"]'
done
run cause 'Metadata GC Treshold'
check "a misspelt cause gives the nearest" exits 2 'did you mean "Metadata GC Threshold"?'
run cause FullGCAlot
check "an unreachable cause says why" exits 1 unreachable "debug build"

run cause humongous --no-trigger
check "without its trigger a cause stays away" exits 1 not-reproduced
run cause explicit --repeat 2 --flags -XX:+DisableExplicitGC --json
check "a flag is seen to keep it away" json '.causes[0] | .status == "not-reproduced" and .runs == 2 and
    .rate.estimate == 0 and (.rate.high - 0.6576 | fabs) < 0.001'
check "which is claimed for the recipe alone" json '.causes[0].shown | contains("nothing of your program")'
run cause explicit --flags -version
check "a JVM that never ran the recipe shows nothing" exits 3 "before the recipe had run"
run cause explicit --flags -XX:+NoSuchFlag
check "a flag that the JVM refuses is bad input" exits 2 NoSuchFlag
run cause explicit --bisect bad
check "for git bisect, a JDK with the cause is bad" exits 1
run cause explicit --bisect bad --flags -XX:+DisableExplicitGC
check "one without it is good" exits 0
run cause explicit --bisect bad --jdk "$scratch/unbuilt"
check "one that does not run is skipped" exits 125

"$(jdk_home "$("$tare" list jdks --json | jq '.[0].major')")/bin/java" -XX:+UseParallelGC -Xmx80m \
    -Xloggc:theirs.log -XX:+PrintGCDetails -cp "$root/build/share/workloads.jar" \
    tare.causes.Recipe churn=200m,1k system-gc=1 >/dev/null 2>&1
run cause --from theirs.log --json
check "a log's causes are reproduced on its GC" json '.causes |
    (map(.cause) | sort) == ["Allocation Failure", "System.gc()"] and
    all(.status == "reproduced" and .gc == "parallel")'
run cause --from "$root/CMakeLists.txt"
check "another kind of file is refused" exits 2 "neither a JFR recording nor a GC log"

reproduces_without_tare() {
    mkdir "unpacked $1" && tar -xzf "$1.tar.gz" -C "unpacked $1" &&
        ! grep -F "${tare%/*}" "unpacked $1/$1/reproduce.sh" &&
        "unpacked $1/$1/reproduce.sh" | grep -F "Reproduced: $2"
}
run cause humongous --bundle plain.tar.gz
check "a bundle reproduces its cause" reproduces_without_tare plain "G1 Humongous Allocation"
run cause jvmti --bundle native.tar.gz
check "so does one with native code" reproduces_without_tare native JvmtiEnv

run list causes --markdown
check "docs/gc-causes.md is up to date" diff out "$root/docs/gc-causes.md"

table=$corpus/../reference/gc-causes.tsv
if [[ -f $table ]]; then
    run list causes --json
    jq -r '.[] | select(.kind == "cause") | .name as $name | [$name] + [("8", "11", "17", "21", "25") as $jdk |
        .gcs[$jdk]? // ["-"] | sort | join(",")] | join("\t")' out | sort >ours
    jq -rR 'split("\t") | [.[0]] + (.[3:8] | map(split(",") | sort | join(","))) | join("\t")' \
        <(tail -n +2 "$table") | sort >theirs
    check "the catalogue covers the reference table" diff ours theirs
else
    skip "the catalogue covers the reference table" "the table is not beside the project"
fi

done_testing
