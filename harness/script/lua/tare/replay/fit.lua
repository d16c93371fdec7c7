-- From a course to the phases of a workload, through a few dials that each replay corrects.
-- Pure functions, in the original's bytes and seconds.
--
-- What is allocated is garbage, or joins one of four stores: old objects, which follow the live
-- set; aging ones, which outlive a few collections; recent ones, which stand for work in progress;
-- and large arrays.
local course = require "tare.replay.course"

local fit = {}

local MB = 1 << 20
local SMALLEST_OBJECT, USUAL_OBJECT, LARGEST_OBJECT = 20, 36, 1024
local LARGEST_ARRAY, JUST_UNDER = 1 << 29, 0.999
-- In young collections: how long two kinds of object live, and the least that counts as old.
local RECENT_LIFE, AGING_LIFE, OLD_AGE = 0.5, 8, 3
-- How many times as long a cycle takes once all old objects are tangled.
local TANGLED_WORK = 3
local JVM_OWN_BYTES, METASPACE_STEP_BYTES = 2 * MB, 12 * MB
local HUMONGOUS, METADATA = "G1 Humongous Allocation", "Metadata GC Threshold"

---@class tare.Dials
---@field allocation number this and the next two multiply what the course says
---@field promotion number
---@field survivors number
---@field aging number the share of the survivors that are not merely recent
---@field offset number bytes of the floor that are not old objects
---@field object_bytes number
---@field tangled number the share of old objects that lie far from those that refer to them
---@field least_array number
---@field most_array number
---@field array_share number of the allocation, where the course does not give it
---@field passing_classes number bytes a second
---@field scattered boolean old objects die at random, and not in their order
---@field chained boolean they are linked lists, and not arrays
---@field lingering boolean no young collection frees a large array, as with one of references
---@field brief boolean what is promoted dies soon, and what is in doubt is garbage
---@field writes number changes of references for each MB that is allocated

---@alias tare.Phase table<string, number> as tare.replay.Replay reads it

---@param value number
---@param least number
---@param most number
---@return number
local function clamp(value, least, most)
  return math.max(least, math.min(most, value))
end

---@param dials tare.Dials
---@param changes table<string, any>
---@return tare.Dials
local function with(dials, changes)
  for key, value in pairs(dials) do
    if changes[key] == nil then
      changes[key] = value
    end
  end
  return changes
end

---Unless the file gives sizes, the smallest step in the count of humongous regions bounds them.
---@param summary tare.Summary
---@param heap_bytes number
---@param region_bytes number
---@return number least
---@return number most
function fit.array_sizes(summary, heap_bytes, region_bytes)
  local sizes, least = summary.humongous_sizes, heap_bytes / 64
  if sizes then
    local mean = sizes.mean_bytes
    local reach = math.min(mean - sizes.least_bytes, sizes.most_bytes - mean)
    return math.min(mean - reach, LARGEST_ARRAY), math.min(mean + reach, LARGEST_ARRAY)
  end
  for _, bytes in pairs(summary.timeline.new_humongous_bytes or { 2 * region_bytes }) do
    least = bytes > 0 and math.min(least, bytes - region_bytes) or least
  end
  least = clamp(least, region_bytes / 2, LARGEST_ARRAY / 2)
  return least, JUST_UNDER * 2 * least
end

