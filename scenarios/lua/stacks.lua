-- How does a sampler's cost grow with the threads that it visits, and the frames that it walks?
-- Read each list from top to bottom.
local tare = require "tare"

tare.overhead {
  name = "more threads",
  workload = { "idle-threads", threads = { 10, 100, 1000 } },
  profiler = "async:wall",
}

tare.overhead {
  name = "deeper stacks",
  workload = { "deep-stacks", depth = { 10, 200, 2000 } },
  profiler = "async:cpu",
  precision = "0.2%",
}
