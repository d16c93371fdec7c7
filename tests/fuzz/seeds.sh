# shellcheck shell=bash
# shellcheck disable=SC2154 # the caller sets root, build and tare
# Each seed_NAME writes the first inputs of a fuzzing run into the current folder. A run that is
# named TARGET_FORMAT gives TARGET_fuzz only that format, so that it spends its time there.

seed_jfr() {
    "$build/tests/jfr_write_seeds"
}

seed_gclog() {
    split -C 6k --additional-suffix=.log <(cat "$root"/tests/gclog/*.log)
    cp "$root"/tests/gclog/cases/*.log .
}

seed_gclog_graal() {
    cp "$root"/tests/gclog/cases/graal*.log .
}

seed_gclog_openj9() {
    cp "$root"/tests/gclog/cases/openj9*.log .
}

seed_gclog_safepoints() {
    cp "$root"/tests/gclog/cases/*{safepoint,stopped}*.log .
}

seed_gclog_streams() {
    cp "$root"/tests/gclog/cases/{json-array-one-line,two-hosts-g1,newest-first,lines-swapped}.log .
    jq -Rc '{log: ., kubernetes: {pod_name: "pod-\(input_line_number % 2)"}}' <newest-first.log >pods
    jq -s '{hits: .}' <pods >array
}

seed_input() {
    local packer
    head -c 300 "$root/tests/gclog/jdk21-g1.log" >gc.log
    for packer in gzip bzip2 xz lz4 zstd; do
        ! command -v "$packer" >/dev/null || "$packer" -c <gc.log >"gc.log.$packer"
    done
    cp gc.log.gzip old.gz
    zip -q both.zip gc.log old.gz
    tar -b 1 -cf both.tar gc.log old.gz
}

seed_profile() {
    seed_jfr
    gzip -dc "$root/tests/snapshot/pprof-tlab-bytes.pb.gz" >tlab.pb
    xz -dc "$root/tests/snapshot/h2/none-1.tare.xz" | head -c 3000 | sed '$d' >agent.tare
    printf '%s' '{"format": 1}' >bare.json
    "$tare" snapshot tlab.pb --json >tlab.json
    "$tare" snapshot "$root/tests/snapshot/h2/none-1.tare.xz" --type cpu --granularity method --json |
        jq -c '.rows |= .[:3]' >saved.json
    "$tare" snapshot saved.json --format pprof | gzip -dc >saved.pb
}

seed_mix() {
    printf '%s\r\n' '# shop' '70% GET /owners/1' '0.5 http://localhost:{port}/?q=1' 'https://[::1]:8443' >plain
    echo "5 post /pets --header 'Accept: text/html' --body \"a b\" --status 201" >options
    echo 'PUT http://127.0.0.1/ --body @mix.txt' >file
}

seed_output() {
    printf '%s\n' 'Reserved region: [0x00c0, 0x0100) Metaspace ZHeap' 'Total  12  3456' \
        "CodeHeap 'a': size=5Kb used=1Kb" 'CodeCache: used=2Kb' 'Total: reserved=9KB, committed=8KB' \
        '-  Thread (reserved=2KB, committed=1KB)' >jcmd
    printf '%s\n' 'Socket errors: connect 0, read 1, write 0' 'Non-2xx responses: 2' 'Redirects: 1' \
        '(Connect: 0, Receive: 1, Exceptions: 0)' >load
    printf '%s\n' 'Percentage served,Time in ms' 50,0.2 99.9,12.5 100,30 >percentiles
    printf '%s' 2026-05-01T12:30:00.25+02:00 >moment
    printf '%s' '1m30s' >duration
    echo "-Ddb.password=hunter22 --header 'Cookie: a=b' -u me:pw http://me:pw@localhost" >secrets
    printf '%24s\40\0\0\0\0\0\0\0\60\0\0\0\24\0\0\0%8s\50\0\0\0sun.ci.totalTime\0\0\0\0%8s' '' '' '' >perfdata
}

seed_codec() {
    jq -c 'first(.comparison.pair_records[]?)' "$root/tests/replay/recorded.jsonl" | split -l 1
}
