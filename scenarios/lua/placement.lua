-- Where should a JVM and its profiler run? A placement that this machine lacks is skipped.
-- Compare each line with the first of its list.
local tare = require "tare"

tare.overhead {
  name = "the profiler's threads",
  workload = "alloc-storm",
  profiler = "jfr:profile",
  placement = { "profiler-shared", "profiler-sibling", "profiler-far" },
  precision = "1%",
}

tare.overhead {
  name = "the application's threads",
  workload = { "alloc-storm", threads = 2 },
  profiler = "jfr:profile",
  placement = { "l3", "smt", "cross-l3", "cross-numa", "remote-memory", "p-cores", "e-cores" },
  precision = "1%",
}
