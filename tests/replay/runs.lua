-- Varied comparisons, whose launches tests/replay/record keeps and tests/commands/replay.t replays.
local tare = require "tare"

local function weigh(request)
  request.jdk = not request.command and 17 or nil
  request.pairs = not request.precision and 3 or nil
  if not request.command or request.iterations or request.load then
    request.warmup, request.window = "300ms", "400ms"
  end
  tare.overhead(request)
end

local function printer(count, format)
  return { "java", "-cp", "classes", "Printer", count, format }
end

weigh { workload = "compute", profiler = "dose:20%", precision = "100%" }
weigh { workload = "compute", profiler = "dose:80%", budget = "2%", precision = "0.001%" }
weigh { workload = { "compute", rate = 20000 }, profiler = "dose:5%", budget = "900%" }
weigh { workload = "alloc-storm", profiler = "jfr:profile", gc = "serial", heap = "64m" }
weigh { workload = "shape-cpu", profiler = "async:itimer@1ms", baseline = "tare:cpu" }
weigh { workload = "compute", profiler = { "jfr:cpu", attach = true }, schedule = "sequential" }
weigh { workload = "compute", flags = "-XX:+UseParallelGC -Xlog:disable", jvm_flags = "-Xmx48m" }
weigh { workload = "contention", profiler = { "none", environment = { TZ = "UTC" } } }
weigh { workload = { "service", rate = 200 }, profiler = "none", budget = "p50=5%,max=20%" }
weigh { command = printer(9999, "%d took %.0f ms"), iterations = "took (\\d+)",
  flags = "-Dtook=1100" }
weigh { command = printer(4, "%d took %.0f ms"), iterations = "took (\\d+)", profiler = "none" }
weigh { command = printer(2, "%d"), flags = "-Xint" }
weigh {
  command = { "java", "-cp", "classes", "Server", "{port}" }, profiler = "none",
  load = "ab -q -n 25 http://127.0.0.1:{port}/",
  schedule = "sequential",
}
