#!/usr/bin/env bash
# Environment variables and system properties stay out of what people pass on.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"
export DATABASE_PASSWORD=canary-variable

measure --profiler jfr:profile --out measured
check "no file of a run holds the environment" test -z "$(grep -rl canary measured)" -a "$status" = 0
check "its launches are private" test "$(stat -c %a measured/launches)" = 700

echo "class Collects { public static void main(String[] args) { System.gc(); } }" >Collects.java
java -XX:StartFlightRecording=filename=app.jfr -Dempty= '-Dpassword=canary canary' -Xmx64m -Dlast=canary \
    Collects.java >/dev/null 2>&1
run inspect app.jfr --json
check "a summary hides the properties' values" json \
    '.jvm.flags | contains("-Dempty= -Dpassword=* -Xmx64m -Dlast=*")'
check "wherever they stand" test "$(grep -c canary out)" == 0

run cause --from app.jfr --bundle bug.tar.gz --json --out caused
check "a bundle made from that recording" json '.bundle != null'
check "holds neither, and nor do its result and report" \
    test "$(zcat -f bug.tar.gz caused/{result.json,report.html} | grep -ac canary)" == 0

done_testing
