-- Real programs, on data that is generated from a seed.
local parameter = require "lib.workloads.parameter"

-- The load must neither collect nor compile inside the window.
local LOAD_FLAGS = { "-XX:+UseSerialGC", "-Xms64m", "-Xmn48m", "-XX:TieredStopAtLevel=1" }

---@type table<string, tare.WorkloadDefinition>
return {
  h2 = {
    summary = "Transfers between accounts in the H2 database, in memory",
    class = "tare.programs.H2Transfers",
    jars = { "h2.jar" },
    operation = "transaction",
    allocates = true,
    heap = "128m",
    shortest_warmup = 4, longest_warmup = 40, window = 3,
    parameters = {
      threads = parameter.threads(),
      accounts = parameter.count("rows in the table", "1000", "2", "100000000"),
      rate = parameter.rate,
    },
  },
  lucene = {
    summary = "Indexes and searches texts with Lucene, in memory",
    class = "tare.programs.Lucene",
    jars = { "lucene.jar" },
    operation = "text and query",
    allocates = true,
    shortest_warmup = 4, longest_warmup = 40, window = 3,
    tailor = function(out, arguments)
      out.heap = ("%.0fm"):format(128 + arguments.documents // 500)
      out.operation = ({ index = "text", search = "query" })[arguments.task] or out.operation
    end,
    parameters = {
      threads = parameter.threads(),
      task = parameter.choice("what an operation does", { "both", "index", "search" }),
      documents = parameter.count("texts to search", "5000", "1", "200000"),
      seed = parameter.seed,
      rate = parameter.rate,
    },
  },
  javac = {
    summary = "Compiles generated source with the JDK's own compiler, in memory",
    class = "tare.programs.Javac",
    operation = "compilation",
    allocates = true,
    heap = "128m",
    shortest_warmup = 4, longest_warmup = 90, window = 3,
    parameters = {
      threads = parameter.threads(),
      methods = parameter.count("in the class", "20", "1", "2000"),
      seed = parameter.seed,
      rate = parameter.rate,
    },
  },
  service = {
    summary = "An HTTP server on loopback under an open-loop load, judged on latency",
    class = "tare.service.Service",
    jars = { "hdrhistogram.jar" },
    operation = "request",
    achieves = { operations_per_second = "rate" },
    heap = "64m",
    shortest_warmup = 4, longest_warmup = 15, window = 3,
    tailor = function(out, arguments)
      out.load = { "-cp", out.class_path, "tare.service.Load", "{port}", arguments.rate, "{dir}" }
      out.load = table.move(out.load, 1, #out.load, #LOAD_FLAGS + 1, { table.unpack(LOAD_FLAGS) })
    end,
    parameters = {
      threads = parameter.threads(),
      rate = parameter.count("requests per second", "1000", "1", "10000000"),
      work = parameter.work("for each request", "50us"),
      stall = { summary = "how long the handlers stop, once a second", unit = "time",
        default = "0ms", most = "900ms" },
    },
  },
}