---@param intervals tare.Course
---@param dials tare.Dials
---@return tare.Phase[]
function fit.phases(intervals, dials)
  local phases, first = {}, intervals[1]
  local old_before = intervals.is_cold and 0 or math.huge
  local aging_before, recent_before, unpromoted = 0, 0, 0
  local classes_before = intervals.is_cold and 0 or first.metaspace
  local kept_classes = {}
  for i = #intervals, 1, -1 do
    kept_classes[i] = math.min(intervals[i].metaspace, kept_classes[i + 1] or math.huge)
  end
  for i, interval in ipairs(intervals) do
    local all = interval.allocated * dials.allocation
    local arrays = math.min(all, (interval.arrays or 0) + dials.array_share * all)
    local small = all - arrays
    local collections = math.max(small / interval.eden, 1e-9)
    local old = math.max(0, interval.floor - dials.offset - (dials.brief and interval.doubt or 0))
    local growth = clamp(old - old_before, 0, small)
    local promoted = math.min(small, small * interval.promoted_share * dials.promotion)
    -- Growth is seen among the survivors first, and must not count again once it is promoted.
    local passing = math.max(0, promoted - growth - unpromoted)
    unpromoted = clamp(unpromoted + growth - promoted, 0, interval.survivors)
    local turnover = math.min(passing, old / OLD_AGE * collections)
    local survivors = dials.survivors
      * math.max(0, interval.survivors - 2 * (growth + turnover) / collections)
    local aging = dials.aging * survivors
    local recent = (passing - turnover) / collections + survivors - aging
    local new_aging = aging / AGING_LIFE * collections
    if dials.brief then
      local moved = math.min(turnover / collections * OLD_AGE, old / 2)
      local flow = moved / OLD_AGE * collections
      old, aging = old - moved, aging + moved
      turnover, new_aging = turnover - flow, new_aging + flow
      growth = clamp(old - old_before, 0, small)
    end
    local new_old = clamp(growth + turnover, 0, small)
    new_aging = math.min(math.max(new_aging, aging - aging_before), small - new_old)
    local new_recent = math.max(recent / RECENT_LIFE * collections, recent - recent_before)
    new_recent = math.min(new_recent, small - new_old - new_aging)
    phases[i] = {
      seconds = interval.seconds,
      garbage_bytes = math.max(0, small - new_old - new_aging - new_recent),
      new_aging_bytes = new_aging, aging_bytes = aging,
      new_old_bytes = new_old, old_bytes = old, new_recent_bytes = new_recent,
      recent_bytes = recent, new_array_bytes = arrays, array_bytes = interval.kept_arrays,
      writes = dials.writes * all / MB, explicit_collections = interval.explicit,
      new_class_bytes = math.max(0, kept_classes[i] - classes_before),
      passing_class_bytes = dials.passing_classes * interval.seconds,
    }
    -- Growth that there was too little allocation for is still owed.
    old_before, recent_before = math.min(old, old_before + new_old), recent
    aging_before = math.min(aging, aging_before + new_aging)
    classes_before = math.max(classes_before, kept_classes[i])
  end
  return phases
end

