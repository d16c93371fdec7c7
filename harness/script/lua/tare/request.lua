-- Turns one tare.overhead table, or one command line, into the comparisons that it asks for.
local arm = require "tare.arm"
local budget = require "tare.budget"
local check = require "tare.check"
local command = require "tare.own.command"
local http = require "tare.own.http"
local matrix = require "tare.matrix"
local native = require "tare.native"
local options = require "tare.options"
local probes = require "tare.probes"
local profiler = require "tare.profiler"
local workload = require "tare.workload"

local request = {}

-- A tail rests on few requests, and is never known as well as a mean.
local LATENCY_PRECISION = 0.05
-- A commit that is skipped may leave git with a range in place of the culprit.
local BISECT_PATIENCE = 4

-- These vary fastest, so that one workload's profilers stand together in the report.
local INNER_AXES = { "baseline", "baseline_flags", "evidence", "profiler", "flags" }
local AXES = {}
for _, key in ipairs(options.keys_with("is_axis")) do
  AXES[#AXES + 1] = not check.find(key, INNER_AXES) and key or nil
end
table.move(INNER_AXES, 1, #INNER_AXES, #AXES + 1, AXES)
local COUNTERS = {
  ipc = { "PAPI_TOT_INS", "PAPI_TOT_CYC" }, ["cache-misses"] = { "PAPI_L3_TCM" },
  ["branch-misses"] = { "PAPI_BR_MSP" }, ["tlb-misses"] = { "PAPI_TLB_DM" },
}
local CHANGE_THE_QUESTION = {
  baseline = true, baseline_flags = true, heap = true, allocator = true, placement = true,
}
local FLAG_KEYS = { flags = true, baseline_flags = true, jvm_flags = true }
-- These have columns of their own, so a comparison's name need not tell them apart.
local COLUMNS = { workload = true, profiler = true, flags = true, gc = true, cores = true }
local KEYS = options.keys_with("overhead")
request.KEYS = KEYS

---@param fields table<string, any>
---@param key string
---@param value any
local function merge(fields, key, value)
  if value ~= nil and fields[key] ~= nil then
    check.fail(key, "%s is given twice; keep one", key)
  elseif value ~= nil then
    fields[key] = value
  end
end

---@param value any
---@return any a list if it holds several sizes, as "256m,512m" does
function request.heaps_in(value)
  local heaps = {}
  for _, item in ipairs(value ~= nil and matrix.values("heap", value) or {}) do
    for size in check.text("heap", item):gsub("(%a)%s*[,;%s]%s*%f[%d]", "%1\n"):gmatch("[^\n]+") do
      heaps[#heaps + 1] = size
    end
  end
  return heaps[2] and heaps or heaps[1]
end

---@param call string
---@param written any
---@param keys string[]
---@return table<string, any>
local function flatten(call, written, keys)
  if type(written) ~= "table" or #written > 0 then
    check.fail(nil, '%s takes a table of keys, as in { workload = "compute" }', call)
  end
  local fields = check.fields("key", written, keys)
  merge(fields, "workload", fields.workloads)
  merge(fields, "profiler", fields.profilers)
  if fields.jvm ~= nil and (type(fields.jvm) ~= "table" or #fields.jvm > 0) then
    check.fail("jvm", 'jvm must be a table of keys, as in { jdk = 17, gc = { "g1", "z" } }')
  end
  local jvm = check.fields("jvm key", fields.jvm or {},
    { "jdk", "gc", "heap", "flags", "allocator" })
  for key, value in pairs(jvm) do
    merge(fields, key == "flags" and "jvm_flags" or key, value)
  end
  fields.heap = request.heaps_in(fields.heap)
  return fields
end

---@param fields table<string, any>
---@param keys string[]
---@param format string
local function refuse_keys(fields, keys, format)
  for _, key in ipairs(keys) do
    if fields[key] ~= nil then
      check.fail(key, format, key)
    end
  end
end

---@param fields table<string, any>
---@return boolean
local function times_whole_process(fields)
  return fields.command ~= nil and fields.iterations == nil and fields.load == nil
    and not http.is_asked(fields)
end

---@param call string
---@param written any
---@param keys string[]
---@param overrides table<string, any> from the command line
---@return table<string, any> fields under their proper keys
function request.fields_of(call, written, keys, overrides)
  local fields = flatten(call, written, keys)
  if overrides.strict or overrides.allow_undecided or overrides.bisect then
    fields.strict, fields.allow_undecided = nil, nil
  end
  local first_arm = type(fields.arms) == "table" and fields.arms[1]
  local is_whole = times_whole_process(setmetatable(
    { command = type(first_arm) == "table" and first_arm.command or nil }, { __index = fields }))
  for key, value in pairs(overrides) do
    fields[key] = (not is_whole or (key ~= "warmup" and key ~= "window")) and value or fields[key]
  end
  return fields
end

---@param fields table<string, any>
---@param folder string
---@return tare.Workload[]
local function workloads_of(fields, folder)
  if fields.command == nil then
    refuse_keys(fields, command.KEYS, "%s goes with a command of your own; give that too")
    refuse_keys(fields, http.KEYS, "%s goes with a command of your own; give that too")
    return workload.expand(fields.workload == nil and "alloc-storm" or fields.workload,
      fields.set or {}, {
        folder = folder, class_path = fields.class_path, maven = fields.maven,
        benchmark = fields.benchmark,
      })
  end
  refuse_keys(fields, { "workload", "set", table.unpack(workload.ORIGIN_KEYS) },
    "%s does not go with a command of your own; leave one of them out")
  refuse_keys(fields, times_whole_process(fields) and { "warmup", "window" } or {},
    "%s does not go with a command of your own, which is timed from start to exit unless it has "
    .. "iterations or a load; leave one of them out")
  local commands = fields.command
  local list = {}
  for i, words in ipairs(type(commands) == "table" and type(commands[1]) == "table" and commands
    or { commands }) do
    list[i] = command.define(words, fields)
  end
  return http.put_under_load(list, fields, folder)
end

---@param fields table<string, any>
---@param folder string
---@return tare.Axis[]
function request.axes_of(fields, folder)
  local axes = {}
  for _, key in ipairs(AXES) do
    local value, values = fields[key], nil
    if key == "workload" then
      values = workloads_of(fields, folder)
    elseif key == "profiler" then
      values = profiler.expand(matrix.values(key, value), fields)
    elseif FLAG_KEYS[key] and type(value) == "table" and type(value[1]) ~= "table" then
      values = { value } -- a list of flags is one setting, and a list of such lists a matrix
    elseif value ~= nil then
      values = matrix.values(key, value)
    end
    axes[#axes + 1] = values and { key = key, values = values } or nil
  end
  return axes
end

---@param value any
---@return string[]
local function counters_of(value)
  local names = {}
  for _, word in ipairs(check.words("counters", value or {})) do
    for typed in word:gmatch("[^,]+") do
      local known = COUNTERS[check.find(typed, check.sorted_keys(COUNTERS))] or {
        native.is_counter(typed) and typed or check.name("counter", typed, native.counters()),
      }
      table.move(known, 1, #known, #names + 1, names)
    end
  end
  return names
end

---@param row table<string, any>
---@param folder string
---@return tare.Arm[] the baseline and the profiled side, which differ only in their profilers
local function arms_of(row, folder)
  local settings = check.copy(row)
  settings.name, settings.flags = "profiled", check.flags("flags", row.flags)
  local profiled = arm.resolve(settings, folder)
  settings.name, settings.flags = "baseline", check.flags("baseline_flags", row.baseline_flags)
  settings.profiler, settings.evidence = row.baseline == nil and "none" or row.baseline, nil
  return { arm.resolve(settings, folder), profiled }
end

---@param plan table
local function prolong(plan)
  if not plan.budgets[1] then
    check.fail("bisect", "bisect needs a budget to tell good from bad, as in --budget 1.5%%")
  elseif plan.strict or plan.allow_undecided then
    check.fail("bisect", "bisect skips an undecided commit; leave out strict and allow_undecided")
  end
  plan.max_time, plan.precision_is_given = plan.max_time * BISECT_PATIENCE, false
end

---@param row table<string, any>
---@param arms tare.Arm[]
---@param fields table<string, any> those that are no axis
---@param choose_metric fun(plan: table)? in place of the workload's own
---@return table comparison without its name
function request.plan_of(row, arms, fields, choose_metric)
  local out, baseline, profiled = options.planned(row), table.unpack(arms)
  out.arms = arms
  local judges_latency = baseline.workload.driver == "service"
  out.metric = judges_latency and "latency"
    or (baseline.workload.load or baseline.workload.paced_rate) and "cpu" or "time"
  out.times_whole_process = baseline.workload.driver == "whole"
  out.precision = judges_latency and row.precision == nil and LATENCY_PRECISION or out.precision
  out.precision_is_given = row.precision ~= nil
  if choose_metric then
    choose_metric(out)
  end
  budget.resolve(row.budget, out)
  if row.workload.is_users and row.timeout == nil then
    out.timeout = math.max(out.timeout, out.max_time)
  end
  if out.strict and out.allow_undecided then
    check.fail("strict", "strict fails an undecided budget and allow_undecided passes it; keep one")
  end
  if out.bisect then
    prolong(out)
  end
  probes.resolve(fields.probes, out)
  out.counters = counters_of(fields.counters)
  out.skip_reason = profiled.unavailable or baseline.unavailable
  return out
end

---@param key string
---@param row table<string, any>
---@param comparison table
---@return string
local function describe(key, row, comparison)
  if key == "baseline" or key == "baseline_flags" then
    return "baseline=" .. comparison.arms[1].profiler.name
  elseif key == "allocator" or key == "placement" then
    return key .. "=" .. comparison.arms[1][key]
  end
  return key .. "=" .. (key == "jvm_flags" and table.concat(comparison.arms[1].flags, " ")
    or key == "budget" and budget.describe(row[key]) or tostring(row[key]))
end

---The same for comparisons that differ only in their interval, and for no others.
---@param start string
---@param comparison table
---@param name any
---@return string
local function curve_name(start, comparison, name)
  local parts, profiled = { start }, comparison.arms[2]
  parts[2] = name ~= nil and profiled.profiler.name .. " on " .. profiled.workload.name or nil
  parts[#parts + 1] = profiled.jdk and "JDK " .. profiled.jdk
  parts[#parts + 1] = profiled.gc
  parts[#parts + 1] = profiled.cores and ("%d cores"):format(profiled.cores)
  return table.concat(parts, ", ")
end

---A name tells apart the comparisons that share a workload, profiler, JDK, GC and cores.
---@param comparison table
---@param row table<string, any>
---@param axes tare.Axis[]
---@param name any
local function add_name(comparison, row, axes, name)
  local parts = { table.unpack(name == nil and row.workload.given or row.workload.varied) }
  local weighed = comparison.arms[2].profiler
  for _, axis in ipairs(axes) do
    local key = axis.key
    -- JDKs given as major versions have their column too.
    local own_column = COLUMNS[key] or (key == "jdk" and comparison.arms[2].jdk:find("^%d+$"))
    local changes_the_question = name == nil and CHANGE_THE_QUESTION[key]
    local part = not own_column and (#axis.values > 1 or changes_the_question)
      and describe(key, row, comparison)
    parts[#parts + 1] = part ~= parts[#parts] and part or nil
  end
  ---@return string
  local function full_name()
    comparison.variant = #parts > 0 and table.concat(parts, ", ") or nil
    return (name ~= nil and check.text("name", name)
      or weighed.name .. " on " .. row.workload.name)
      .. (comparison.variant and " (" .. comparison.variant .. ")" or "")
  end
  parts[#parts + 1] = weighed.attach[1] and "attached" or nil
  comparison.curve = weighed.is_swept and curve_name(full_name(), comparison, name) or nil
  parts[#parts + 1] = weighed.interval and "interval=" .. weighed.interval
  comparison.name = full_name()
end

---@param written any
---@param overrides table<string, any> from the command line
---@param folder string against which files are found
---@return table[] comparisons
function request.expand(written, overrides, folder)
  local fields = request.fields_of("tare.overhead", written, KEYS, overrides)
  if fields.profiler == nil then
    fields.profiler = fields.flags == nil and "jfr" or "none"
  end
  local axes = request.axes_of(fields, folder)
  if fields.rank ~= nil and type(fields.rank) ~= "boolean" then
    check.fail("rank", "rank must be true or false, without quotes")
  end
  local comparisons = {}
  for i, row in ipairs(matrix.combine(axes)) do
    row.env = fields.env
    comparisons[i] = request.plan_of(row, arms_of(row, folder), fields)
    comparisons[i].ranking = fields.rank and check.text("name", fields.name or "Ranking") or nil
    add_name(comparisons[i], row, axes, fields.name)
  end
  return comparisons
end

return request
