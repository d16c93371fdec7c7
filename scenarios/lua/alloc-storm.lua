-- Does JFR cost more when more survives, or under another GC?
-- Read each side's GC time in the result beside the overhead.
local tare = require "tare"

tare.overhead {
  name = "JFR in an allocation storm",
  workload = { "alloc-storm", survive = { "0%", "10%" } },
  jvm = { gc = { "g1", "parallel", "z" } },
  profiler = "jfr:profile",
  precision = "1%",
  max_time = "1m",
}

-- At a fixed rate both sides keep up, so they are judged on CPU per allocation.
tare.overhead {
  name = "JFR at a steady allocation rate",
  workload = { "alloc-storm", rate = "200MB/s" },
  profiler = "jfr:profile",
  precision = "1%",
  max_time = "1m",
}
