-- Checks a snapshot configuration, whether from a table or from the flags of `tare snapshot`.
local check = require "tare.check"
local native = require "tare.native"
local profile_type = require "tare.profile_type"

local snapshot = {}

---The type that each switch stands for, unless another of its types is named.
snapshot.TYPE_OF_MODE =
  { gc = "gc", cpu = "cpu", monitors = "contention", allocations = "heap_alloc" }
local MODES = { "gc", "cpu", "monitors", "allocations" }
local RULE_KEYS = { "granularity", "by_thread", "by_type", "min" }

---@class tare.FoldRule
---@field granularity "method"|"trace"|nil
---@field by_thread boolean?
---@field by_type boolean?
---@field min number? in the unit of the rows' values

---@alias tare.SnapshotConfig table<string, tare.FoldRule|false> by mode

---@param value any a number, perhaps with a unit
---@param unit tare.Unit
---@return number
local function threshold_of(value, unit)
  local text = check.text("min", value)
  if unit == "time" and not native.parse("count", text) then
    return math.floor(1e9 * check.quantity("min", text, { unit = unit }) + 0.5)
  end
  return check.quantity("min", text, { unit = unit == "time" and "count" or unit })
end

---@param of tare.ProfileType? nil while only the file can tell
---@param fields table<string, any>
---@return tare.FoldRule
local function rule_of(of, fields)
  for _, key in ipairs { "by_thread", "by_type" } do
    if fields[key] ~= nil and type(fields[key]) ~= "boolean" then
      check.fail(key, "%s must be true or false, without quotes", key)
    end
  end
  if fields.by_type and not (of and of.mode == "allocations") then
    check.fail("by_type", "only allocations can be split by type; %s",
      of and "leave that out for " .. of.name or "add --type heap_alloc, heap or peak_heap")
  end
  return {
    granularity = fields.granularity ~= nil
      and check.name("granularity", fields.granularity, { "method", "trace" }) or nil,
    by_thread = fields.by_thread, by_type = fields.by_type,
    min = fields.min ~= nil and threshold_of(fields.min, of and of.unit or "count") or nil,
  }
end

---@param written any
---@return tare.SnapshotConfig
function snapshot.check(written)
  if type(written) ~= "table" or #written > 0 then
    check.fail("snapshot", "a snapshot configuration is a table of switches, as in "
      .. "{ gc = true, cpu = { by_thread = true } }")
  end
  local config = check.fields("snapshot switch", written, MODES)
  for mode, value in pairs(config) do
    if type(value) ~= "boolean" and (mode == "gc" or type(value) ~= "table" or #value > 0) then
      check.fail(mode, "%s must be true or false%s", mode,
        mode == "gc" and "" or ", or a table such as { by_thread = true }")
    end
    config[mode] = value and rule_of(profile_type.by_name[snapshot.TYPE_OF_MODE[mode]],
      check.fields(mode .. " setting", value == true and {} or value, RULE_KEYS))
  end
  return config
end

---@param config tare.SnapshotConfig
---@param named string[] types that are wanted whatever it says
---@return string[] types those, and one for each other switch that is on
function snapshot.types(config, named)
  local types, covered = { table.unpack(named) }, {}
  for _, name in ipairs(named) do
    local mode = profile_type.by_name[name].mode
    covered[mode] = true
    if config[mode] == false then
      check.fail(mode, "%s is asked for, but the snapshot switches %s off; keep one", name, mode)
    end
  end
  for _, mode in ipairs(MODES) do
    types[#types + 1] = config[mode] and not covered[mode] and snapshot.TYPE_OF_MODE[mode] or nil
  end
  return types
end

---@param config tare.SnapshotConfig
---@param types string[]
---@return table<string, tare.FoldRule> by type
function snapshot.rules(config, types)
  local rules = {}
  for _, name in ipairs(types) do
    rules[name] = config[profile_type.by_name[name].mode] or {}
  end
  return rules
end

---@param path string
---@return tare.SnapshotConfig
local function load_config(path)
  local chunk, why_not = loadfile(path, "t", setmetatable({}, {
    __index = function(_, name)
      check.fail(name, '%s is not defined; if it is text, write "%s"', name, name)
    end,
  }))
  if not chunk then
    check.fail(nil, "%s; the file must hold, in plain UTF-8, something like: return { cpu = true }",
      why_not)
  end
  local ok, config = pcall(function()
    return snapshot.check((chunk --[[@as function]])())
  end)
  if not ok then
    check.fail(nil, "%s: %s", path, type(config) == "table" and config.message or config)
  end
  return config
end

---@param typed table<string, any> the options of `tare snapshot`
---@return table request for collectors/readers/profile/snapshot.h
function snapshot.request(typed)
  local of = typed.type and profile_type.find(typed.type)
  local config = typed.config and load_config(typed.config)
  local rule = rule_of(of, typed)
  if not config then
    return { type = of and of.name, rule = rule }
  end
  local types = snapshot.types(config, { of and of.name })
  local rules = snapshot.rules(config, types)
  for _, own in pairs(rules) do
    for key, value in pairs(rule) do
      own[key] = value
    end
  end
  if not types[1] then
    check.fail(nil, "%s switches nothing on; set gc, cpu, monitors or allocations", typed.config)
  end
  return of and { type = of.name, rule = rules[of.name] } or { rules = rules }
end

return snapshot
