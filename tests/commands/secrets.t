#!/usr/bin/env bash
# A password reaches the JVM, and nothing that people pass on.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"
export SHOP_TOKEN=canary-variable

# is_clean FILE…: each exists, and none of them nor the last run's output holds a secret.
is_clean() {
    ls "$@" && ! zcat -f out err "$@" | grep -a canary
}

cat >Login.java <<'JAVA'
public class Login {
    public static void main(String[] args) {
        if (args.length > 2) {
            System.out.println("denied: " + args[1] + " and " + System.getenv("SHOP_TOKEN"));
        }
        System.exit(args.length == 2 && System.getProperty("pwd").length() == 17 ? 0 : 9);
    }
}
JAVA
javac Login.java
login=(java "-Dpwd=canary's a,canary" Login --password canary-argument)

run overhead --pairs 2 --out passed --store history.db --label from=https://ci:canary@example.org \
    --flags "-javaagent:$puppet=nothing:apiKey=canary,port=1" -- "${login[@]}"
check "the JVM gets the real values" exits 0
check "the result, its page and the history do not" is_clean passed/{result.json,report.html} history.db
check "what is no secret stays" json '.comparisons[0] | (.profiler | endswith("apiKey=*,port=1")) and
    .command == ["java", "-Dpwd=*", "Login", "--password", "*"]' passed/result.json

run overhead --pairs 2 --out failed -- "${login[@]}" again
check "a failure shows the program's last words" exits 3 "denied: * and *"
check "without the secrets" is_clean failed/{result.json,report.html}
run overhead --flags "-Dpassword=canary '"
check "nor does an error show one" test "$status" = 2 -a -z "$(grep canary err)"

cat >s.lua <<'LUA'
local tare = require "tare"
tare.test("logs in", function(t)
  local vm = t:launch { class = "Login", arguments = { "--token", "canary in lua", "again" },
    environment = { DB_PASSWORD = "canary" } }
  vm:wait_for("welcome")
end)
LUA
run run s.lua --out tested
check "a test that fails shows the output" exits 3 "denied: * and *"
check "without them" is_clean tested/{result.json,report.html}

run cause explicit --flags -Dapi.key=canary --out caused --bundle bug.tar.gz
check "a cause and its bundle hold none" is_clean caused/{result.json,report.html} bug.tar.gz

jq '.comparisons[0].workload = "java -Dpassword=canary Old"' "$root/tests/report/format-1/run.json" >old.json
run report old.json
check "nor does a report on a result that was stored unmasked" is_clean out

java -XX:StartFlightRecording=filename=app.jfr "-javaagent:$puppet=nothing:token=canary" \
    -cp "$puppet" Puppet --password canary >/dev/null
run inspect app.jfr --json
check "nor a recording's summary" json '.jvm | (.flags | contains("token=*")) and .command == "Puppet --password *"'

cat >recorded.lua <<'LUA'
local tare = require "tare"
tare.test("records", { jdk = require "tare.vm".jdks() }, function(t)
  local vm = t:launch { class = "tare.Empty", jfr = true }
  vm:wait()
  t:expect(#vm:events("jdk.JVMInformation") > 0 and #vm:events("jdk.InitialEnvironmentVariable") == 0)
end)
LUA
run run recorded.lua
check "on every JDK, a recording has its events but not the environment" exits 0

done_testing
