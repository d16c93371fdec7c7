-- One arm of tare.versus as it was written: its own keys over the shared ones, and its name. Every
-- problem with it says which arm it is.
local budget = require "tare.budget"
local check = require "tare.check"
local command = require "tare.own.command"
local matrix = require "tare.matrix"
local native = require "tare.native"
local options = require "tare.options"
local probe = require "tare.cause.probe"
local request = require "tare.request"

local contender = {}

contender.KEYS = options.keys_with("arm")

local HOLD_LISTS = { command = true, flags = true, class_path = true, maven = true, env = true }
local NAMED_FIRST = { "jdk", "gc", "heap" }
local NAME_FORMS = { jdk = "JDK %s", heap = "heap %s", cores = "%s cores", evidence = "",
  env = "own environment" }
local REFUSALS = { "Unrecognized VM option[^\n]*", "Improperly specified VM option[^\n]*",
  "VM option '[^\n]*must be enabled[^\n]*", "Missing %+/%- setting[^\n]*" }

---@class tare.Contender
---@field place integer from 1
---@field name string
---@field is_named boolean
---@field axes tare.Axis[]
---@field env string[]
---@field rows table<string, any>[] its settings in each contest

---@param key string
---@param value any
---@return string
function contender.describe(key, value)
  if type(value) ~= "table" then
    return check.text(key, value)
  elseif key == "budget" then
    return budget.describe(value)
  end
  local parts = {}
  for i, item in ipairs(value) do
    parts[i] = item == "" and "''" or contender.describe(key, item)
  end
  for _, name in ipairs(check.sorted_keys(value)) do
    local item = value[name]
    parts[#parts + 1] = (type(item) == "boolean" or type(item) == "function") and name
      or name .. "=" .. (item == "" and "" or contender.describe(name, item))
  end
  return type(value.name) == "string" and value.name or table.concat(parts, " ")
end

---@param own table<string, any>
---@return string
local function made_up_name(own)
  local parts, keys = {}, { table.unpack(NAMED_FIRST) }
  for _, key in ipairs(contender.KEYS) do
    keys[#keys + 1] = not check.find(key, NAMED_FIRST) and key or nil
  end
  for _, key in ipairs(keys) do
    local text = own[key] ~= nil and own[key] ~= "" and (NAME_FORMS[key] or "%s"):format(
      type(own[key]) == "boolean" and key or contender.describe(key, own[key]))
    parts[#parts + 1] = text ~= "" and text or nil
  end
  return parts[1] and table.concat(parts, ", ") or "default"
end

---@generic T
---@param one tare.Contender
---@param action fun(): T
---@return T
function contender.blame(one, action)
  local ok, result = pcall(action)
  if ok then
    return result
  elseif type(result) == "table" and result.message then
    result.message = ("arm %d%s: %s"):format(one.place,
      one.name and (' ("%s")'):format(one.name) or "", result.message)
  end
  error(result, 0)
end

---@param one tare.Contender
---@param ... any as for check.fail
function contender.fail(one, ...)
  local problem = table.pack(...)
  contender.blame(one, function()
    return check.fail(table.unpack(problem, 1, problem.n))
  end)
end

---@param key string
---@param own any
---@param shared any
local function check_single(key, own, shared)
  local function is_list(value)
    return type(value) == "table" and #check.sorted_keys(value) == 0 and #value > 1
      and (not HOLD_LISTS[key] or type(value[1]) == "table")
  end
  if is_list(own) then
    check.fail(key, "an arm takes one %s; make an arm of each, or give the list to all arms", key)
  elseif is_list(shared) then
    check.fail(key, "it sets %s, of which all arms are given a list; keep one", key)
  end
end

---@param own table<string, any>
---@param shared table<string, any>
---@return table<string, any>
local function laid_over(own, shared)
  local fields = check.copy(shared)
  for _, key in ipairs(check.sorted_keys(own)) do
    check_single(key, own[key], shared[key])
    fields[key] = own[key]
  end
  if type(own.set) == "table" and type(shared.set) == "table" then
    fields.set = laid_over(own.set, shared.set)
  end
  return fields
end

---@param written any
---@param place integer
---@param shared table<string, any>
---@param folder string
---@return tare.Contender
function contender.define(written, place, shared, folder)
  local one = { place = place }
  return contender.blame(one --[[@as tare.Contender]], function()
    if type(written) ~= "table" or #written > 0 then
      check.fail("arms", 'an arm is a table of keys, as in { jdk = 25, gc = "z" }')
    end
    local own = check.fields("key of an arm", written, contender.KEYS)
    one.is_named, own.heap = own.name ~= nil, request.heaps_in(own.heap)
    one.name = one.is_named and check.text("name", own.name) or made_up_name(own)
    for key, value in pairs(type(own.set) == "table" and own.set or {}) do
      check_single(key, value)
    end
    local fields = laid_over(own, shared)
    fields.profiler = fields.profiler or "none"
    one.axes = request.axes_of(fields, folder)
    one.rows, one.env = matrix.combine(one.axes), command.variables(shared.env)
    for _, variable in ipairs(command.variables(own.env)) do
      one.env[#one.env + 1] = variable
    end
    return one --[[@as tare.Contender]]
  end)
end

---@param own tare.Arm
---@return string[]
local function flags_of(own)
  local flags = { table.unpack(own.flags) }
  return table.move(own.profiler.flags, 1, #own.profiler.flags, #flags + 1, flags)
end

---The same for arms whose JVMs have the same GC and threads.
---@param own tare.Arm
---@return string
function contender.threading(own)
  local jdk, flags = native.find_jdk(own.jdk), flags_of(own)
  local parts = { own.gc or native.selected_gc(flags) or jdk and jdk.default_gc or "",
    own.workload.threads or 0 }
  for _, flag in ipairs(flags) do
    parts[#parts + 1] = (flag:find("^%-XX:.*Threads") or flag:find("^%-XX:%w+Count=")
      or flag:find("^%-XX:.*Generational") or flag:find("^%-XX:ShenandoahGCMode")) and flag or nil
  end
  return table.concat(parts, " ")
end

---@type table<string, true>
local taken = {}

---Asks the arm's JDK about its switches and numbers, since those start no agent and write no file.
---@param own tare.Arm
---@return tare.Arm the same
function contender.check_flags(own)
  local jdk, flags = native.find_jdk(own.jdk), {}
  for _, flag in ipairs(flags_of(own)) do
    flags[#flags + 1] = (flag:find("^%-XX:[-+]?%w+$") or flag:find("^%-XX:%w+=%d[%w.]*$"))
      and not flag:find("FlightRec") and flag or nil
  end
  local question = jdk and flags[1] and ("%s %s %s"):format(jdk.java, own.gc, native.quote(flags))
  if jdk and question and not taken[question] then
    local started, output = probe.version(jdk, own.gc or jdk.default_gc, flags,
      assert(native.scratch_folder()))
    for _, pattern in ipairs(started and {} or REFUSALS) do
      if output:find(pattern) then
        check.fail("flags", "flags: JDK %s says: %s; correct the flag, or give the arm a JDK that "
          .. "has it", jdk.version, output:match(pattern))
      end
    end
    taken[question] = true
  end
  return own
end

return contender
