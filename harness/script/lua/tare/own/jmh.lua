-- The benchmarks in a user's JMH jar, as workloads. JMH runs and times them, in tare's JVM.
local check = require "tare.check"
local paths = require "tare.paths"
local program = require "tare.program"
local tools = require "tare.own.tools"

local jmh = {}

-- What workloads/tare/own/JmhRun.java prints.
local ITERATIONS = [[^JMH timed (?<count>\d+) operations in (?<time>\d+) ns]]
local ALL_CORES = 4096

---@class tare.Benchmark
---@field name string
---@field threads string negative for a share of the cores
---@field mode string
---@field flags string[]
---@field parameters table<string, string[]>

---@class tare.JmhSurvey
---@field hints string[]
---@field benchmarks tare.Benchmark[]

---@param typed string
---@param class_path string
---@param regex string
---@param jdk tare.Jdk
---@return tare.JmhSurvey
local function take_survey(typed, class_path, regex, jdk)
  local folder = tools.new_folder()
  tools.run(typed, { jdk.java, "-cp", class_path, "tare.own.JmhSurvey", folder .. "/jmh", regex },
    folder)
  local survey = { hints = {}, benchmarks = {} }
  for key, rest in program.read_file(folder .. "/jmh"):gmatch("(.-)\0(.-)\30") do
    local values, last = {}, survey.benchmarks[#survey.benchmarks]
    for value in rest:gmatch("(.-)\0") do
      values[#values + 1] = value
    end
    if key == "hints" then
      survey.hints = values
    elseif key == "benchmark" then
      table.insert(survey.benchmarks,
        { name = values[1], threads = values[2], mode = values[3], flags = {}, parameters = {} })
    elseif key == "flags" then
      table.move(values, 1, #values, #last.flags + 1, last.flags)
    else
      last.parameters[key:sub(2)] = values
    end
  end
  return survey
end

---@param benchmark tare.Benchmark
---@return table<string, tare.Parameter>
local function parameters_of(benchmark)
  ---@type table<string, tare.Parameter>
  local parameters = {
    jmh_threads = { summary = "in place of its own", unit = "count", least = "1", most = "4096" },
    jmh_iteration = { summary = "length", unit = "time", default = "200ms", least = "10ms" },
  }
  for name, values in pairs(benchmark.parameters) do
    parameters[name] = { summary = "the benchmark's own", defaults = values }
  end
  return parameters
end

---@param benchmark tare.Benchmark
---@param class_path string
---@param hints_for fun(jdk: string?): string[]
---@return tare.WorkloadDefinition
local function define_one(benchmark, class_path, hints_for)
  return {
    operation = "operation",
    shortest_warmup = 2, longest_warmup = 40, window = 1.5,
    parameters = parameters_of(benchmark),
    tailor = function(out, arguments)
      local threads = arguments.jmh_threads or benchmark.threads
      local command = { "java", "-cp", class_path, "tare.own.JmhRun", benchmark.name,
        benchmark.mode, threads, arguments.jmh_iteration }
      for _, name in ipairs(check.sorted_keys(benchmark.parameters)) do
        command[#command + 1] = name .. "=" .. arguments[name]
      end
      out.is_users, out.iterations = true, ITERATIONS
      out.threads = tonumber(threads) > 0 and tonumber(threads) or ALL_CORES
      function out.fit(fitted, jdk)
        local hints = hints_for(jdk)
        fitted.command = command
        fitted.flags = table.move(hints, 1, #hints, #benchmark.flags + 1,
          { table.unpack(benchmark.flags) })
      end
    end,
  }
end

---@param typed string
---@param origin tare.WorkloadOrigin
---@return table<string, tare.WorkloadDefinition>
function jmh.define(typed, origin)
  local class_path = paths.find("workload", typed, origin.folder) .. ":" .. tools.class_path(origin)
  local regex = origin.benchmark ~= nil and check.text("benchmark", origin.benchmark) or "."
  local surveys = {}
  ---@param wanted_jdk string?
  ---@return tare.JmhSurvey
  local function survey_on(wanted_jdk)
    local jdk = tools.jdk(wanted_jdk)
    surveys[jdk.java] = surveys[jdk.java] or take_survey(typed, class_path, regex, jdk)
    return surveys[jdk.java]
  end
  local definitions = {}
  for _, benchmark in ipairs(survey_on(nil).benchmarks) do
    local short = benchmark.name:match("[^.]+%.[^.]+$")
    definitions[definitions[short] and benchmark.name or short] =
      define_one(benchmark, class_path, function(jdk)
        return survey_on(jdk).hints
      end)
  end
  if not next(definitions) then
    check.fail("benchmark", 'no benchmark in %s matches "%s"; java -jar %s -l lists them', typed,
      regex, typed)
  end
  return definitions
end

return jmh
