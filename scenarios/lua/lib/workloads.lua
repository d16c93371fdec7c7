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
