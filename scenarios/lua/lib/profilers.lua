-- The shipped profilers that are not a type on an engine; those are in engines/.
local allocator = require "tare.allocator"
local check = require "tare.check"
local evidence = require "tare.evidence"
local native = require "tare.native"
local start = require "lib.engines.start"

---@class tare.ProfilerDefinition
---@field name string
---@field summary string
---@field example string? for a name with an argument after its colon
---@field takes (fun(argument: string): boolean)?
---@field needs string? a file that ships with tare
---@field define fun(argument: string, setting: tare.ProfilerSetting): tare.ProfilerPart

---@type tare.Quantity
local DOSE = { unit = "share", least = "0.01%", most = "90%" }
---@type tare.Quantity
local PAUSE = { unit = "time", least = "0.1ms", most = "10s" }

---@param name string
---@param options string for collectors/agent/dose.c
---@param setting tare.ProfilerSetting
---@param stop string? as for start.agent
---@return tare.ProfilerPart
local function dose(name, options, setting, stop)
  local part =
    start.agent(setting, native.shipped("libdose.so"), options .. ",{dir}/dose.txt", stop)
  part.name, part.proofs = "dose:" .. name, { { kind = "times", file = "{dir}/dose.txt" } }
  return part
end

---@type tare.ProfilerDefinition[]
return {
  {
    name = "none",
    summary = "Nothing: a JVM against itself, which should come out at 0",
    define = function()
      return {}
    end,
  },
  {
    name = "dose:N%",
    example = "dose:2%",
    summary = "A thread that burns N% of the JVM's CPU time, and so costs N / (100 - N)",
    needs = "libdose.so",
    takes = function(argument)
      return not argument:find("[:/]")
    end,
    define = function(argument, setting)
      local share = check.quantity("dose", argument, DOSE)
      return dose(("%g%%"):format(100 * share), ("%g"):format(share), setting, "stop")
    end,
  },
  {
    name = "dose:N%:inline",
    example = "dose:2%:inline",
    summary = "The same cost, burnt by a signal handler in the thread that is running",
    needs = "libdose.so",
    takes = function(argument)
      return argument:lower():find(":%s*inline$") ~= nil
    end,
    define = function(argument, setting)
      local share = check.quantity("dose", argument:match("^(.-)%s*:"), DOSE)
      return dose(("%g%%:inline"):format(100 * share), ("inline:%g"):format(share), setting,
        "stop")
    end,
  },
  {
    name = "dose:PAUSE/PERIOD",
    example = "dose:200ms/10s",
    summary = "Stops the JVM once in every period, and so costs PAUSE / (PERIOD - PAUSE)",
    needs = "libdose.so",
    takes = function(argument)
      return argument:find("/") ~= nil
    end,
    define = function(argument, setting)
      local pause = check.quantity("pause", argument:match("^(.-)%s*/"), PAUSE)
      local period = check.quantity("period", argument:match("/%s*(.*)$"),
        { unit = "time", least = "1ms", most = "1h" })
      if pause > 0.9 * period then
        check.fail("dose", "a pause may take at most 90%% of its period, as in dose:200ms/10s")
      end
      local part = dose(("%gms/%gs"):format(1000 * pause, period),
        ("pause:%g:%g"):format(period, pause / period), setting)
      part.period, part.follows_wall_clock = period, true
      return part
    end,
  },
  {
    name = "jfr",
    summary = "Flight Recorder with the JDK's default settings",
    define = function(_, setting)
      return start.recorder(setting, "default")
    end,
  },
  {
    name = "jfr:profile",
    summary = "Flight Recorder with the JDK's profiling settings",
    define = function(_, setting)
      return start.recorder(setting, "profile")
    end,
  },
  {
    name = "jfr:FILE.jfc",
    summary = "Flight Recorder with your own settings",
    takes = function(argument)
      return argument:lower():find("%.jfc$") ~= nil
    end,
    define = function(file, setting)
      local part = start.recorder(setting, setting.find(file, "the JFR settings"))
      part.name = "jfr:" .. file
      return part
    end,
  },
  {
    name = "jemalloc",
    summary = "jemalloc in place of the system's allocator, on this side alone",
    needs = "libjemalloc.so.2",
    define = function()
      local part = allocator.jemalloc()
      part.proofs = { { kind = "written", file = "{dir}/native-memory.txt" } }
      return part
    end,
  },
  {
    name = "otel",
    summary = "OpenTelemetry's Java agent, which exports only its metrics, to the JVM's output",
    needs = "otel.jar",
    define = function()
      return {
        flags = {
          "-javaagent:" .. native.shipped("otel.jar"),
          -- It exports nothing at exit, so at its usual minute a launch would leave no evidence.
          "-Dotel.metrics.exporter=logging-otlp", "-Dotel.metric.export.interval=1000",
          "-Dotel.traces.exporter=none", "-Dotel.logs.exporter=none",
          -- These would ask a cloud's metadata service about the machine.
          "-Dotel.resource.providers.aws.enabled=false",
          "-Dotel.resource.providers.gcp.enabled=false",
          "-Dotel.resource.providers.azure.enabled=false",
        },
        proofs = { evidence.check { lines = "scopeMetrics" } },
        period = 1, follows_wall_clock = true,
      }
    end,
  },
}
