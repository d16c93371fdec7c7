-- Which of harness/launch/probes.h run: those asked for, and those that a judged reading needs.
local check = require "tare.check"
local reading = require "tare.reading"

local probes = {}

local NAMES = { "memory", "native" }

---@param plan table
---@param flag string
local function add_flag(plan, flag)
  for _, arm in ipairs(plan.arms) do
    table.insert(arm.flags, 1, flag)
  end
end

---@param value any
---@param plan table with its arms and budgets
function probes.resolve(value, plan)
  local workload, judged = plan.arms[1].workload, { plan.judged_reading }
  local wanted = { memory = value == nil and workload.command and workload.load and true }
  for typed in table.concat(check.words("probes", value or {}), ","):gmatch("[^,]+") do
    wanted[check.name("probe", typed, NAMES)] = true
  end
  if plan.times_whole_process and (wanted.memory or wanted.native) then
    check.fail("probes", "a probe follows a window, so give the command iterations or a load")
  end
  for _, budget in ipairs(plan.budgets) do
    judged[#judged + 1] = budget.reading
  end
  for _, name in ipairs(judged) do
    wanted[reading.find("budget", name, workload.driver).need] = true
    -- Touched beforehand, the heap would be resident whatever it held.
    wanted.untouched = wanted.untouched or name == "peak_rss_bytes" and plan.times_whole_process
  end
  plan.probes = {}
  for _, name in ipairs(NAMES) do
    plan.probes[#plan.probes + 1] = wanted[name] and name or nil
  end
  if wanted.native then
    add_flag(plan, "-XX:NativeMemoryTracking=summary")
  elseif wanted.untouched and plan.arms[1].heap then
    add_flag(plan, "-XX:-AlwaysPreTouch")
  end
end

return probes
