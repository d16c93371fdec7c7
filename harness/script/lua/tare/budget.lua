-- Budgets as users write them: 2%, or cpu=5%,rss=50m,p99<10ms, or a table of those by name.
local check = require "tare.check"
local reading = require "tare.reading"

local budget = {}

---@class tare.Budget
---@field name string
---@field reading string? nil for the overhead itself
---@field kind "share" | "amount" | "level"
---@field limit number

---@alias tare.Limit { name: string?, sign: string, amount: string }

local UNITS = { seconds = "time", bytes = "size", count = "count", share = "share" }
local METRICS = { time = "seconds_per_operation", cpu = "cpu_seconds_per_operation" }
local ORDER_OF_KINDS = { share = 0.1, amount = 0.2, level = 0.3 }
local P99 = "latency_p99_seconds"

---@param text string
---@param limits tare.Limit[]
local function add_limits(text, limits)
  local name, sign, from = nil, "=", 1
  for at, next_name, next_sign, after in (text .. ",end="):gmatch("()(%a[%w_.-]*)%s*([=:<>]+)()") do
    local amount = text:sub(from, at - 1):match("^[%s,;]*(.-)[%s,;]*$")
    if name and amount == "" then
      check.fail("budget", "budget: %s has no limit; write it like cpu=5%%,rss=50m,p99<10ms", name)
    end
    limits[#limits + 1] = amount ~= "" and { name = name, sign = sign, amount = amount } or nil
    name, sign, from = next_name, next_sign:match("[<>]") or "=", after
  end
end

---@param value any
---@return tare.Limit[]
local function limits_in(value)
  local limits = {}
  if type(value) == "table" and #value > 0 then
    check.fail("budget", 'budget must be a share, or limits by name, as in { p99 = "20%%" }')
  elseif type(value) == "table" then
    for _, name in ipairs(check.sorted_keys(value)) do
      for _, limit in ipairs(type(value[name]) == "table" and value[name] or { value[name] }) do
        add_limits(("%s=%s"):format(name, check.text("budget", limit)), limits)
      end
    end
  elseif value ~= nil then
    add_limits(check.text("budget", value), limits)
  end
  return (limits[1] or value == nil) and limits
    or check.fail("budget", "budget is empty; give it a share, such as 5%%")
end

---@param limit tare.Limit
---@param kind tare.Reading
---@return tare.Budget
local function resolve_named(limit, kind)
  local worse = kind.less_is_worse and ">" or "<"
  if limit.sign ~= "=" and limit.sign ~= worse then
    check.fail("budget", "budget: %s %s is worse, so write %s%s%s", kind.less_is_worse and "less"
      or "more", kind.shown, kind.shown, worse, limit.amount)
  end
  local is_share = kind.unit ~= "share" and limit.amount:find("%", 1, true)
  if not is_share and kind.unit == "bytes" and (tonumber(limit.amount) or 0) > 0 then
    check.fail("budget", "budget: %s=%s needs its unit, as in 50m, 200b or 5%%", kind.shown,
      limit.amount)
  end
  return {
    name = kind.shown, reading = kind.name,
    kind = is_share and "share" or limit.sign == "=" and "amount" or "level",
    limit = check.quantity("budget", limit.amount, {
      unit = is_share and "share" or UNITS[kind.unit],
      most = is_share and kind.less_is_worse and "99%" or nil,
    }),
  }
end

---Sets the plan's budgets. For latency it also chooses the reading that stands as the overhead:
---p99, unless only others have a share.
---@param value any
---@param plan table with its arms and metric
function budget.resolve(value, plan)
  local driver, budgets, places = plan.arms[1].workload.driver, {}, {}
  local overhead = plan.judged_reading or METRICS[plan.metric] or P99
  for i, limit in ipairs(limits_in(value)) do
    local is_plain = not limit.name or limit.name:lower() == "overhead"
    local kind = reading.find("budget", is_plain and overhead or limit.name, driver)
    if is_plain and check.quantity("budget", limit.amount, { unit = "share" }) == 0 then
      limit.amount = "0%"
    end
    budgets[i] = resolve_named(limit, kind)
    local key = kind.name .. budgets[i].kind
    if places[key] then
      check.fail("budget", "%s is given twice; keep one", kind.shown)
    end
    places[key] = (kind.name == overhead and 0 or kind.place) + ORDER_OF_KINDS[budgets[i].kind]
  end
  table.sort(budgets, function(one, other)
    return places[one.reading .. one.kind] < places[other.reading .. other.kind]
  end)
  for _, one in ipairs(budgets) do
    if one.kind == "share" and plan.metric == "latency" and one.reading:find("^latency") then
      plan.judged_reading = plan.judged_reading or one.reading
    elseif one.kind == "share" and one.reading == overhead and not plan.judged_reading then
      one.reading = nil
    end
  end
  plan.judged_reading = plan.judged_reading or plan.metric == "latency" and P99 or nil
  plan.budgets = budgets
end

---@param value any
---@return string
function budget.describe(value)
  local parts = {}
  for i, limit in ipairs(type(value) == "table" and limits_in(value) or {}) do
    parts[i] = limit.name .. limit.sign .. limit.amount
  end
  return parts[1] and table.concat(parts, ",") or tostring(value)
end

return budget
