-- Workloads that press on the heap.
local check = require "tare.check"
local parameter = require "lib.workloads.parameter"

---A GC needs room to copy what is alive, in an old generation of two thirds of the heap.
---@param spare_megabytes integer
---@param live_bytes number
---@return string
local function heap_for(spare_megabytes, live_bytes)
  return ("%.0fm"):format(spare_megabytes + 2 * live_bytes / 2 ^ 20)
end

---@type table<string, tare.WorkloadDefinition>
return {
  ["alloc-storm"] = {
    summary = "Allocates arrays, of which a share survives for a while",
    class = "tare.stress.AllocStorm",
    operation = "allocation",
    tally = "allocated_bytes", paces_tally = true, level = "live_bytes",
    achieves = { allocated_bytes_per_second = "rate", live_bytes = "live" },
    allocates = true,
    shortest_warmup = 0.5, longest_warmup = 10, window = 1,
    tailor = function(out, arguments)
      local burst = tonumber(arguments.burst)
      if burst and not arguments.rate then
        check.fail("burst", "burst needs a rate, as there is no pause in running flat out")
      end
      out.window = burst and math.ceil(out.window / burst) * burst or out.window
      local humongous = tonumber(arguments.humongous) > 0 and arguments.humongous_size or 0
      local live = arguments.live + 2 * arguments.threads * humongous
      out.heap = heap_for(120, math.max(4 << 20, live))
    end,
    parameters = {
      threads = parameter.threads(),
      sizes = { summary = "array sizes, used in turn", unit = "size", several = true,
        default = "32,128,512", least = "1", most = "1g" },
      spread = parameter.choice("of sizes, with those as its means",
        { "fixed", "uniform", "exponential", "pareto" }),
      survive = { summary = "share of the arrays that is kept", unit = "share", default = "2%",
        most = "100%" },
      live = { summary = "how much is kept before some is dropped", unit = "size",
        default = "4m", least = "1k", most = "1024g" },
      lifetime = parameter.choice("of those kept", { "fixed", "exponential", "heavy-tailed" }),
      fill = { summary = "share of each array that is written", unit = "share", default = "25%",
        most = "100%" },
      humongous = { summary = "share of the bytes that is in humongous arrays", unit = "share",
        default = "0%", most = "99%" },
      humongous_size = { summary = "of each", unit = "size", default = "4m", least = "64k",
        most = "1g" },
      rate = { summary = "MB per second; flat out if unset", unit = "rate", least = "1k" },
      burst = { summary = "with a rate, allocate this period's worth at once", unit = "time",
        least = "10ms", most = "1m" },
    },
  },
  ["live-set"] = {
    summary = "Keeps a fixed amount of data alive and reads it",
    class = "tare.stress.LiveSet",
    operation = "read",
    tally = "allocated_bytes", level = "live_bytes",
    achieves = { live_bytes = "size" },
    shortest_warmup = 0.8, longest_warmup = 10, window = 1,
    tailor = function(out, arguments)
      out.heap = heap_for(64, tonumber(arguments.size) or 0)
      out.allocates = tonumber(arguments.replace) > 0
    end,
    parameters = {
      threads = parameter.threads(),
      size = { summary = "how much is kept alive", unit = "size", default = "32m", least = "1k",
        most = "1024g" },
      replace = { summary = "share of the reads that also replace the oldest array",
        unit = "share", default = "0%", most = "100%" },
      rate = parameter.rate,
    },
  },
  ["class-churn"] = {
    summary = "Defines classes in new loaders, and drops them",
    class = "tare.stress.ClassChurn",
    operation = "class",
    achieves = { operations_per_second = "rate" },
    allocates = true,
    heap = "64m",
    shortest_warmup = 2, longest_warmup = 15, window = 2,
    parameters = {
      threads = parameter.threads(), work = parameter.work("for each class", "10us"),
      rate = parameter.rate,
    },
  },
}
