-- Every profiler's name, for `tare list profilers` and for suggestions.
local check = require "tare.check"
local definitions = require "lib.profilers"
local engine = require "tare.engine"
local native = require "tare.native"
local paths = require "tare.paths"
local profile_type = require "tare.profile_type"

local listing = {}

---@return table[] the definitions, and one like them for each sampler `of` an engine
local function entries()
  local list = { table.unpack(definitions --[[@as table[] ]]) }
  for _, of in ipairs(engine.ALL) do
    for _, name in ipairs(engine.sampler_names(of)) do
      local sampler = of.samplers[name]
      list[#list + 1] = {
        name = of.name .. ":" .. name, needs = of.needs, of = of, sampler = name,
        summary = ("%s, by %s%s"):format(sampler.summary or profile_type.by_name[name].summary,
          of.title, sampler.interval and " at " .. sampler.interval or ""),
      }
    end
  end
  return list
end

---@param typed string
---@return any never
function listing.fail_on_unknown(typed)
  local names = {}
  for i, entry in ipairs(entries()) do
    names[i] = entry.example or entry.name
  end
  return check.fail(typed,
    'unknown profiler "%s"; did you mean "%s"? (tare list profilers shows them)', typed,
    native.nearest(names, typed))
end

---@return table[] as the default JDK has them
function listing.list()
  local list, major = {}, engine.major_of(nil)
  for i, entry in ipairs(entries()) do
    list[i] = {
      name = entry.name, summary = entry.summary,
      reason = paths.why_missing(entry.needs)
        or entry.of and engine.why_unavailable(entry.of, entry.sampler, major),
    }
  end
  return list
end

return listing
