-- The shipped workloads. A new one is a class in workloads/ and an entry here.

---@class tare.Parameter
---@field summary string
---@field default string? without one, the parameter is optional
---@field unit tare.Unit?
---@field least string?
---@field most string?
---@field several boolean? it takes a list of values, as in "32,128,1k"
---@field choices string[]?

---@class tare.WorkloadDefinition
---@field summary string
---@field class string
---@field jars string[]? shipped beside tare's own
---@field operation string what one is
---@field tally string? the name of the worker's second count
---@field paces_tally boolean? its rate applies to that count
---@field allocates boolean? its window must span several collections
---@field fewest_cores integer?
---@field heap string?
---@field heap_for (fun(arguments: table<string, string>): string)? where it depends on them
---@field shortest_warmup number in seconds, like the next two
---@field longest_warmup number
---@field window number
---@field shares table<string, table<string, number>>? known, by type of profile and method
---@field parameters table<string, tare.Parameter>

---@param default string
---@param least string
---@return tare.Parameter
local function threads(default, least)
  return {
    summary = "worker threads", unit = "count", default = default, least = least, most = "4096",
  }
end

---@type tare.Parameter
local operations_per_second = {
  summary = "operations per second; flat out if unset", unit = "count", least = "1",
}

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
  compute = {
    summary = "Integer arithmetic, with no allocation",
    class = "tare.Compute",
    operation = "operation",
    heap = "32m",
    shortest_warmup = 0.8, longest_warmup = 10, window = 1,
    parameters = { threads = threads("1", "1"), rate = operations_per_second },
  },
  ["alloc-storm"] = {
    summary = "Allocates arrays, of which a share survives for a while",
    class = "tare.AllocStorm",
    operation = "allocation",
    tally = "allocated_bytes",
    paces_tally = true,
    allocates = true,
    heap = "128m",
    shortest_warmup = 1, longest_warmup = 10, window = 1,
    parameters = {
      threads = threads("1", "1"),
      sizes = { summary = "array sizes, used in turn", unit = "size", several = true,
        default = "32,128,512", least = "1", most = "1g" },
      survive = { summary = "share of the arrays that is kept", unit = "share", default = "2%",
        most = "100%" },
      fill = { summary = "share of each array that is written", unit = "share", default = "25%",
        most = "100%" },
      live = { summary = "how much is kept before the oldest is dropped", unit = "size",
        default = "4m", least = "1k" },
      rate = { summary = "MB per second; flat out if unset", unit = "rate", least = "1k" },
    },
  },
  ["live-set"] = {
    summary = "Keeps a fixed amount of data alive and reads it, with no garbage",
    class = "tare.LiveSet",
    operation = "read",
    -- The data must fit in an old generation of two thirds, and a copying GC needs room to move it.
    heap_for = function(arguments)
      return ("%.0fm"):format(64 + 2 * tonumber(arguments.size) / 2 ^ 20)
    end,
    shortest_warmup = 0.8, longest_warmup = 10, window = 1,
    parameters = {
      threads = threads("1", "1"),
      size = { summary = "how much is kept alive", unit = "size", default = "32m", least = "1k",
        most = "1024g" },
      rate = operations_per_second,
    },
  },
  contention = {
    summary = "Threads that take turns at one lock",
    class = "tare.Contention",
    operation = "acquisition",
    tally = "contended_acquisitions",
    fewest_cores = 2,
    heap = "32m",
    shortest_warmup = 0.8, longest_warmup = 10, window = 1,
    parameters = {
      threads = threads("4", "2"),
      lock = { summary = "monitor or ReentrantLock", choices = { "monitor", "ReentrantLock" },
        default = "monitor" },
      hold = { summary = "work inside the lock, as its time at 4 GHz", unit = "time",
        default = "10us", most = "1s" },
      think = { summary = "work between acquisitions, likewise", unit = "time", default = "10us",
        most = "1s" },
      rate = operations_per_second,
    },
  },
  ["shape-cpu"] = {
    summary = "Three methods with known shares of the CPU, one of them without a safepoint",
    class = "tare.shapes.Cpu",
    operation = "round",
    heap = "32m",
    shortest_warmup = 1, longest_warmup = 10, window = 2,
    shares = { cpu = shares_of("Cpu", { withoutSafepoints = 0.5, larger = 0.3, smaller = 0.2 }) },
    parameters = { threads = threads("1", "1") },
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
  h2 = {
    summary = "Transfers between accounts in the H2 database, in memory",
    class = "tare.H2Transfers",
    jars = { "h2.jar" },
    operation = "transaction",
    allocates = true,
    heap = "128m",
    shortest_warmup = 4, longest_warmup = 40, window = 3,
    parameters = {
      threads = threads("1", "1"),
      accounts = { summary = "rows in the table", unit = "count", default = "1000", least = "2",
        most = "100000000" },
      rate = operations_per_second,
    },
  },
}
