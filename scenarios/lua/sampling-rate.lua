-- What does one sample cost, and how often can I sample within 2%?
-- Read the curves at the end. A line that fails is a rate that does not fit.
local tare = require "tare"

tare.overhead {
  workload = "compute",
  profilers = { "async:cpu", "jfr:cpu" },
  interval = { "20ms", "4ms", "1ms" },
  budget = "2%",
  max_time = "40s",
}

tare.overhead {
  workload = "alloc-storm",
  profiler = { "tare:heap_alloc", interval = { "4m", "512k", "64k" } },
  budget = "2%",
  max_time = "40s",
}
