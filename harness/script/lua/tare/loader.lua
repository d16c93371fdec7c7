-- The entry points for C. Loading a scenario only gathers its comparisons and tests.
local check = require "tare.check"
local inputs = require "tare.inputs"
local matrix = require "tare.matrix"
local native = require "tare.native"
local request = require "tare.request"
local source = require "tare.source"
local test_plan = require "tare.test.plan"
local test_runner = require "tare.test.runner"
local versus = require "tare.versus"

local loader = {}

local comparisons, overrides, scenario_path = {}, {}, ""
---@type tare.PlannedTest[]
local tests = {}
---@type string[]? one of which a name must hold
local wanted_names
local asked_for_anything, loaded = false, false

---Runs the action, giving any problem the file and line in the scenario that called.
---@param action fun(path: string, line: integer): any?
---@return any
function loader.at_caller(action)
  local path, line = source.find_caller(scenario_path, 1)
  local ok, result = pcall(action, path, line)
  if not ok and type(result) == "table" then
    error(source.locate(path, line, result), 0)
  elseif not ok then
    error(result, 0)
  end
  return result
end

---@param name string
---@return boolean
local function is_wanted(name)
  for _, text in ipairs(wanted_names or { "" }) do
    if name:lower():find(text:lower(), 1, true) then
      return true
    end
  end
  return false
end

---@param what string
---@param add fun(path: string, line: integer)
local function add_at_caller(what, add)
  loader.at_caller(function(path, line)
    if loaded then
      check.fail(nil, "%s cannot be called inside a test; move it out", what)
    end
    asked_for_anything = true
    add(path, line)
    matrix.limit(#comparisons + #tests)
  end)
end

---@param kind "overhead"|"versus"
---@param written any
function loader.add_request(kind, written)
  local expand = kind == "versus" and versus.expand or request.expand
  add_at_caller("tare." .. kind, function(path, line)
    for _, comparison in ipairs(expand(written, overrides, source.folder_of(path))) do
      comparison.origin = path .. ":" .. line
      local last = comparison.arms[#comparison.arms]
      local label = ("%s: %s on %s%s%s"):format(comparison.name, last.profiler.name,
        last.workload.name, last.jdk and ", JDK " .. last.jdk or "",
        last.gc and ", " .. last.gc or "")
      comparisons[#comparisons + 1] = is_wanted(label) and comparison or nil
    end
  end)
end

---@param ... any a name, perhaps options, and a function
function loader.add_test(...)
  local arguments = table.pack(...)
  add_at_caller("tare.test", function(path, line)
    for _, test in ipairs(test_plan.expand(arguments, overrides)) do
      test.path, test.line, test.comparisons_before = path, line, #comparisons
      tests[#tests + 1] = is_wanted(test.name) and test or nil
    end
  end)
end

---@param folder string
---@param number integer
---@return table entry for the result
function loader.run_test(folder, number)
  local entry = test_runner.run(tests[number], folder)
  entry.inputs = inputs.take()
  return entry
end

---@return table
local function new_environment()
  local environment = {}
  for name, value in pairs(_G) do
    environment[name] = value
  end
  inputs.watch(environment)
  -- Standard output is for TAP alone.
  io.output(io.stderr)
  function environment.print(...)
    local values = table.pack(...)
    for i = 1, values.n do
      values[i] = tostring(values[i])
    end
    io.write(table.concat(values, "\t"), "\n")
  end
  -- Otherwise `gc = z`, without its quotes, would quietly measure the default GC.
  return setmetatable(environment, {
    __index = function(_, name)
      return loader.at_caller(function()
        check.fail(name, "%s is not defined; %s", tostring(name),
          name == "tare" and 'start with: local tare = require "tare"'
          or ('if it is text, write "%s"'):format(tostring(name)))
      end)
    end,
  })
end

---@param action function
---@param ... any
---@return any
local function with_plain_errors(action, ...)
  local ok, result = pcall(action, ...)
  if not ok then
    error(type(result) == "table" and result.message or tostring(result), 0)
  end
  return result
end

---@param path string
---@param settings table<string, any>? that replace the scenario's own
---@return { comparisons: table[], tests: table[], inputs: string[] }
function loader.load_scenario(path, settings)
  settings = settings or {}
  wanted_names, settings.filter = settings.filter, nil
  with_plain_errors(request.expand, { budget = "1%" }, settings, ".")
  overrides, scenario_path = settings, path
  package.path = package.path .. ";" .. source.folder_of(path) .. "/?.lua"
  local chunk, why_not = loadfile(inputs.note(path), "t", new_environment())
  if not chunk then
    local not_ascii = tostring(why_not):find("<\\%d+>")
    local remedy = not_ascii and "; save the file as UTF-8, with plain quotes and spaces" or ""
    error(why_not .. remedy, 0)
  end
  if settings.timeout then
    native.allow_seconds(assert(native.parse("time", settings.timeout)))
  end
  with_plain_errors(chunk)
  loaded = true
  if not asked_for_anything then
    error(path .. " asks for nothing; add a call such as tare.overhead { gc = 'z' }", 0)
  end
  local turns = {}
  for i, test in ipairs(tests) do
    turns[i] = { name = test.name, comparisons_before = test.comparisons_before,
      jdk_version = test.jvm.jdk and test.jvm.jdk.version }
  end
  local asked = { comparisons = comparisons, tests = turns, inputs = inputs.take() }
  comparisons = {}
  return asked
end

---@param assignments string[] each KEY=VALUE; a key that comes again makes a list
---@return table<string, string[]>
local function parameters_of(assignments)
  local set = {}
  for _, assignment in ipairs(assignments) do
    local key, value = assignment:match("^%s*([^=]-)%s*=%s*(.*)$")
    if not key then
      check.fail(nil, '--set takes KEY=VALUE, as in --set threads=2, and not "%s"', assignment)
    end
    set[key] = set[key] or {}
    table.insert(set[key], value)
  end
  return set
end

---@param options table<string, any>
---@return { comparisons: table[] }
function loader.load_options(options)
  return with_plain_errors(function()
    for _, keys in ipairs { options, table.unpack(options.arms or {}) } do
      keys.set = keys.set and parameters_of(keys.set)
    end
    return { comparisons = (options.arms and versus or request).expand(options, {}, ".") }
  end)
end

---@param kind "workloads"|"profilers"
---@return table[]
function loader.list(kind)
  return require(kind == "workloads" and "tare.workload" or "tare.profiler_listing").list()
end

return loader
