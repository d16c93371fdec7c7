#!/usr/bin/env bash
# A resume or a merge never mixes what was measured on different inputs.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"
briefly=(--pairs 2 --warmup 50ms --window 50ms)

echo 'public class Tested { public static void main(String[] args) { } }' >Tested.java
javac -d classes Tested.java
cp "$puppet" app.jar
cp "$puppet" agent.jar
echo 'return {}' >helper.lua
echo '-jar app.jar' >arguments.txt
echo 1 >data.csv
echo '<configuration version="2.0"/>' >own.jfc
cat >s.lua <<'LUA'
local tare = require "tare"
require "helper"
for _ = 1, 2 do
  tare.overhead { command = "java @arguments.txt data.csv", profiler = "none",
    jvm = { flags = "-javaagent:agent.jar=nothing -Xlog:gc:file=written.log" } }
end
tare.test("launches", function(t)
  t:launch { class = "Tested", class_path = "classes", jfr = "own.jfc" }:wait()
end)
LUA

run run s.lua "${briefly[@]}" --out whole
run run s.lua "${briefly[@]}" --shard 1/3 --out first
touch app.jar
run run s.lua "${briefly[@]}" --out whole --resume
check "a newer date, or a file that the run writes, is no change" exits 0

for file in helper.lua app.jar agent.jar data.csv own.jfc classes/Tested.class; do
    cp $file saved
    echo >>$file
    run run s.lua "${briefly[@]}" --out whole --resume
    check "a changed $file is refused by name" exits 2 "cannot resume" "${file%/*} differs"
    mv saved $file
done

other=$(installed_jdks | jq -r '.[0].version as $usual |
    first(.[] | select(.major > 8 and .version != $usual)) | .home')
if [[ $other ]]; then
    JAVA_HOME=$other run run s.lua "${briefly[@]}" --out whole --resume
    check "so is another default JDK" exits 2 "cannot resume" JDK
else
    skip "so is another default JDK" "only one is installed"
fi
run run s.lua "${briefly[@]}" --out whole --resume
check "with all restored, it resumes" exits 0

jar --update --file app.jar data.csv
run run s.lua "${briefly[@]}" --shard 2/3 --out second
run merge first second --out merged
check "shards of different jars do not merge" exits 2 "app.jar differs"

echo 'public class Work implements Runnable { int n; public void run() { n += 1; } }' >Work.java
echo 'require "tare".overhead { workload = "Work.java", profiler = "none" }' >source.lua
run run source.lua "${briefly[@]}" --out compiled
sed -i 's/+= 1/+= 2/' Work.java
run run source.lua "${briefly[@]}" --out compiled --resume
check "a changed source is refused" exits 2 "Work.java differs"

jq 'del(.inputs)' whole/result.json >saved && mv saved whole/result.json
run run s.lua "${briefly[@]}" --out whole --resume
check "a run that noted no inputs is not resumed" exits 2 "tare 0.1.0 made"

done_testing
