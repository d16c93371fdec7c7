-- Workloads that press on stacks and calls.
local native = require "tare.native"
local parameter = require "lib.workloads.parameter"

---@type table<string, tare.WorkloadDefinition>
return {
  compute = {
    summary = "Integer arithmetic, with no allocation",
    class = "tare.Compute",
    operation = "operation",
    heap = "32m",
    shortest_warmup = 0.4, longest_warmup = 10, window = 1,
    parameters = { threads = parameter.threads(), rate = parameter.rate },
  },
  ["deep-stacks"] = {
    summary = "Computes at the bottom of a deep recursion",
    class = "tare.stress.DeepStacks",
    operation = "descent",
    level = "stack_frames",
    achieves = { stack_frames = "depth" },
    heap = "32m",
    shortest_warmup = 1, longest_warmup = 10, window = 1,
    parameters = {
      threads = parameter.threads(),
      depth = parameter.count("frames", "500", "1", "5000"),
      work = parameter.work("at the bottom", "200us"),
      rate = parameter.rate,
    },
  },
  exceptions = {
    summary = "Throws exceptions through some frames, and catches them",
    class = "tare.stress.Exceptions",
    operation = "exception",
    achieves = { operations_per_second = "rate" },
    heap = "32m",
    shortest_warmup = 1, longest_warmup = 10, window = 1,
    parameters = {
      threads = parameter.threads(),
      depth = parameter.count("frames between throw and catch", "20", "1", "5000"),
      traces = parameter.choice("whether each fills in its stack trace", { "on", "off" }),
      work = parameter.work("before each throw", "2us"),
      rate = parameter.rate,
    },
  },
  ["native-calls"] = {
    summary = "Computes in C, through JNI",
    class = "tare.stress.NativeCalls",
    operation = "call",
    achieves = { operations_per_second = "rate" },
    heap = "32m",
    shortest_warmup = 0.8, longest_warmup = 10, window = 1,
    tailor = function(out)
      table.insert(out.arguments, "library=" .. native.shipped("libnative_calls.so"))
    end,
    parameters = {
      threads = parameter.threads(), work = parameter.work("in each call", "200ns"),
      rate = parameter.rate,
    },
  },
}
