-- A little of all that a report can show, under names that try to be more than text.
local tare = require "tare"

tare.overhead {
  name = "=1+1 </script><blink a=\"'>x</blink> # TODO | *y*\n'); DROP TABLE runs; --",
  workloads = { "compute", "alloc-storm" },
  profilers = { "dose:20%", "tare:cpu" },
  budget = "10%",
}
tare.overhead { workload = "shape-cpu", profiler = { "tare:cpu", interval = { "20ms", "4ms" } } }
tare.overhead { workload = "compute", flags = "-XX:+NoSuchFlag" }
tare.overhead { workload = "compute", profiler = "jfr:wall" }
tare.test("<blink>a test</blink>", function(t)
  t:note("a note")
end)
