-- What a program did between one collection and the next, as far as a summary's timeline shows it.
-- Pure functions.
local course = {}

local MOST_INTERVALS, NEIGHBOURS = 256, 4
local LONGEST_START_SECONDS = 10
-- Where the file gives no generations. The variations try other values.
local GUESSED_SHARE = 0.01
course.LEAVES_GARBAGE = { g1 = true, cms = true, shenandoah = true }

---@param a number
---@param b number
---@return number
local function plus(a, b)
  return a + b
end

---@param _ number
---@param b number
---@return number
local function later(_, b)
  return b
end

local MERGES = {
  allocated_bytes = plus, metered_seconds = plus, promoted_bytes = plus, survived_bytes = plus,
  young_bytes = plus, young_collections = plus, new_humongous_bytes = plus, cycle_seconds = plus,
  heap_after_least_bytes = later, live_bytes = math.min, kept_humongous_bytes = math.min,
  metaspace_bytes = math.max, heap_before_bytes = math.max, heap_capacity_bytes = math.max,
}

---@class tare.Interval all in bytes, but for the time and the counts
---@field seconds number
---@field allocated number
---@field arrays number? the part of that in humongous regions
---@field kept_arrays number
---@field after number in use at its end, without those arrays
---@field floor number the most of that which can have been alive
---@field doubt number the part of the floor that may as well be garbage
---@field promoted_share number of what was allocated
---@field eden number allocated for each young collection
---@field survivors number that each left in the young generation
---@field metaspace number
---@field explicit number calls of System.gc()
---@field raw table<string, number> the timeline's series, merged

---@class tare.Course
---@field is_cold boolean it begins with the JVM's start
---@field [integer] tare.Interval

