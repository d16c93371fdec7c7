-- The types of profile, in the order of Google Cloud Profiler's numbers.
local check = require "tare.check"

local profile_type = {}

---@class tare.ProfileType
---@field name string
---@field mode "gc"|"cpu"|"monitors"|"allocations" its switch in a snapshot configuration
---@field summary string
---@field unit tare.Unit of its values

---@type tare.ProfileType[]
profile_type.ALL = {
  { name = "cpu", mode = "cpu", unit = "count", summary = "Where CPU time goes" },
  { name = "wall", mode = "cpu", unit = "count", summary = "Where threads are, running or not" },
  { name = "heap", mode = "allocations", unit = "size", summary = "What is alive at exit" },
  { name = "threads", mode = "cpu", unit = "count", summary = "One shot of all stacks" },
  { name = "contention", mode = "monitors", unit = "time", summary = "Waits for locks" },
  { name = "peak_heap", mode = "allocations", unit = "size", summary = "What lives at the peak" },
  { name = "heap_alloc", mode = "allocations", unit = "size", summary = "All allocations" },
  { name = "gc", mode = "gc", unit = "time", summary = "GC runs" },
}
local NUMBERED = 7

---@type string[]
profile_type.NAMES = {}
---@type table<string, tare.ProfileType>
profile_type.by_name = {}
for i, entry in ipairs(profile_type.ALL) do
  profile_type.NAMES[i], profile_type.by_name[entry.name] = entry.name, entry
end

---@param typed any a name or a number
---@return tare.ProfileType
function profile_type.find(typed)
  local number = math.tointeger(tonumber(typed))
  return number and number <= NUMBERED and profile_type.ALL[number]
    or profile_type.by_name[check.name("profile type", typed, profile_type.NAMES)]
end

return profile_type
