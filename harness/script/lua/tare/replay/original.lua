-- Reads the file that is to be replayed, and says why it cannot be, or what it does not reveal.
local check = require "tare.check"
local native = require "tare.native"
local scale = require "tare.replay.scale"

local original = {}

local FEWEST_COLLECTIONS, FEWEST_BUCKETS = 5, 64
local MORE_DETAIL = "log with -Xlog:gc*, or -XX:+PrintGCDetails on JDK 8"

---@param summary tare.Summary
---@return string? reason
function original.why_unfit(summary)
  local unavailable = summary.unavailable or {}
  if summary.jvms then
    return "it has the logs of several JVMs; keep the lines of one"
  elseif summary.gc and (summary.gc == "epsilon" or not check.find(summary.gc, native.gcs())) then
    return ("its GC is %s, and only HotSpot's collecting GCs can be replayed"):format(summary.gc)
  elseif (summary.collections or 0) < FEWEST_COLLECTIONS then
    return ("it has %d collections, and a fit takes %d; give a longer period"):format(
      summary.collections or 0, FEWEST_COLLECTIONS)
  elseif not summary.gc then
    return "it does not name its GC; " .. MORE_DETAIL
  end
  for _, warning in ipairs(summary.warnings) do
    if warning:find(" JVM runs") then
      return "it mixes several runs of a JVM; keep the lines of one"
    end
  end
  for _, key in ipairs { "timeline", "pauses", "allocation", "live_bytes" } do
    if not summary[key] then
      return ("its %s cannot be read, because %s"):format(key:gsub("_bytes", " set"),
        unavailable[key] or "it is damaged")
    end
  end
  local allocates = (summary.allocation.bytes_per_second or 0) > 0
    and summary.timeline.allocated_bytes and summary.timeline.heap_after_least_bytes
  return not allocates and "it shows no allocation over time; " .. MORE_DETAIL or nil
end

---@param paths string[]
---@param from number? on the timeline's clock
---@param to number?
---@return tare.Summary
function original.read(paths, from, to)
  local summary, why_not = native.summarize(paths, from, to)
  why_not = why_not or original.why_unfit(summary --[[@as tare.Summary]])
  if why_not and from and summary then
    check.fail(nil, "cannot replay the %s that fit in the time limit: %s, or raise --max-time",
      native.format("time", to - from), why_not)
  elseif why_not then
    check.fail(nil, "cannot replay %s: %s", paths[1], from
      and "it could not be read a second time; save it to a file" or why_not)
  end
  return summary --[[@as tare.Summary]]
end

---@class tare.Part what is replayed of a file
---@field summary tare.Summary
---@field haste number
---@field edges { first: boolean, last: boolean }
---@field from_seconds number since the file's period began

---A long file's buckets are wide, so its worst stretch is read again, more finely.
---@param paths string[]
---@param whole tare.Summary
---@param seconds number of the original that one launch covers without haste
---@return tare.Part
function original.part(paths, whole, seconds)
  local summary, edges = whole, { first = true, last = true }
  local began = whole.timeline.clock_seconds - whole.timeline.at_seconds
  local from = began
  while true do
    local timeline = summary.timeline
    local first, last, haste = scale.stretch(timeline, seconds)
    local is_fine = last - first >= FEWEST_BUCKETS or timeline.buckets <= 4 * FEWEST_BUCKETS
    if not is_fine then
      first, last = math.max(1, first - 1), math.min(timeline.buckets, last + 1)
    end
    edges = { first = edges.first and first == 1, last = edges.last and last == timeline.buckets }
    if last - first + 1 < timeline.buckets then
      from = first == 1 and from or timeline.clock_seconds + (first - 1) * timeline.bucket_seconds
      summary = original.read(paths, from, timeline.clock_seconds + last * timeline.bucket_seconds)
    end
    if is_fine then
      return { summary = summary, haste = haste, edges = edges, from_seconds = from - began }
    end
  end
end

---@param summary tare.Summary
---@return { what: string, remedy: string? }[]
function original.hidden(summary)
  local hidden, unavailable = native.array {}, summary.unavailable
  ---@param applies any
  ---@param what string
  ---@param remedy string?
  local function add(applies, what, remedy)
    hidden[#hidden + 1] = applies and { what = what, remedy = remedy } or nil
  end
  add(true, "the shape of objects, and how often references change")
  add(not summary.jvm.flags, "the JVM's flags", "give those that tune the GC with --flags")
  add(not summary.promotion, "how much survives and is promoted",
    summary.kinds.young and unavailable.promotion)
  add(summary.promotion, "how long promoted objects live")
  add(summary.live_is_upper_bound, "how much of the old generation is garbage",
    "a full collection would, as from jcmd PID GC.run")
  add(summary.gc ~= "g1", "whether there are large arrays")
  add(summary.humongous and not summary.humongous_sizes
    and summary.humongous.collections + (summary.humongous.allocated_bytes or 0) > 0,
    "the sizes of humongous objects", unavailable.humongous_sizes)
  add(summary.humongous and summary.humongous.collections > 0 and unavailable.humongous_bytes,
    "how much is allocated in humongous objects", "a log with -Xlog:gc* does")
  add(summary.allocation.is_lower_bound, "the exact allocation rate", "a log with -Xlog:gc* does")
  return hidden
end

return original
