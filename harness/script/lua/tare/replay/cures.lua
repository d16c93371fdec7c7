-- Which cures to try, their order, and when one has won. Pure functions.
local fidelity = require "tare.replay.fidelity"
local setup = require "tare.cause.setup"

local cures = {}

local MB = 1 << 20
local MOST_SUGGESTED, LARGEST_REGION = 4, 32 * MB
local WHOLE_WORK = 0.97
-- The most of the lost time that may remain. Equal launches differ by a fifth.
local MARGINS = { close = 0.7, rough = 0.6 }
-- A heap that still runs out of room is chaotic: a small error in the fit changes the outcome.
local MARGIN_AMID_FAILURES = 0.25
local FAILURES = {
  ["evacuation-failure"] = true, ["promotion-failure"] = true, ["concurrent-mode-failure"] = true,
  degenerated = true, ["allocation-stall"] = true, ["full-gc"] = true,
}
-- The fit would blame the objects for what the machine did.
local FOREIGN = { starved = true, ["system-time"] = true }
local HARMLESS_PAUSE_SECONDS = 0.1
local WANT_ROOM = {
  "heap-too-small", "full-gc", "evacuation-failure", "promotion-failure", "promotion",
  "concurrent-mode-failure", "degenerated", "allocation-stall", "gc-pressure", "humongous",
}

---@class tare.Trial one launch of a replay, scaled back
---@field summary tare.Summary
---@field heap_bytes number
---@field cpu_seconds number
---@field work_done number the share of it
---@field out_of_memory boolean
---@field log string

