-- From a workload as users name it to the class, arguments and timing that the harness needs.
local check = require "tare.check"
local class = require "tare.own.class"
local jmh = require "tare.own.jmh"
local matrix = require "tare.matrix"
local native = require "tare.native"
local paths = require "tare.paths"
local shipped = require "lib.workloads"

local workload = {}

local OWN_JAR = "workloads.jar"
local COPIED = { "class", "first_jdk", "operation", "tally", "paces_tally", "level", "blocks",
  "fewest_cores", "allocates", "heap", "shortest_warmup", "longest_warmup", "window", "shares" }

workload.ORIGIN_KEYS = { "class_path", "maven", "benchmark" }

---@class tare.WorkloadOrigin where a user's own workload is found
---@field folder string
---@field class_path any
---@field maven any
---@field benchmark any

---@class tare.Workload
---@field name string
---@field parameters table<string, string> as written, with the defaults
---@field given string[] "key=value" for each that was set
---@field varied string[] those of them that came from a list
---@field command string[]?
---@field is_wrapped boolean? the command is not java, or says where the flags go
---@field is_users boolean?
---@field is_timed_whole boolean?
---@field iterations string? the next five are as in harness/measure/plan.h
---@field iteration_unit number?
---@field load string[]?
---@field ready string[]?
---@field requests string?
---@field flags string[]? that its JVM needs
---@field first_jdk integer?
---@field fit (fun(fitted: tare.Workload, jdk: string?))? sets what depends on the JDK
---@field class_path string
---@field class string?
---@field arguments string[]
---@field operation string
---@field tally string?
---@field level string?
---@field blocks boolean?
---@field asked table<string, number|false>?
---@field threads number?
---@field idle_threads number?
---@field fewest_cores integer?
---@field allocates boolean?
---@field paced_rate number?
---@field paces_tally boolean?
---@field heap string?
---@field driver string?
---@field shortest_warmup number?
---@field longest_warmup number?
---@field window number?
---@field shares table<string, table<string, number>>?

---@param definition tare.WorkloadDefinition
---@return string class_path
---@return string? why_not
local function class_path_of(definition)
  local jars, why_not = {}, nil
  for i, jar in ipairs { OWN_JAR, table.unpack(definition.jars or {}) } do
    jars[i], why_not = native.shipped(jar), why_not or paths.why_missing(jar)
  end
  return table.concat(jars, ":"), why_not
end

---@param key string
---@param text string
---@param parameter tare.Parameter
---@return string argument
local function argument_for(key, text, parameter)
  if parameter.choices then
    return check.name(key, text, parameter.choices)
  elseif not parameter.unit then
    return text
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
---@param definition tare.WorkloadDefinition
---@param chosen table<string, any>
---@param varied table<string, boolean>
---@return tare.Workload
local function resolve(name, definition, chosen, varied)
  local class_path, why_not = class_path_of(definition)
  if why_not then
    check.fail(name, "%s", why_not)
  end
  ---@type tare.Workload
  local out = {
    name = name, operation = definition.operation, class_path = class_path, parameters = {},
    arguments = {}, given = {}, varied = {}, asked = {},
  }
  for _, key in ipairs(COPIED) do
    out[key] = definition[key]
  end
  local arguments = {}
  for _, key in ipairs(check.sorted_keys(definition.parameters)) do
    local parameter, value = definition.parameters[key], chosen[key]
    if value ~= nil or parameter.default then
      local text = value == nil and parameter.default
        or parameter.defaults and tostring(value) or check.text(key, value)
      arguments[key] = argument_for(key, text, parameter)
      out.parameters[key] = text
      table.insert(out.arguments, key .. "=" .. arguments[key])
      table.insert(value ~= nil and out.given or {}, key .. "=" .. text)
      table.insert(varied[key] and out.varied or {}, key .. "=" .. text)
    end
  end
  if definition.class then
    out.threads = definition.one_worker and 1 or tonumber(arguments.threads)
    out.paced_rate = tonumber(arguments.rate)
    table.insert(out.arguments, ("workers=%d"):format(out.threads))
  end
  for reading, key in pairs(definition.achieves or {}) do
    out.asked[reading] = tonumber(arguments[key]) or false
  end
  if definition.tailor then
    definition.tailor(out, arguments)
  end
  return out
end

---@class tare.WantedWorkload
---@field name string
---@field definition tare.WorkloadDefinition
---@field own table the parameters written beside its name

