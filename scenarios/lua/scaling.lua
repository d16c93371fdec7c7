-- Does a profiler's cost grow with the cores? If it does, its threads share a lock or a buffer.
-- Read the lines from one core to the whole machine.
local tare = require "tare"

local all = tare.machine().allowed_pus
local counts = {}
for power = 0, math.ceil(math.log(all, 2)) do
  counts[power + 1] = math.min(1 << power, all)
end

for _, cores in ipairs(counts) do
  tare.overhead {
    name = "scaling",
    workload = { "alloc-storm", threads = cores },
    cores = cores,
    heap = 128 * cores .. "m",
    profilers = { "jfr:profile", "async:heap_alloc" },
    precision = "1%",
  }
end
