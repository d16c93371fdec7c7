-- Values that several events are checked against.
local known = {}

known.KB, known.MB = 1 << 10, 1 << 20
known.POSITIVE = { at_least = 1 }
known.MAIN_THREAD = { javaName = "main" }
known.ARRAY_HEADER_BYTES = 16
-- What the steps of tare.events.Heap keep.
known.MARKER = { name = "tare/events/Heap$Marker" }
known.MARKER_COUNT, known.MARKER_BYTES = 50000, 64
known.KEPT_ARRAY_BYTES = 300 * known.KB + known.ARRAY_HEADER_BYTES

---@param name string in the package tare.events
---@return table
function known.class(name)
  return { name = "tare/events/" .. name }
end

---@param step string
---@return table
function known.stack(step)
  return { calls = "tare.events." .. step }
end

---@param least number
---@param most number
---@return table
function known.between(least, most)
  return { at_least = least, at_most = most }
end

---The last collection with this cause.
---@param run tare.OccasionRun
---@param t tare.Test
---@param cause string
---@param name string? of its collector, where a cause has several
---@return tare.Event
function known.collection(run, t, cause, name)
  local last
  for _, event in ipairs(run.vm:events "jdk.GarbageCollection") do
    last = event.cause == cause and (not name or event.name == name) and event or last
  end
  return last or t:expect_event(run.vm, "jdk.GarbageCollection", { cause = cause, name = name })
end

---The fields, and the id of that collection.
---@param cause string
---@param fields table
---@param name string?
---@return fun(run: tare.OccasionRun, t: tare.Test): table
function known.in_collection(cause, fields, name)
  return function(run, t)
    fields.gcId = known.collection(run, t, cause, name).gcId
    return fields
  end
end

---The fields of a phase, which belongs to a recorded collection and cannot outlast it.
---@param name table|string|nil
---@return fun(run: tare.OccasionRun): function
function known.phase(name)
  return function(run)
    local durations = {}
    for _, collection in ipairs(run.vm:events "jdk.GarbageCollection") do
      durations[collection.gcId] = collection.duration
    end
    return function(phase)
      return phase.duration <= (durations[phase.gcId] or -1) and phase.name:find(name) ~= nil
    end
  end
end

return known
