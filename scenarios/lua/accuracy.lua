-- Does each profiler find the shares that a workload is known to have?
-- Read the error below each line, beside its cost. An interval that excludes 0 is a bias.
local tare = require "tare"

---@param type string
---@param workload string
---@param interval string?
---@param gc string?
local function compare(type, workload, interval, gc)
  tare.overhead {
    workload = workload,
    gc = gc,
    profilers = {
      "jfr:" .. type,
      { "async:" .. type, interval = interval },
      { "tare:" .. type, interval = interval },
    },
    pairs = 6,
  }
end

-- Under the Parallel GC, a loop that counts with an int has no safepoint.
compare("cpu", "shape-cpu", "4ms", "parallel")
compare("wall", "shape-threads")
compare("threads", "shape-threads")
compare("contention", "shape-locks")
compare("heap_alloc", "shape-heap", "64k")
compare("heap", "shape-heap", "64k")
compare("peak_heap", "shape-heap", "64k")
