-- Turns one tare.versus table, or one command line, into a comparison of each later arm with the
-- first. Lists among the shared keys make a matrix of such contests.
local arm = require "tare.arm"
local check = require "tare.check"
local contender = require "tare.contender"
local matrix = require "tare.matrix"
local options = require "tare.options"
local reading = require "tare.reading"
local request = require "tare.request"

local versus = {}

local MOST_ARMS = 100
-- A pause or a count rests on few events, and is never known as well as a mean.
local ROUGH_PRECISION = 0.05
local PER_OPERATION = { seconds_per_operation = "time", cpu_seconds_per_operation = "cpu" }
local SHOWN_IF_GIVEN = { heap = true, jvm_flags = true, allocator = true, placement = true }

versus.KEYS = options.keys_with("versus")

---@param written any
---@param shared table<string, any>
---@param folder string
---@return tare.Contender[]
local function contenders_of(written, shared, folder)
  if type(written) ~= "table" or #written < 2 then
    check.fail("arms", "versus needs two arms or more, as in --arm '--jdk 21' --arm '--jdk 25', "
      .. "or arms = { { jdk = 21 }, { jdk = 25 } }")
  elseif #written > MOST_ARMS then
    check.fail("arms", "there are %d arms, and tare takes %d; split the run", #written, MOST_ARMS)
  end
  local all, names = {}, {}
  for place, own in ipairs(matrix.values("arms", written)) do
    local one = contender.define(own, place, shared, folder)
    if names[one.name] and one.is_named then
      check.fail(one.name, 'arms %d and %d have the same name, "%s"; change one', names[one.name],
        place, one.name)
    end
    one.name = names[one.name] and ("%s #%d"):format(one.name, place) or one.name
    all[place], names[one.name] = one, place
    if #one.rows ~= #all[1].rows then
      contender.fail(one, "workload", "its workload stands for %d benchmarks, and the baseline's "
        .. "for %d; choose the same in both", #one.rows, #all[1].rows)
    end
  end
  return all
end

---@param one tare.Contender
---@param own tare.Arm
---@param baseline tare.Arm
local function check_comparable(one, own, baseline)
  local ours, theirs = own.workload, baseline.workload
  if ours.driver ~= theirs.driver or ours.operation ~= theirs.operation then
    contender.fail(one, "workload", 'its workload or command counts "%s", and the baseline\'s "%s"'
      .. "; give both the same kind of program", ours.operation, theirs.operation)
  elseif not ours.paced_rate ~= not theirs.paced_rate then
    contender.fail(one, "set", "only one of it and the baseline has a rate; set it in both")
  end
end

---What the GC and its threads do depends on the cores, so one core each would mislead.
---@param arms tare.Arm[]
---@return boolean
local function differ_in_threads(arms)
  for _, own in ipairs(arms) do
    if contender.threading(own) ~= contender.threading(arms[1]) then
      return true
    end
  end
  return false
end

---@param row table<string, any>
---@param axes tare.Axis[]
---@param shared table<string, any>
---@param left_out string? a key
---@return string[] the shared settings that set this contest apart
local function settings_of(row, axes, shared, left_out)
  local parts = {}
  for _, text in ipairs(row.workload.given) do
    parts[#parts + 1] = (check.find(text:match("^[^=]*"), check.sorted_keys(shared.set or {}))
      or check.find(text, row.workload.varied)) and text or nil
  end
  for _, axis in ipairs(axes) do
    local key = axis.key
    local is_shown = #axis.values > 1 or SHOWN_IF_GIVEN[key] and shared[key] ~= nil
    if key == "workload" and is_shown and shared.name ~= nil then
      parts[#parts + 1] = row.workload.name
    end
    parts[#parts + 1] = is_shown and key ~= "workload" and key ~= left_out
      and key .. "=" .. contender.describe(key, #axis.values > 1 and row[key] or shared[key]) or nil
  end
  return parts
end

---@param title string
---@param settings string[]
---@return string
local function with_settings(title, settings)
  return settings[1] and ("%s (%s)"):format(title, table.concat(settings, ", ")) or title
end

---@param arms tare.Arm[]
---@return string? the name of what they all run
local function shared_program(arms)
  for _, own in ipairs(arms) do
    if own.workload.name ~= arms[1].workload.name then
      return nil
    end
  end
  return arms[1].workload.name
end

---@param comparison table
---@param row table<string, any>
---@param kind tare.Reading
local function judge_by(comparison, row, kind)
  if PER_OPERATION[kind.name] and comparison.metric ~= "latency" then
    comparison.metric = PER_OPERATION[kind.name]
    return
  end
  comparison.judged_reading = kind.name
  local is_rough = kind.name:find("^gc_") or kind.name:find("stall") or kind.name:find("safepoint")
  comparison.precision = is_rough and row.precision == nil and ROUGH_PRECISION
    or comparison.precision
  comparison.wants_all_cores = is_rough ~= nil
end

---@param one tare.Contender
---@param index integer of the row
---@param folder string
---@return tare.Arm
local function arm_of(one, index, folder)
  return contender.blame(one, function()
    local row = one.rows[index]
    local own = { name = one.name, env = one.env, flags = check.flags("flags", row.flags),
      may_scale_heap = true }
    return contender.check_flags(arm.resolve(setmetatable(own, { __index = row }), folder))
  end)
end

---@param contenders tare.Contender[]
---@param index integer of the row
---@param shared table<string, any>
---@param folder string
---@return table[] comparisons
local function contest(contenders, index, shared, folder)
  local arms, row, axes = {}, contenders[1].rows[index], contenders[1].axes
  for place, one in ipairs(contenders) do
    arms[place] = arm_of(one, index, folder)
    check_comparable(one, arms[place], arms[1])
  end
  local kind = row.metric ~= nil and reading.find("metric", row.metric, arms[1].workload.driver)
  for place, own in ipairs(kind and kind.name == "gc_stall_seconds" and arms or {}) do
    if not contender.threading(own):find("^z ") and not own.workload.command then
      contender.fail(contenders[place], "metric", "metric names stalls, which only ZGC has; give "
        .. "the arm gc z, or rank by pauses")
    end
  end
  local program, name = shared_program(arms), shared.name and check.text("name", shared.name)
  local title, settings = name or program or "the commands", settings_of(row, axes, shared)
  local has_curve = shared.heap ~= nil and #matrix.values("heap", shared.heap) > 1
  local comparisons = {}
  for place = 2, #arms do
    local pair = { arm_of(contenders[1], index, folder), arms[place] }
    local one = request.plan_of(row, pair, shared, kind and function(plan)
      judge_by(plan, row, kind)
    end or nil)
    local lacking = pair[2].unavailable and pair[2] or pair[1]
    one.skip_reason = one.skip_reason and ('arm "%s": %s'):format(lacking.name, one.skip_reason)
    one.trade = "off"
    one.versus, one.simultaneous = with_settings(title, settings), #arms - 1
    one.heap_group = with_settings(title, settings_of(row, axes, shared, "heap"))
    one.has_heap_curve, one.variant = has_curve, settings[1] and table.concat(settings, ", ")
    one.name = with_settings(("%s%s vs %s%s"):format(name and name .. ": " or "", arms[place].name,
      arms[1].name, not name and program and " on " .. program or ""), settings)
    one.wants_all_cores = one.wants_all_cores or has_curve or differ_in_threads(arms)
    comparisons[place - 1] = one
  end
  return comparisons
end

---@param written any
---@param overrides table<string, any> from the command line
---@param folder string against which files are found
---@return table[] comparisons
function versus.expand(written, overrides, folder)
  local shared = request.fields_of("tare.versus", written, versus.KEYS, overrides)
  local contenders, comparisons = contenders_of(shared.arms, shared, folder), {}
  matrix.limit(#contenders[1].rows * (#contenders - 1))
  for index = 1, #contenders[1].rows do
    table.move(contest(contenders, index, shared, folder), 1, #contenders - 1, #comparisons + 1,
      comparisons)
  end
  return comparisons
end

return versus