---@param summary tare.Summary
---@param intervals tare.Course
---@param heap_bytes number
---@param region_bytes number
---@return tare.Dials
function fit.guess(summary, intervals, heap_bytes, region_bytes)
  local least, most = fit.array_sizes(summary, heap_bytes, region_bytes)
  local kinds = summary.kinds
  local kept, least_kept = 0, 0
  for _, interval in ipairs(intervals) do
    kept = kept + (interval.raw.kept_humongous_bytes or interval.kept_arrays)
    least_kept = least_kept + interval.kept_arrays
  end
  local dials = {
    lingering = kept > 1.5 * least_kept + region_bytes * #intervals,
    allocation = 1, promotion = 1, survivors = 1, offset = 0, object_bytes = USUAL_OBJECT,
    -- Parallel soon promotes whatever survives twice.
    aging = summary.gc == "parallel" and 0 or 0.5,
    least_array = least, most_array = most, passing_classes = 0, writes = 0, tangled = 0,
    array_share = summary.timeline.new_humongous_bytes and 0
      or (summary.causes[HUMONGOUS] or 0) / summary.collections / 2,
    -- Regions whose objects die together are freed without a mixed collection.
    scattered = (kinds.mixed or 0) > 2 * (kinds.concurrent or 0), chained = false, brief = false,
  }
  local recents = {}
  for i, phase in ipairs(fit.phases(intervals, dials)) do
    recents[i] = phase.recent_bytes + phase.aging_bytes
  end
  table.sort(recents)
  dials.offset = JVM_OWN_BYTES + recents[math.ceil(#recents / 4)]
  return dials
end

---@param wanted number
---@param got number
---@param most number? either way; 2 by default
---@return number factor 1 where either is missing
local function correction(wanted, got, most)
  return wanted > 0 and got > 0 and clamp(wanted / got, 1 / (most or 2), most or 2) or 1
end

---@param summary tare.Summary
---@return boolean
local function works_outside_pauses(summary)
  return summary.gc == "z" or summary.gc == "shenandoah"
end

---@param summary tare.Summary
---@return table<string, number>
local function gauges(summary)
  local timeline = summary.timeline
  local young, promoted = course.total(timeline, "young_bytes"),
    course.total(timeline, "promoted_bytes")
  return {
    rate = summary.allocation.bytes_per_second,
    floor = course.late_floor(summary),
    promoted = promoted / (young > 0 and young or math.max(1, summary.allocation.bytes)),
    survivors = young > 0 and (course.total(timeline, "survived_bytes") - promoted) / young or 0,
    work = works_outside_pauses(summary)
      and course.total(timeline, "cycle_seconds") / summary.collections or summary.pause_seconds,
  }
end

---@param dials tare.Dials with which the replay ran
---@param original tare.Summary
---@param replay tare.Summary scaled back; it has a timeline and an allocation
---@return tare.Dials
function fit.refine(dials, original, replay)
  local wanted, got = gauges(original), gauges(replay)
  -- Where one has more full collections, that and not the size of objects sets them apart.
  local fulls, also = original.kinds.full, replay.kinds.full
  local trust = math.abs(fulls - also) <= 0.25 * fulls and 1 or 0.3
  -- Only a full collection shows these GCs' live set exactly, so more of them make it look smaller.
  local excess = got.floor - wanted.floor
  if course.LEAVES_GARBAGE[original.gc] and trust < 1 then
    excess = also > fulls and math.max(excess, 0.05 * wanted.floor)
      or math.min(excess, -0.02 * wanted.floor)
  end
  local object_bytes = dials.object_bytes / correction(wanted.work, got.work, 4) ^ trust
    / (1 + (TANGLED_WORK - 1) * dials.tangled)
  -- Smaller objects make more work. Past the smallest, only misses of the caches do.
  local tangled = (SMALLEST_OBJECT / object_bytes - 1) / (TANGLED_WORK - 1)
  return with(dials, {
    allocation = clamp(dials.allocation * correction(wanted.rate, got.rate), 0.5, 1.5),
    promotion = clamp(dials.promotion * correction(wanted.promoted, got.promoted) ^ 0.7, 0.25, 3),
    survivors = wanted.survivors > 0
      and clamp(dials.survivors + 1 - got.survivors / wanted.survivors, 0, 2) or dials.survivors,
    aging = got.promoted > 2 * wanted.promoted and dials.aging / 2 or dials.aging,
    offset = dials.offset + excess,
    object_bytes = clamp(object_bytes, SMALLEST_OBJECT, LARGEST_OBJECT),
    tangled = works_outside_pauses(original) and clamp(tangled, 0, 1) or 0,
    array_share = math.min(0.9, dials.array_share
      * correction(original.causes[HUMONGOUS] or 0, math.max(1, replay.causes[HUMONGOUS] or 0))),
    passing_classes = math.max(0, dials.passing_classes + METASPACE_STEP_BYTES
      * ((original.causes[METADATA] or 0) - (replay.causes[METADATA] or 0) - 1)
      / original.observed_seconds),
  })
end

---For a replay that ran out of memory, and so showed nothing to correct by.
---@param dials tare.Dials
---@param heap_bytes number
---@return tare.Dials
function fit.relieve(dials, heap_bytes)
  return with(dials, { offset = dials.offset + 0.04 * heap_bytes })
end

---Two other programs that could have written much the same file.
---@param dials tare.Dials
---@param summary tare.Summary
---@param heap_bytes number
---@param region_bytes number
---@return { name: string, dials: tare.Dials }[]
function fit.variations(dials, summary, heap_bytes, region_bytes)
  local sizes_known, sees_arrays = summary.humongous_sizes ~= nil, summary.gc == "g1"
  local larger = sizes_known and 1 or math.min(1.5, LARGEST_ARRAY / dials.most_array)
  return {
    { name = "linked lists and shorter lives", dials = with(dials, {
      chained = true, brief = true, aging = 0,
      least_array = not sizes_known and region_bytes / 2 or nil,
      most_array = not sizes_known and JUST_UNDER * region_bytes or nil,
    }) },
    { name = "larger objects, longer lives and changing references", dials = with(dials, {
      object_bytes = math.min(2 * dials.object_bytes, LARGEST_OBJECT), writes = 200,
      scattered = not dials.scattered, aging = math.min(1, dials.aging + 0.5),
      promotion = not summary.promotion and 4 * dials.promotion or nil,
      array_share = not sees_arrays and 0.1 or nil,
      least_array = sees_arrays and larger * dials.least_array or heap_bytes / 512,
      most_array = sees_arrays and larger * dials.most_array or heap_bytes / 256,
    }) },
  }
end

return fit
