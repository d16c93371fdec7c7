-- Workloads that press on threads, locks and safepoints.
local parameter = require "lib.workloads.parameter"

local CONTENTION_CLASSES = { cas = "tare.stress.Retries", queue = "tare.stress.Handoffs" }

---@type table<string, tare.WorkloadDefinition>
return {
  contention = {
    summary = "Threads that take turns at one lock, word or queue",
    class = "tare.stress.Locks",
    operation = "acquisition",
    tally = "contended_acquisitions", blocks = true,
    achieves = { blocked_share = false, contended_acquisitions_per_second = false },
    fewest_cores = 2,
    heap = "32m",
    shortest_warmup = 0.8, longest_warmup = 10, window = 1,
    tailor = function(out, arguments)
      out.class = CONTENTION_CLASSES[arguments.lock] or out.class
    end,
    parameters = {
      threads = parameter.threads("4", "2"),
      lock = parameter.choice("what they share",
        { "monitor", "ReentrantLock", "read-write", "cas", "queue" }),
      writes = { summary = "share of a read-write lock's turns that write", unit = "share",
        default = "10%", most = "100%" },
      hold = parameter.work("in a turn", "10us"),
      think = parameter.work("between turns", "10us"),
      rate = parameter.rate,
    },
  },
  ["thread-churn"] = {
    summary = "Starts a thread for each piece of work",
    class = "tare.stress.ThreadChurn",
    operation = "thread",
    achieves = { operations_per_second = "rate" },
    heap = "32m",
    shortest_warmup = 1.5, longest_warmup = 10, window = 1,
    parameters = {
      threads = parameter.threads(), work = parameter.work("in each thread", "200us"),
      rate = parameter.rate,
    },
  },
  ["idle-threads"] = {
    summary = "One thread computes while many wait",
    class = "tare.stress.IdleThreads",
    operation = "operation",
    level = "waiting_threads", one_worker = true,
    achieves = { waiting_threads = "threads" },
    heap = "64m",
    shortest_warmup = 0.8, longest_warmup = 10, window = 1,
    tailor = function(out, arguments)
      out.idle_threads = tonumber(arguments.threads)
    end,
    parameters = {
      threads = parameter.count("idle threads", "100", "0", "20000"),
      depth = parameter.count("frames on each one's stack", "20", "1", "5000"),
      work = parameter.work("in an operation", "10us"),
      rate = parameter.rate,
    },
  },
  ["virtual-threads"] = {
    summary = "Virtual threads that work, wait and work again",
    class = "tare.stress.VirtualThreads",
    first_jdk = 21,
    operation = "thread",
    level = "waiting_threads", one_worker = true,
    achieves = { waiting_threads = "threads", operations_per_second = "rate" },
    shortest_warmup = 1.5, longest_warmup = 15, window = 1,
    tailor = function(out, arguments)
      out.heap = ("%.0fm"):format(64 + arguments.threads / 256)
    end,
    parameters = {
      threads = parameter.count("virtual threads alive at once", "1000", "1", "1000000"),
      work = parameter.work("in each", "10us"),
      rate = parameter.rate,
    },
  },
  safepoints = {
    summary = "Stops every thread at a safepoint, again and again",
    class = "tare.stress.Safepoints",
    operation = "safepoint",
    achieves = { operations_per_second = "rate" },
    heap = "32m",
    shortest_warmup = 1, longest_warmup = 10, window = 1,
    parameters = {
      threads = parameter.threads(), work = parameter.work("between safepoints", "100us"),
      rate = parameter.rate,
    },
  },
}