---@param timeline table<string, any>
---@return table<string, number>[]
local function merge_buckets(timeline)
  local merged, fewest = {}, timeline.buckets / MOST_INTERVALS
  local open = { buckets = 0, explicit = 0 }
  for bucket = 1, timeline.buckets do
    open.buckets = open.buckets + 1
    for key, merge in pairs(MERGES) do
      local value = (timeline[key] or {})[bucket]
      open[key] = value and open[key] and merge(open[key], value) or value or open[key]
    end
    for _, cause in ipairs(timeline.causes) do
      if (cause.cause or ""):find("^System") then
        open.explicit = open.explicit + ((cause.collections or {})[bucket] or 0)
      end
    end
    if open.heap_after_least_bytes and open.buckets >= fewest or bucket == timeline.buckets then
      merged[#merged + 1], open = open, { buckets = 0, explicit = 0 }
    end
  end
  return merged
end

---Gives each interval its own value, or else the one before it, or else the first there is.
---@param intervals tare.Course
---@param key string
---@param read fun(raw: table<string, number>, place: integer): number?
---@param fallback number
local function fill(intervals, key, read, fallback)
  local last
  for i = #intervals, 1, -1 do
    intervals[i][key] = read(intervals[i].raw, i)
    last = intervals[i][key] or last
  end
  for _, interval in ipairs(intervals) do
    last = interval[key] or last or fallback
    interval[key] = last
  end
end

---@param intervals tare.Course
---@param place integer
---@return tare.Interval[]
local function around(intervals, place)
  return table.move(intervals, math.max(1, place - NEIGHBOURS), place + NEIGHBOURS, 1, {})
end

---@param intervals tare.Course
---@param summary tare.Summary
local function add_survival(intervals, summary)
  local timeline = summary.timeline
  if timeline.young_collections then
    fill(intervals, "survivors", function(raw)
      return raw.young_collections
        and math.max(0, raw.survived_bytes - raw.promoted_bytes) / raw.young_collections
    end, 0)
    fill(intervals, "eden", function(raw, i)
      local young = raw.young_collections and raw.young_bytes / raw.young_collections
      return young and math.max(young - intervals[math.max(1, i - 1)].survivors, young / 4)
        or math.max(1, intervals[i].allocated - (intervals[i].arrays or 0))
    end, 1)
    fill(intervals, "promoted_share", function(raw, i)
      -- A mixed, full or failed collection does not say. What its neighbours promote may stem from
      -- their own allocation alone, or from all; the share lies between.
      local promoted, eden, all = 0, 0, 0
      for _, near in ipairs(raw.young_collections and { intervals[i] } or around(intervals, i)) do
        local count = near.raw.young_collections
        promoted = promoted + (count and near.raw.promoted_bytes or 0)
        eden, all = eden + (count or 0) * near.eden, all + near.allocated - (near.arrays or 0)
      end
      return eden > 0 and math.min(1, promoted / math.sqrt(eden * math.max(eden, all))) or nil
    end, 0)
    return
  end
  for i, interval in ipairs(intervals) do
    interval.eden = math.max(1, interval.allocated)
    interval.survivors = GUESSED_SHARE * interval.eden
    local rise = math.max(0, interval.after - intervals[math.max(1, i - 1)].after)
    local promoted = timeline.promoted_bytes and (interval.raw.promoted_bytes or 0)
      or summary.kinds.young and rise or GUESSED_SHARE * interval.eden
    interval.promoted_share = math.min(1, promoted / interval.eden)
  end
end

---The live set is known where old garbage has just gone. Between two such anchors it follows a
---line, but cannot exceed what any collection up to the next one left. After the last it keeps its
---trend. Without any anchor, all that stays after the first quarter is in doubt.
---@param intervals tare.Course
---@param growth_bytes_per_second number?
local function add_floors(intervals, growth_bytes_per_second)
  local ends, at = {}, 0
  for i, interval in ipairs(intervals) do
    at = at + interval.seconds
    ends[i] = at
  end
  local ceiling, next_anchor, anchor_from = math.huge, nil, {}
  for i = #intervals, 1, -1 do
    local interval = intervals[i]
    local live = interval.raw.live_bytes and interval.raw.live_bytes - interval.kept_arrays
    -- Of a series of mixed collections, only the last has left no garbage.
    if live and live <= (intervals[i + 1] or interval).after then
      ceiling, next_anchor = live, i
    end
    ceiling = math.max(0, math.min(ceiling, interval.after))
    interval.floor, interval.doubt, anchor_from[i] = ceiling, 0, next_anchor
  end
  local last = anchor_from[1] == nil and math.ceil(#intervals / 4) or nil
  for i, interval in ipairs(intervals) do
    local coming = anchor_from[i]
    if coming == i then
      last = i
    elseif last and i > last then
      local from, other = intervals[last].floor, coming or math.ceil(last / 2)
      local slope = not coming and growth_bytes_per_second
        or anchor_from[1] and other ~= last
        and (intervals[other].floor - from) / (ends[other] - ends[last])
      interval.floor = math.min(interval.floor,
        slope and from + math.max(0, slope) * (ends[i] - ends[last]) or math.huge)
      interval.doubt = (coming or growth_bytes_per_second) and 0
        or math.max(0, interval.floor - from)
    end
  end
end

---A cycle that runs beside the program leaves some garbage, now more and now less. So under such a
---GC, a rise that is soon undone was none.
---@param intervals tare.Course
local function level_floors(intervals)
  local reach = 0
  for _, interval in ipairs(intervals) do
    reach = reach + interval.seconds / 3
  end
  for i, interval in ipairs(intervals) do
    local ahead, seconds = i + 1, 0
    while intervals[ahead] and seconds < reach do
      interval.floor = math.min(interval.floor, intervals[ahead].floor)
      ahead, seconds = ahead + 1, seconds + intervals[ahead].seconds
    end
  end
end

---A file's timeline runs from its first collection to its last, and a replay must make both.
---@param intervals tare.Course
---@param summary tare.Summary
---@param edges { first: boolean?, last: boolean? }
local function add_edges(intervals, summary, edges)
  local timeline, first, last = summary.timeline, intervals[1], intervals[#intervals]
  local usual = timeline.buckets * timeline.bucket_seconds / summary.collections
  intervals.is_cold = edges.first == true
    and (timeline.uptime_seconds or math.huge) <= LONGEST_START_SECONDS
  if intervals.is_cold then
    first.seconds = first.seconds + math.min(timeline.uptime_seconds, 3 * usual + 1)
    first.allocated = first.allocated + (first.raw.heap_before_bytes or 0)
  end
  local more = edges.last and (intervals.is_cold and 0.5 or 1.5) * usual or 0
  last.allocated = last.allocated * (1 + more / last.seconds)
  last.seconds = last.seconds + more
end

---@param summary tare.Summary
---@param edges { first: boolean?, last: boolean? } which of the file's ends its period has
---@return tare.Course
function course.of(summary, edges)
  local timeline, intervals = summary.timeline, {}
  for i, raw in ipairs(merge_buckets(timeline)) do
    intervals[i] = {
      raw = raw, seconds = raw.buckets * timeline.bucket_seconds, explicit = raw.explicit,
      arrays = timeline.new_humongous_bytes and (raw.new_humongous_bytes or 0),
    }
  end
  fill(intervals, "allocated", function(raw, i)
    local seconds = timeline.metered_seconds and (raw.metered_seconds or 0) or intervals[i].seconds
    return seconds > intervals[i].seconds / 2 and (raw.allocated_bytes or 0) / seconds or nil
  end, 0)
  -- Not every collection frees the arrays that are dead.
  fill(intervals, "kept_arrays", function(_, i)
    local least
    for _, near in ipairs(around(intervals, i + NEIGHBOURS)) do
      local bytes = near.raw.kept_humongous_bytes
      least = bytes and math.min(least or bytes, bytes) or least
    end
    return least
  end, 0)
  fill(intervals, "after", function(raw, i)
    return raw.heap_after_least_bytes
      and math.max(0, raw.heap_after_least_bytes - intervals[i].kept_arrays)
  end, 0)
  fill(intervals, "metaspace", function(raw)
    return raw.metaspace_bytes
  end, 0)
  for _, interval in ipairs(intervals) do
    interval.allocated = interval.allocated * interval.seconds
  end
  add_edges(intervals, summary, edges)
  add_survival(intervals, summary)
  add_floors(intervals, summary.live_growth_bytes_per_second)
  if course.LEAVES_GARBAGE[summary.gc] then
    level_floors(intervals)
  end
  return intervals
end

---@param timeline table<string, any>
---@param key string
---@return number
function course.total(timeline, key)
  local sum = 0
  for bucket = 1, timeline[key] and timeline.buckets or 0 do
    sum = sum + (timeline[key][bucket] or 0)
  end
  return sum
end

---@param summary tare.Summary
---@return number? bytes the mean before a young collection
function course.young_bytes(summary)
  local count = course.total(summary.timeline or {}, "young_collections")
  return count > 0 and course.total(summary.timeline, "young_bytes") / count or nil
end

---The live set's mean over the later half of the time.
---@param summary tare.Summary
---@return number? bytes nil if it has no collection
function course.late_floor(summary)
  if not (summary.timeline or {}).heap_after_least_bytes then
    return nil
  end
  local intervals, left, sum = course.of(summary, {}), 0, 0
  for _, interval in ipairs(intervals) do
    left = left + interval.seconds / 2
  end
  local half = left
  for i = #intervals, 1, -1 do
    local seconds = math.min(left, intervals[i].seconds)
    sum, left = sum + seconds * (intervals[i].floor + intervals[i].kept_arrays), left - seconds
  end
  return sum / half
end

return course
