-- Where does one profiler hurt most? Choose it with: tare run worst-case --profiler async:cpu
-- Read the ranking at the end, and the line below it on how many verdicts may be chance.
local tare = require "tare"

tare.overhead {
  name = "where it hurts most",
  rank = true,
  profiler = "jfr:profile",
  workloads = {
    "compute", "deep-stacks", "exceptions", "native-calls",
    "alloc-storm", { "live-set", replace = "1%" }, "class-churn",
    "contention", "thread-churn", { "idle-threads", threads = 1000 }, "virtual-threads",
    "safepoints", "h2", "lucene", "javac", "service",
  },
  precision = "1%",
  max_time = "1m",
}
