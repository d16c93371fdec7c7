-- The entry points for C. Running a scenario only gathers comparisons, and launches nothing.
local check = require "tare.check"
local matrix = require "tare.matrix"
local native = require "tare.native"
local request = require "tare.request"
local source = require "tare.source"

local loader = {}

local comparisons, overrides, scenario_path = {}, {}, ""

---@return string path
---@return integer line
local function find_caller()
  local own_folder = "@" .. native.shipped("lua/")
  for level = 2, math.maxinteger do
    local frame = debug.getinfo(level, "Sl")
    if not frame then
      break
    elseif frame.source:find("^@") and frame.source:sub(1, #own_folder) ~= own_folder then
      return frame.source:sub(2), frame.currentline
    end
  end
  -- A tail call leaves no frame.
  return scenario_path, 1
end

---Runs the action, giving any problem the file and line in the scenario that called.
---@param action fun(path: string, line: integer): any?
---@return any
function loader.at_caller(action)
  local path, line = find_caller()
  local ok, result = pcall(action, path, line)
  if not ok and type(result) == "table" then
    error(("%s:%d: %s"):format(path, source.line_of(path, line, result.word), result.message), 0)
  elseif not ok then
    error(result, 0)
  end
  return result
end

---@param written any
function loader.add_request(written)
  loader.at_caller(function(path, line)
    for _, comparison in ipairs(request.expand(written, overrides, path:match("^(.*)/") or ".")) do
      comparison.origin = path .. ":" .. line
      comparisons[#comparisons + 1] = comparison
    end
    matrix.limit(#comparisons)
  end)
end

---@return table
local function new_environment()
  local environment = {}
  for name, value in pairs(_G) do
    environment[name] = value
  end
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
---@param settings table<string, any> that replace the scenario's own
---@return table[]
function loader.load_scenario(path, settings)
  with_plain_errors(request.expand, {}, settings, ".")
  comparisons, overrides, scenario_path = {}, settings, path
  package.path = package.path .. ";" .. (path:match("^(.*)/") or ".") .. "/?.lua"
  local chunk, why_not = loadfile(path, "t", new_environment())
  if not chunk then
    local not_ascii = tostring(why_not):find("<\\%d+>")
    local remedy = not_ascii and "; save the file as UTF-8, with plain quotes and spaces" or ""
    error(why_not .. remedy, 0)
  end
  with_plain_errors(chunk)
  if #comparisons == 0 then
    error(path .. " asks for nothing; add a call such as tare.overhead { gc = 'z' }", 0)
  end
  return comparisons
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
---@return table[]
function loader.load_options(options)
  return with_plain_errors(function()
    options.set = options.set and parameters_of(options.set)
    return request.expand(options, {}, ".")
  end)
end

---@param kind "workloads"|"profilers"
---@return table[]
function loader.list(kind)
  return require(kind == "workloads" and "tare.workload" or "tare.profiler").list()
end

return loader
