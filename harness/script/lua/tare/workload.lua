-- From a workload as users name it to the class, arguments and timing that the harness needs.
local check = require "tare.check"
local definitions = require "lib.workloads"
local matrix = require "tare.matrix"
local native = require "tare.native"

local workload = {}

local OWN_JAR = "workloads.jar"

---@class tare.Workload
---@field name string
---@field parameters table<string, string> as written, with the defaults
---@field given string[] "key=value" for each that was set
---@field varied string[] those of them that came from a list
---@field command string[]?
---@field class_path string
---@field class string?
---@field arguments string[]?
---@field operation string
---@field tally string?
---@field threads number?
---@field fewest_cores integer?
---@field allocates boolean?
---@field paced_rate number?
---@field paces_tally boolean?
---@field heap string?
---@field shortest_warmup number?
---@field longest_warmup number?
---@field window number?
---@field shares table<string, table<string, number>>?

---@param definition tare.WorkloadDefinition
---@return string class_path
---@return string? why_not
local function class_path_of(definition)
  local paths, why_not = {}, nil
  for i, jar in ipairs { OWN_JAR, table.unpack(definition.jars or {}) } do
    paths[i] = native.shipped(jar)
    if not native.find_file(paths[i]) then
      why_not = ("%s is missing; run ci/build"):format(paths[i])
    end
  end
  return table.concat(paths, ":"), why_not
end

---@param key string
---@param text string
---@param parameter tare.Parameter
---@return string argument
local function argument_for(key, text, parameter)
  if parameter.choices then
    return check.name(key, text, parameter.choices)
  end
  local numbers = {}
  if parameter.several and text:find("%d,%d%d%d%f[%D]") and text:find("%f[%d]%d,%d%d%d") then
    check.fail(key, '%s: "%s" could be a list or thousands; separate sizes with spaces', key, text)
  end
  for item in text:gsub("(%d)%s+(%a)", "%1%2"):gmatch(parameter.several and "[^,;%s]+" or ".+") do
    numbers[#numbers + 1] = check.quantity(key, item, parameter --[[@as tare.Quantity]])
  end
  if #numbers == 0 then
    check.fail(key, "%s has no value in it", key)
  end
  for i, number in ipairs(numbers) do
    numbers[i] = (parameter.unit == "size" and "%.0f" or "%.17g"):format(number)
  end
  return table.concat(numbers, ",")
end

---@param name string
---@param chosen table<string, any>
---@param varied table<string, boolean>
---@return tare.Workload
local function resolve(name, chosen, varied)
  local definition = definitions[name]
  local class_path, why_not = class_path_of(definition)
  if why_not then
    check.fail(name, "%s", why_not)
  end
  ---@type table<string, any>
  local out = {
    name = name, class_path = class_path, parameters = {}, arguments = {}, given = {}, varied = {},
  }
  for _, key in ipairs { "class", "operation", "tally", "fewest_cores", "allocates", "paces_tally",
    "heap", "shortest_warmup", "longest_warmup", "window", "shares" } do
    out[key] = definition[key]
  end
  local arguments = {}
  for _, key in ipairs(check.sorted_keys(definition.parameters)) do
    local parameter = definition.parameters[key]
    if chosen[key] ~= nil or parameter.default then
      local text = chosen[key] == nil and parameter.default or check.text(key, chosen[key])
      arguments[key] = argument_for(key, text, parameter)
      out.parameters[key] = text
      table.insert(out.arguments, key .. "=" .. arguments[key])
      table.insert(chosen[key] ~= nil and out.given or {}, key .. "=" .. text)
      table.insert(varied[key] and out.varied or {}, key .. "=" .. text)
    end
  end
  out.heap = definition.heap_for and definition.heap_for(arguments) or out.heap
  out.threads, out.paced_rate = tonumber(arguments.threads), tonumber(arguments.rate or "0")
  return out
end

---@param name string
---@param own table the parameters written beside the name
---@param shared table<string, any> those for every workload that has them
---@param out tare.Workload[]
local function expand_one(name, own, shared, out)
  local keys = check.sorted_keys(definitions[name].parameters)
  local settings = check.fields(name .. " parameter", own, keys)
  local axes, varied = {}, {}
  for _, key in ipairs(keys) do
    local value = settings[key]
    if value == nil then
      value = shared[key]
    end
    if value ~= nil then
      axes[#axes + 1] = { key = key, values = matrix.values(key, value) }
      varied[key] = #axes[#axes].values > 1
    end
  end
  for _, chosen in ipairs(matrix.combine(axes)) do
    out[#out + 1] = resolve(name, chosen, varied)
    matrix.limit(#out)
  end
end

---@param value any a name, a name with parameters, or a list of those
---@param set any
---@return tare.Workload[]
function workload.expand(value, set)
  local wanted, known = {}, {}
  for _, item in ipairs(matrix.values("workload", value)) do
    local spec = type(item) == "table" and item or { item }
    if #spec == 0 then
      check.fail("workload", 'a workload starts with its name, as in { "compute", threads = 2 }')
    end
    for _, typed in ipairs(spec) do
      local name = check.name("workload", check.text("workload", typed),
        check.sorted_keys(definitions))
      wanted[#wanted + 1] = { name = name, own = spec }
      for key in pairs(definitions[name].parameters) do
        known[key] = true
      end
    end
  end
  if type(set) ~= "table" or #set > 0 then
    check.fail("set", "set must be a table of parameters, as in { threads = 2 }")
  end
  local shared, out = check.fields("parameter", set, check.sorted_keys(known)), {}
  for _, item in ipairs(wanted) do
    expand_one(item.name, item.own, shared, out)
  end
  return out
end

---@param value any
---@return tare.Workload
function workload.of_command(value)
  local command = check.words("command", value)
  if not (command[1] or ""):find("%f[^/\0]java$") or #command < 2 then
    check.fail("command", "a command must be java and its arguments, so that tare can add flags "
      .. "to it: java -jar app.jar")
  end
  return {
    name = "java " .. table.concat(command, " ", 2), command = command, operation = "run",
    class_path = native.shipped(OWN_JAR), parameters = {}, given = {}, varied = {},
  }
end

---@return table[]
function workload.list()
  local list = {}
  for i, name in ipairs(check.sorted_keys(definitions)) do
    local definition, parameters = definitions[name], {}
    for k, key in ipairs(check.sorted_keys(definition.parameters)) do
      local parameter = definition.parameters[key]
      parameters[k] = { name = key, default = parameter.default, summary = parameter.summary }
    end
    local _, why_not = class_path_of(definition)
    list[i] = {
      name = name, summary = definition.summary, reason = why_not, parameters = parameters,
    }
  end
  return list
end

return workload
