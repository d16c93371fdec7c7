-- Workloads whose profiles are known, for checking a profiler's accuracy.
local parameter = require "lib.workloads.parameter"

---@param class string in tare.shapes
---@param shares table<string, number> by method
---@return table<string, number>
local function shares_of(class, shares)
  local by_frame = {}
  for method, share in pairs(shares) do
    by_frame[("tare.shapes.%s.%s"):format(class, method)] = share
  end
  return by_frame
end

local THREAD_SHARES =
  shares_of("Threads", { sleeping = 0.4, waiting = 0.3, blocked = 0.2, running = 0.1 })
local ONE_THREAD = { summary = "always 1", unit = "count", default = "1", least = "1", most = "1" }

---@type table<string, tare.WorkloadDefinition>
return {
  ["shape-cpu"] = {
    summary = "Three methods with known shares of the CPU, one of them without a safepoint",
    class = "tare.shapes.Cpu",
    operation = "round",
    heap = "32m",
    shortest_warmup = 1, longest_warmup = 10, window = 2,
    shares = { cpu = shares_of("Cpu", { withoutSafepoints = 0.5, larger = 0.3, smaller = 0.2 }) },
    parameters = { threads = parameter.threads() },
  },
  ["shape-threads"] = {
    summary = "Ten threads in four known states",
    class = "tare.shapes.Threads",
    operation = "operation",
    heap = "32m",
    shortest_warmup = 0.8, longest_warmup = 10, window = 1,
    shares = { wall = THREAD_SHARES, threads = THREAD_SHARES },
    parameters = { threads = ONE_THREAD },
  },
  ["shape-heap"] = {
    summary = "Other methods lead at the heap's peak, at its end, and in all allocations",
    class = "tare.shapes.Heap",
    operation = "round",
    tally = "allocated_bytes",
    allocates = true,
    heap = "512m",
    shortest_warmup = 1.5, longest_warmup = 10, window = 1,
    shares = {
      heap_alloc = shares_of("Heap", { churnSmall = 0.5, churnLarge = 0.5 }),
      heap = shares_of("Heap",
        { keepSmall = 0.5, keepLarge = 0.5, spike = 0, churnSmall = 0, churnLarge = 0 }),
      peak_heap = shares_of("Heap",
        { keepSmall = 0.2, keepLarge = 0.2, spike = 0.6, churnSmall = 0, churnLarge = 0 }),
    },
    parameters = { threads = ONE_THREAD },
  },
  ["shape-locks"] = {
    summary = "A thread that waits for three monitors, for known shares of the time",
    class = "tare.shapes.Locks",
    operation = "round",
    heap = "32m",
    shortest_warmup = 0.8, longest_warmup = 10, window = 1,
    shares = {
      contention = shares_of("Locks", { waitLong = 0.6, waitMedium = 0.3, waitShort = 0.1 }),
    },
    parameters = { threads = ONE_THREAD },
  },
}
