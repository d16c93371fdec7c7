-- A budget is a share, or for latency a share for each of some statistics.
local check = require "tare.check"

local budget = {}

local STATISTICS = { "p50", "p99", "p99.9", "max" }
local READINGS = {
  p50 = "latency_p50_seconds", p99 = "latency_p99_seconds", ["p99.9"] = "latency_p999_seconds",
  max = "latency_max_seconds",
}
local ALIASES = { median = "p50", p999 = "p99.9", maximum = "max" }
local SHARE = { unit = "share" }

---@param value any
---@return table<string, any>? named nil for a plain share
local function names_in(value)
  if type(value) == "table" then
    return #value == 0 and value
      or check.fail("budget", 'budget must be a share, or shares by name, as in { p99 = "20%%" }')
  elseif not tostring(value):find("[=:<]") then
    return nil
  end
  local named = {}
  local rest = value:gsub("([^%s,;=:<]+)%s*[=:<]+%s*([^%s;%%]*%s*%%?)[%s,;]*", function(name, share)
    named[name] = named[name] and check.fail("budget", "%s is given twice; keep one", name) or share
    return ""
  end)
  return not rest:find("%S") and named
    or check.fail("budget", 'budget: cannot read "%s"; write it like p50=5%%,p99=20%%', value)
end

---@param value any
---@param judges_latency boolean
---@return { name: string, reading: string?, limit: number }[] budgets
---@return string? judged the reading that stands as the overhead: p99, unless only others have one
function budget.resolve(value, judges_latency)
  local named = value ~= nil and names_in(value)
  if not judges_latency then
    if named then
      check.fail("budget", "only service has latencies for a budget to name; give one share")
    end
    return {
      value ~= nil and { name = "overhead", limit = check.quantity("budget", value, SHARE) } or nil,
    }
  end
  local shares = {}
  for typed, share in pairs(named or { p99 = value }) do
    shares[ALIASES[typed:lower()] or check.name("statistic", typed, STATISTICS)] =
      check.quantity("budget", share, SHARE)
  end
  local budgets = {}
  for _, name in ipairs(STATISTICS) do
    budgets[#budgets + 1] = shares[name]
      and { name = name, reading = READINGS[name], limit = shares[name] }
  end
  return budgets, not shares.p99 and budgets[1] and budgets[1].reading or READINGS.p99
end

---@param value any
---@return string
function budget.describe(value)
  local parts = {}
  for i, name in ipairs(type(value) == "table" and check.sorted_keys(value) or {}) do
    parts[i] = ("%s=%s"):format(name, value[name])
  end
  return parts[1] and table.concat(parts, ",") or tostring(value)
end

return budget
