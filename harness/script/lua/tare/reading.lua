-- The readings of harness/model/reading_kinds.c, by the names that users type.
local check = require "tare.check"
local native = require "tare.native"

local reading = {}

---@class tare.Reading
---@field name string in results
---@field short_names string
---@field shown string the name to show
---@field place integer in the order of reports
---@field unit "seconds" | "bytes" | "count" | "share"
---@field need "nothing" | "window" | "load" | "memory" | "native"
---@field less_is_worse boolean

---@type table<string, tare.Reading[]> where several share a name, the better one is first
local by_name = {}
for place, kind in ipairs(native.readings()) do
  kind.shown, kind.place = kind.short_names:match("%S+") or kind.name, place
  for name in (kind.short_names .. " " .. kind.name):gmatch("%S+") do
    by_name[name] = by_name[name] or {}
    table.insert(by_name[name], kind)
  end
end

---@param kind tare.Reading
---@param driver string
---@return string?
local function why_not(kind, driver)
  if kind.need == "load" and (driver == "loop" or driver == "printed" or driver == "whole") then
    return "only a service under a load has it"
  elseif kind.need ~= "nothing" and driver == "whole" then
    return "a command that is timed from start to exit lacks it; give it iterations or a load"
  end
  return nil
end

---Fails unless there is such a reading, and this kind of program can give it.
---@param key string the option that names it
---@param typed any
---@param driver string
---@return tare.Reading
function reading.find(key, typed, driver)
  local kinds = by_name[check.name("reading", typed, check.sorted_keys(by_name))]
  for _, kind in ipairs(kinds) do
    if not why_not(kind, driver) then
      return kind
    end
  end
  return check.fail(key, "%s names %s, but %s", key, typed, why_not(kinds[1], driver))
end

return reading
