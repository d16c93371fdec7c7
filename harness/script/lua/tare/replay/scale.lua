-- Makes a large heap and a long period fit this machine and the time limit. Pure functions.
--
-- Dividing all sizes and all times by one number keeps the allocation rate, the number of
-- collections and the share of time paused. Haste then shortens only the time between collections,
-- which is safe while the GC is mostly idle. What is still too long is cut to its worst stretch.
local native = require "tare.native"
local setup = require "tare.cause.setup"

local scale = {}

local MB, GB = 1 << 20, 1 << 30
-- G1's regions have their least size here, so a smaller heap would have fewer of them.
local LARGEST_HEAP = 2 * GB
local MOST_BUSY_SHARE, MOST_BYTES_PER_SECOND = 0.1, GB
local SIZE_FLAGS = {
  "^%-Xm[nsx]", "^%-XX:%a*NewSize=", "^%-XX:OldSize=", "^%-XX:M[ai][xn]HeapSize=",
  "^%-XX:InitialHeapSize=", "^%-XX:SoftMaxHeapSize=", "^%-XX:G1HeapRegionSize=",
}
local PERIOD_KEYS = {
  observed_seconds = true, at_seconds = true, uptime_seconds = true, bucket_seconds = true,
  metered_seconds = true,
}

---@class tare.Scale
---@field size number by which sizes and times are divided; a power of two
---@field haste number by which the time between collections is divided as well

---@param heap_bytes number the original's
---@param largest_bytes number of any arm
---@param memory_bytes number
---@return number
function scale.size(heap_bytes, largest_bytes, memory_bytes)
  local size = 1
  while heap_bytes / size > LARGEST_HEAP or largest_bytes / size > memory_bytes / 2 do
    size = 2 * size
  end
  return size
end

---@param timeline table<string, any>
---@return table<string, number[]> sums of the buckets up to each
local function running_sums(timeline)
  local sums = { lost = { [0] = 0 }, busy = { [0] = 0 }, allocated = { [0] = 0 } }
  -- The timeline has a pause where it began, and a stretch has the collections that end in it.
  local paused = {}
  for _, cause in ipairs(timeline.causes) do
    for bucket, seconds in pairs(cause.pause_seconds or {}) do
      local length = ((cause.worst_pause_seconds or {})[bucket] or 0) / timeline.bucket_seconds
      local ending = math.min(timeline.buckets, bucket + math.floor(length + 0.5))
      paused[ending] = (paused[ending] or 0) + seconds
    end
  end
  for bucket = 1, timeline.buckets do
    local lost = (paused[bucket] or 0) + ((timeline.worst_stall_seconds or {})[bucket] or 0)
    for key, value in pairs {
      lost = lost, busy = lost + ((timeline.cycle_seconds or {})[bucket] or 0),
      allocated = (timeline.allocated_bytes or {})[bucket] or 0,
    } do
      sums[key][bucket] = sums[key][bucket - 1] + value
    end
  end
  return sums
end

---The longest stretch that one launch can play, where the most time was lost.
---@param timeline table<string, any>
---@param seconds number of the original that a launch covers without haste
---@return integer first bucket
---@return integer last
---@return number haste
function scale.stretch(timeline, seconds)
  local sums, width = running_sums(timeline), timeline.bucket_seconds
  local haste = math.max(1, timeline.buckets * width / seconds)
  while true do
    local count = math.floor(haste * seconds / width + 1e-6)
    count = math.min(timeline.buckets, math.max(1, count))
    local last, most_lost, part = count, 0, math.ceil(count / 4)
    for ending = count, timeline.buckets do
      -- The middle counts twice, since a replay may just miss what happens at an edge.
      -- Between equals, that favours the file's end over its start-up.
      local edge = count // 6
      local lost = sums.lost[ending] - sums.lost[ending - count] - sums.lost[ending - count + edge]
        + sums.lost[ending == timeline.buckets and ending or ending - edge]
      if lost >= most_lost then
        last, most_lost = ending, lost
      end
    end
    local is_calm = true
    for ending = last - count + part, last do
      for key, most in pairs { busy = MOST_BUSY_SHARE, allocated = MOST_BYTES_PER_SECOND } do
        is_calm = is_calm
          and haste * (sums[key][ending] - sums[key][ending - part]) <= most * part * width
      end
    end
    if is_calm or haste == 1 then
      return last - count + 1, last, haste
    end
    haste = math.max(1, haste / 1.5)
  end
end

---@param flags string[]
---@param size number
---@return string[]
function scale.flags(flags, size)
  local scaled = {}
  for i, flag in ipairs(flags) do
    local millis = flag:match("^%-XX:MaxGCPauseMillis=(%d+)$")
    scaled[i] = millis and ("-XX:MaxGCPauseMillis=%.0f"):format(math.max(1, millis // size)) or flag
    for _, pattern in ipairs(size > 1 and SIZE_FLAGS or {}) do
      local name, value = flag:match("(" .. pattern:sub(2) .. ")(.+)$")
      local bytes = name and native.parse("size", value)
      scaled[i] = bytes and bytes > 0 and name .. setup.size_text(math.max(MB, bytes / size))
        or scaled[i]
    end
  end
  return scaled
end

---@param key string
---@param parent string?
---@param by tare.Scale
---@param pause_factor number
---@return number
local function factor_of(key, parent, by, pause_factor)
  if key:find("bytes_per_second$") or key == "paused_share" then
    return (key == "paused_share" and pause_factor / by.size or 1) / by.haste
  elseif key:find("bytes$") then
    return key == "metaspace_bytes" and 1 or by.size
  elseif PERIOD_KEYS[key] or key == "seconds" and (not parent or parent == "allocation") then
    return by.size * by.haste
  elseif parent == "allocation_stalls" or key == "cycle_seconds" or key:find("_stall_") then
    return by.size
  end
  return key:find("seconds$") and key ~= "clock_seconds" and pause_factor or 1
end

---Turns a replay's summary into the original's heap and period, in place.
---@param summary tare.Summary
---@param by tare.Scale
---@return tare.Summary
function scale.back(summary, by)
  if by.size == 1 and by.haste == 1 then
    return summary
  end
  -- ZGC's pauses do not grow with the heap.
  local pause_factor = summary.gc == "z" and 1 or by.size
  ---@param object table
  ---@param name string?
  local function visit(object, name)
    for key, value in pairs(object) do
      local own = type(key) == "string" and key or name or ""
      if type(value) == "table" then
        visit(value, own)
      elseif type(value) == "number" then
        local factor = factor_of(own, name, by, pause_factor)
        object[key] = factor == 1 and value or value * factor
      end
    end
  end
  visit(summary)
  for _, key in ipairs { "worst_second", "worst_minute" } do
    summary[key], summary.unavailable[key] = nil, "the replay ran at another scale"
    table.insert(summary.null_keys, key)
  end
  for _, finding in ipairs(summary.findings) do
    finding.text = "At the replay's own scale: " .. finding.text
  end
  return summary
end

return scale
