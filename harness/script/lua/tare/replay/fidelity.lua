-- How near a replay came to the original. Pure functions.
local check = require "tare.check"
local course = require "tare.replay.course"

local fidelity = {}

local MAIN_SHARE = 0.1
local NOTICEABLE_SHARE = 0.001
local GRADES = { "close", "rough", "poor" }

---@class tare.Figure
---@field name string
---@field unit "rate"|"size"|"count"|"time"
---@field original number
---@field replay number
---@field fidelity string

---@param summary tare.Summary
---@return number
function fidelity.stall_seconds(summary)
  return (summary.allocation_stalls or {}).seconds or 0
end

---Less time than this, lost in pauses or stalls, is neither a problem nor a difference.
---@param summary tare.Summary
---@return number
function fidelity.noticeable_seconds(summary)
  return NOTICEABLE_SHARE * summary.observed_seconds
end

---@param summary tare.Summary
---@param names table<string, true> gains those with a tenth of the collections or of the pauses
local function add_main_causes(summary, names)
  for _, row in ipairs(summary.cause_details or {}) do
    if row.cause and row.cause ~= "" and summary.causes[row.cause]
      and (row.collections >= MAIN_SHARE * summary.collections
        or (row.pause_seconds or 0) > MAIN_SHARE * (summary.pause_seconds or 0)) then
      names[row.cause] = true
    end
  end
end

---@param original tare.Summary
---@param replay tare.Summary scaled back
---@param heap_bytes number
---@return string grade that of the worst figure
---@return tare.Figure[]
---@return number distance by which to choose among replays
function fidelity.of(original, replay, heap_bytes)
  local figures, worst, distance = {}, 1, 0
  ---@param name string
  ---@param unit string
  ---@param wanted number
  ---@param got number?
  ---@param limits number[] the least and most ratio that is close; the factor, or else the
  ---difference, that is still rough
  local function compare(name, unit, wanted, got, limits)
    got = got or 0
    local least, most, factor, slack = table.unpack(limits)
    local grade = got >= least * wanted and got <= most * wanted and 1
      or (got * factor >= wanted and got <= factor * wanted or math.abs(got - wanted) <= slack)
      and 2 or 3
    worst = math.max(worst, grade)
    distance = distance + math.abs(got - wanted) / math.max(got, wanted, slack, 1e-9) / (most - 1)
    figures[#figures + 1] =
      { name = name, unit = unit, original = wanted, replay = got, fidelity = GRADES[grade] }
  end
  local noticeable, causes = fidelity.noticeable_seconds(original), {}
  compare("Allocation", "rate", original.allocation.bytes_per_second,
    (replay.allocation or {}).bytes_per_second, { 0.9, 1.1, 1.25, 0 })
  compare("Live set", "size", course.late_floor(original) or 0, course.late_floor(replay),
    { 0.9, 1.1, 1.25, 0.03 * heap_bytes })
  -- This one depends on when old garbage happened to be collected last.
  compare("In use at the end", "size", original.live_bytes, replay.live_bytes,
    { 0.9, 1.1, 1, heap_bytes })
  compare("Pauses", "time", original.pause_seconds, replay.pause_seconds,
    { 1 / 1.5, 1.5, 2.5, noticeable })
  local stalled, also = fidelity.stall_seconds(original), fidelity.stall_seconds(replay)
  if math.max(stalled, also) > noticeable then
    compare("Stalls", "time", stalled, also, { 1 / 1.5, 1.5, 3, 10 * noticeable })
  end
  add_main_causes(original, causes)
  add_main_causes(replay, causes)
  for _, cause in ipairs(check.sorted_keys(causes)) do
    compare(cause, "count", original.causes[cause] or 0, (replay.causes or {})[cause],
      { 0.75, 1.25, 2, math.max(2, MAIN_SHARE * original.collections) })
  end
  local fulls = (replay.kinds or {}).full or 0
  if math.max(original.kinds.full, fulls) > 0 then
    compare("Full collections", "count", original.kinds.full, fulls, { 0.75, 1.25, 2.5, 2 })
  end
  return GRADES[worst], figures, 1000 * worst + distance
end

return fidelity