---@param wanted tare.WantedWorkload
---@param shared table<string, any> the parameters for every workload that has them
---@param out tare.Workload[]
local function expand_one(wanted, shared, out)
  local parameters = wanted.definition.parameters
  local keys = check.sorted_keys(parameters)
  local settings = check.fields(wanted.name .. " parameter", wanted.own, keys)
  local axes, varied = {}, {}
  for _, key in ipairs(keys) do
    local value = settings[key]
    if value == nil then
      value = shared[key]
    end
    if value == nil then
      value = parameters[key].defaults
    end
    if value ~= nil then
      axes[#axes + 1] = { key = key, values = matrix.values(key, value) }
      varied[key] = #axes[#axes].values > 1
    end
  end
  for _, chosen in ipairs(matrix.combine(axes)) do
    out[#out + 1] = resolve(wanted.name, wanted.definition, chosen, varied)
    matrix.limit(#out)
  end
end

---@param spec table
---@param outer tare.WorkloadOrigin
---@return table parameters
---@return tare.WorkloadOrigin
local function split_spec(spec, outer)
  local own, origin = {}, setmetatable({}, { __index = outer })
  for _, typed in ipairs(check.sorted_keys(spec)) do
    local key = check.find(typed, workload.ORIGIN_KEYS)
    local into = key and origin or own
    into[key or typed] = spec[typed]
  end
  return own, origin
end

---@param typed string
---@param origin tare.WorkloadOrigin?
---@return table<string, tare.WorkloadDefinition>
local function definitions_for(typed, origin)
  local names = check.sorted_keys(shipped)
  if origin and not check.find(typed, names) then
    if typed:lower():find("%.jar$") then
      return jmh.define(typed, origin)
    elseif typed:lower():find("%.java$") or origin.class_path ~= nil or origin.maven ~= nil then
      return class.define(typed, origin)
    elseif typed:find("[./]") then
      check.fail(typed, 'the workload "%s" is not a .java file or a JMH jar; for a class, give its '
        .. "name and a class path", typed)
    end
  end
  local name = check.name("workload", typed, names)
  return { [name] = shipped[name] }
end

---@param value any
---@param outer tare.WorkloadOrigin?
---@return tare.WantedWorkload[]
local function wanted_in(value, outer)
  local wanted = {}
  for _, item in ipairs(matrix.values("workload", value)) do
    local spec = type(item) == "table" and item or { item }
    if #spec == 0 then
      check.fail("workload", 'a workload starts with its name, as in { "compute", threads = 2 }')
    end
    local own, origin = split_spec(spec, outer or { folder = "." })
    for _, typed in ipairs(spec) do
      local definitions = definitions_for(check.text("workload", typed), outer and origin)
      for _, name in ipairs(check.sorted_keys(definitions)) do
        local is_shipped = definitions[name] == shipped[name]
        wanted[#wanted + 1] =
          { name = name, definition = definitions[name], own = is_shipped and spec or own }
      end
    end
  end
  return wanted
end

---@param value any a name, a name with parameters, or a list of those
---@param set any
---@param origin tare.WorkloadOrigin? without it, only shipped workloads will do
---@return tare.Workload[]
function workload.expand(value, set, origin)
  local wanted, known, any_is_users = wanted_in(value, origin), {}, false
  for _, item in ipairs(wanted) do
    any_is_users = any_is_users or item.definition ~= shipped[item.name]
    for key in pairs(item.definition.parameters) do
      known[key] = true
    end
  end
  for _, key in ipairs(workload.ORIGIN_KEYS) do
    if origin and origin[key] ~= nil and not any_is_users then
      check.fail(key, "%s goes with a workload of your own; name its class, .java file or jar", key)
    end
  end
  if type(set) ~= "table" or #set > 0 then
    check.fail("set", "set must be a table of parameters, as in { threads = 2 }")
  end
  local shared, out = check.fields("parameter", set, check.sorted_keys(known)), {}
  for _, item in ipairs(wanted) do
    expand_one(item, shared, out)
  end
  return out
end

---@param chosen { name: string, first_jdk: integer? }
---@param jdk string?
---@return string?
function workload.why_unavailable(chosen, jdk)
  local found = chosen.first_jdk and native.find_jdk(jdk)
  return found and found.major < chosen.first_jdk
    and ("%s needs JDK %d or later"):format(chosen.name, chosen.first_jdk) or nil
end

---@param chosen tare.Workload
---@param jdk string?
---@return tare.Workload fitted as the harness launches it
function workload.fit(chosen, jdk)
  local fitted = {}
  for key, value in pairs(chosen) do
    fitted[key] = key ~= "fit" and value or nil
  end
  if chosen.fit then
    chosen.fit(fitted, jdk)
  end
  if fitted.load and not fitted.command then
    fitted.arguments = { "port={port}", table.unpack(fitted.arguments) }
  end
  return fitted
end

---@return table[]
function workload.list()
  local list = {}
  for i, name in ipairs(check.sorted_keys(shipped)) do
    local definition, parameters = shipped[name], {}
    for k, key in ipairs(check.sorted_keys(definition.parameters)) do
      local parameter = definition.parameters[key]
      parameters[k] = { name = key, default = parameter.default, summary = parameter.summary }
    end
    local _, why_not = class_path_of(definition)
    why_not = why_not or workload.why_unavailable({ name = name, first_jdk = definition.first_jdk })
    list[i] = {
      name = name, summary = definition.summary, reason = why_not, parameters = parameters,
    }
  end
  return list
end

return workload
