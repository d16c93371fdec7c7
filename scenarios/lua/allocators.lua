-- How much native memory does a profiler take, and does the allocator change its cost?
-- Read "it adds native memory" below the jemalloc lines. For a soak, pass --window 10m --pairs 3.
local tare = require "tare"

tare.overhead {
  name = "native memory",
  workload = "class-churn",
  profilers = { "jfr:profile", "async:cpu" },
  allocator = { "system", "jemalloc" },
  window = "5s",
  precision = "2%",
}
