#!/usr/bin/env bash
# Commands that are not java, but start it.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

javac -d . "$root/tests/own/Known.java"

# script NAME LINE…
script() {
    printf '%s\n' '#!/bin/sh' "${@:2}" >"$1"
    chmod +x "$1"
}

nothing_runs() {
    ! pgrep -f "$scratch/"
}

# It leaves a daemon, asks a first JVM for its version, and does not end with its server.
# shellcheck disable=SC2016
script start.sh "setsid sh -c 'sleep 600; echo' $scratch/daemon &" 'java -version' \
    'echo "$GREETING $PIN" >>seen' \
    "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp $scratch/ Known \$1" 'exit 3'
measure --out 'a run' --url / --rate 50 --env 'GREETING=open sesame' --env PIN=x7q \
    --flags "-javaagent:$puppet=keep:40" -- ./start.sh '{port}'
check "a script's server is found, and its own GC is reported" first '.verdict != "invalid" and
    .measured_jvm == "Known" and .other_jvms == ["java"] and .gc == "serial" and
    (.warnings | any(test("other JVMs")))'
check "the readings are of that JVM" first '.readings | .threads.baseline.estimate > 10 and
    .gc_count.baseline.estimate >= 0 and (.live_heap_bytes.difference.estimate / 1048576 - 40 | fabs) < 2'
check "the variables arrive" test "$(sort -u seen)" = "open sesame x7q"
check "their values are not shown" test -z "$(grep -l 'sesame\|x7q' out err 'a run'/result.json)"
check "its daemon is gone" nothing_runs

# shellcheck disable=SC2016
script eval.sh 'unset JAVA_TOOL_OPTIONS' 'eval exec "$JAVA_HOME/bin/java" "$OPTS" "$@"'
whole() {
    run overhead --json --pairs 2 "$@"
}
for jdk in 8 25; do
    takes_jdk $jdk || continue
    whole --jdk $jdk --out "on $jdk" --env 'OPTS={flags}' --flags "-javaagent:$puppet=write:{dir}/proof" \
        --evidence '{dir}/proof' -- ./eval.sh -jar "$puppet"
    check "{flags} passes through eval on JDK $jdk" first '.verdict != "invalid" and .other_jvms == [] and
        (.measured_jvm | endswith("puppet.jar")) and .readings.gc_count.profiled.estimate >= 0'
done

whole --profiler none -- ./eval.sh -jar "$puppet"
check "flags that do not arrive are no pass" exits 3 "flags reached no JVM"
whole --flags -Dmode=on -- env X=1 java -Dmode=off -jar "$puppet"
check "nor is a flag that the command undoes" exits 3 "-Dmode=on would have no effect"
whole --profiler none --env NAME -- ./eval.sh
check "a variable needs its value" exits 2 "NAME=VALUE"

script hang.sh "setsid java -Dact=spawn:$scratch/grandchild -jar $puppet &" wait
"$tare" overhead --profiler none -- ./hang.sh >out 2>err &
tare_pid=$!
check "a JVM in a session of its own starts a process" await pgrep -f "^sh .*$scratch/grandchild"
{ kill -KILL $tare_pid && wait $tare_pid; } 2>/dev/null
check "after SIGKILL, nothing is left" await nothing_runs

done_testing