---@param source tare.Origin
---@param major integer of the JDK that replays it
---@param array_bytes number the largest humongous object
---@return table<string, string>[] arms as a user would write them
function cures.suggest(source, major, array_bytes)
  local arms, found, gc = {}, source.findings, source.gc
  local heap, wants_room = setup.size_text(2 * source.heap_bytes), false
  ---@param applies any
  ---@param arm table<string, any>
  local function offer(applies, arm)
    arms[#arms + 1] = applies and #arms < MOST_SUGGESTED and arm or nil
  end
  for _, kind in ipairs(WANT_ROOM) do
    wants_room = wants_room or found[kind] == true
  end
  local region = 2 * (source.region_bytes or setup.g1_region_bytes(source.heap_bytes))
  while region <= 2 * array_bytes and region < LARGEST_REGION do
    region = 2 * region
  end
  local regions = found.humongous and region <= LARGEST_REGION
    and "-XX:G1HeapRegionSize=" .. setup.size_text(region)
  local generational = major >= 21 and major < 23 and "-XX:+ZGenerational" or nil
  offer(found["explicit-gc"] and (gc == "g1" or gc == "cms"),
    { flags = "-XX:+ExplicitGCInvokesConcurrent" })
  offer(found["generation-size"], { flags = "-Xmn" .. setup.size_text(source.heap_bytes / 3) })
  offer(found.metaspace, { flags = "-XX:MetaspaceSize=256m" })
  offer(wants_room, { heap = heap })
  offer(regions, { heap = heap, flags = regions })
  offer(regions, { flags = regions })
  offer(found["allocation-stall"] and not source.generational and generational,
    { flags = generational })
  offer((found["long-pause"] or found["full-gc"]) and gc ~= "g1" and gc ~= "shenandoah",
    { gc = "g1", heap = heap })
  offer(found["long-pause"] and gc ~= "z" and major >= 17,
    { gc = "z", heap = heap, flags = generational })
  return arms
end

---In pauses and stalls, for the whole of the work.
---@param trial tare.Trial
---@return number
function cures.lost_seconds(trial)
  return ((trial.summary.pause_seconds or 0) + fidelity.stall_seconds(trial.summary))
    / math.max(trial.work_done, 0.01)
end

---@param trial tare.Trial
---@return boolean
function cures.coped(trial)
  return not trial.out_of_memory and trial.work_done >= WHOLE_WORK
end

---Those that coped come first, then the least time lost; where that is too little to notice, CPU.
---@param trials tare.Trial[]
---@param noticeable_seconds number
---@return integer[] places in `trials`, the best first
function cures.order(trials, noticeable_seconds)
  local places, keys = {}, {}
  for i, trial in ipairs(trials) do
    places[i] = i
    keys[i] = { trial.out_of_memory and 2 or cures.coped(trial) and 0 or 1,
      math.max(cures.lost_seconds(trial), noticeable_seconds), trial.cpu_seconds, i }
  end
  table.sort(places, function(a, b)
    local key = 1
    while key < #keys[a] and keys[a][key] == keys[b][key] do
      key = key + 1
    end
    return keys[a][key] < keys[b][key]
  end)
  return places
end

---@param summary tare.Summary
---@param kinds table<string, true>
---@return string? kind
local function finding_among(summary, kinds)
  for _, finding in ipairs(summary.findings) do
    if kinds[finding.kind] then
      return finding.kind
    end
  end
  return nil
end

---A short replay flatters a setting whose full collection merely comes after its end.
---@param trial tare.Trial
---@param baseline tare.Trial
---@param margin number
---@return boolean
local function puts_off_full_collections(trial, baseline, margin)
  ---@param one tare.Trial
  ---@return number
  local function filling(one)
    return ((one.summary.promotion or {}).bytes or 0) / one.heap_bytes
  end
  return (trial.summary.gc == "parallel" or trial.summary.gc == "serial")
    and (trial.summary.kinds or {}).full == 0 and filling(trial) > 0.05
    and filling(trial) > margin * filling(baseline)
end

---@param trial tare.Trial
---@param baseline tare.Trial the same workload, with the original's settings
---@param grade string of the fit
---@param original tare.Summary
---@return string? objection nil if it is clearly better
function cures.objection(trial, baseline, grade, original)
  -- A baseline that fares much worse than the original did would flatter any arm.
  local before = math.min(cures.lost_seconds(baseline),
    1.5 * (original.pause_seconds + fidelity.stall_seconds(original)))
  local failure, foreign = finding_among(trial.summary, FAILURES), finding_among(original, FOREIGN)
  local worst = trial.summary.worst_pause_seconds or 0
  local worst_before = baseline.summary.worst_pause_seconds or 0
  local more_cpu = trial.cpu_seconds - baseline.cpu_seconds
  if not MARGINS[grade] then
    return "the fit is poor"
  elseif foreign then
    return ("the original's machine lengthened its pauses (%s), as no replay does"):format(foreign)
  elseif not cures.coped(trial) then
    return trial.out_of_memory and "it ran out of memory" or "it fell behind"
  elseif before - cures.lost_seconds(trial) < fidelity.noticeable_seconds(original)
    or cures.lost_seconds(trial) > MARGINS[grade] * before then
    return "it was not clearly better"
  elseif failure and cures.lost_seconds(trial) > MARGIN_AMID_FAILURES * before then
    return ("it still had %s, and then a gain below fourfold is not to be trusted"):format(failure)
  elseif puts_off_full_collections(trial, baseline, MARGINS[grade]) then
    return "it filled the old generation, and the replay ended before that was collected"
  elseif worst > math.max(HARMLESS_PAUSE_SECONDS, 2 * worst_before) then
    return "its worst pause was over twice as long"
  elseif more_cpu > math.max(baseline.cpu_seconds, 0.25 * original.observed_seconds) then
    return "it took over twice the CPU"
  end
  return nil
end

---A variation may be so much lighter that it leaves nothing to cure. The arm must then add nothing.
---@param trial tare.Trial
---@param baseline tare.Trial of the same variation
---@param grade string
---@param original tare.Summary
---@return string? objection
function cures.objection_in_variation(trial, baseline, grade, original)
  local lost = math.max(cures.lost_seconds(trial), cures.lost_seconds(baseline))
  if cures.coped(trial) and lost < fidelity.noticeable_seconds(original) then
    return nil
  end
  return cures.objection(trial, baseline, grade, original)
end

return cures
