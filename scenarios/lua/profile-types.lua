-- What does each type of profile cost on each engine?
-- Each runs on a workload that does what it samples. A skip says why an engine lacks a type.
local tare = require "tare"

for _, case in ipairs {
  { "cpu", "compute" },
  { "wall", "shape-threads" },
  { "heap", "alloc-storm" },
  { "threads", "shape-threads" },
  { "contention", "shape-locks" },
  { "peak_heap", "alloc-storm" },
  { "heap_alloc", "alloc-storm" },
} do
  local type, workload = table.unpack(case)
  tare.overhead {
    workload = workload,
    profilers = { "jfr:" .. type, "async:" .. type, "tare:" .. type },
    max_time = "40s",
  }
end
