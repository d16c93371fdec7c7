-- Profilers named ENGINE:TYPE. All the types asked of one engine share one agent and one file.
local check = require "tare.check"
local native = require "tare.native"
local profile_type = require "tare.profile_type"
local snapshot = require "tare.snapshot"

local engine = {}

local LONGEST_INTERVALS = { time = "1h", size = "1g" }

---@class tare.Sampler one way in which an engine gives a type
---@field type string? if that is not its name
---@field summary string? in place of the type's
---@field interval string? the default; without one it takes none
---@field unit "time"|"size"|nil of the interval
---@field least string?
---@field basis "cpu"|"clock"|"bytes"|"threads"|nil what the interval is of, if it sets the rate
---@field first_jdk integer?
---@field because string? why older JDKs, or without `first_jdk` all, cannot give it

---@class tare.Choice
---@field name string the sampler's
---@field type string
---@field interval number? in seconds or bytes
---@field is_default boolean
---@field basis string?

---@class tare.Engine
---@field name string
---@field title string
---@field needs string? a file that ships with tare
---@field samplers table<string, tare.Sampler> with an entry for every type
---@field define fun(choices: tare.Choice[], setting: tare.ProfilerSetting): tare.ProfilerPart

---@type tare.Engine[]
engine.ALL = {
  require "lib.engines.jfr", require "lib.engines.async", (require "lib.engines.agent"),
}

---@param of tare.Engine
---@return string[] the types in their order, and then its other samplers
function engine.sampler_names(of)
  local names = { table.unpack(profile_type.NAMES) }
  for _, name in ipairs(check.sorted_keys(of.samplers)) do
    names[#names + 1] = not profile_type.by_name[name] and name or nil
  end
  return names
end

---@param typed string
---@return tare.Engine? engine
---@return string? sampler nil for an engine alone
function engine.find(typed)
  local name, sampler = typed:match("^([^:]*):?(.*)$")
  for _, candidate in ipairs(engine.ALL) do
    if check.find(name, { candidate.name }) then
      local found = tonumber(sampler) and profile_type.find(sampler).name
        or check.find(sampler, engine.sampler_names(candidate))
      return (found or sampler == "") and candidate or nil, found
    end
  end
  return nil
end

---A JDK that is missing is reported later, with its remedy.
---@param wanted string?
---@return integer
function engine.major_of(wanted)
  return (native.find_jdk(wanted) or { major = math.maxinteger }).major
end

---@param of tare.Engine
---@param name string
---@param major integer
---@return string?
function engine.why_unavailable(of, name, major)
  local sampler = of.samplers[name]
  return sampler.because and major < (sampler.first_jdk or math.huge) and sampler.because or nil
end

---@param of tare.Engine
---@param name string
---@param interval any
---@return tare.Choice
local function choose(of, name, interval)
  local sampler = of.samplers[name]
  if interval ~= nil and not sampler.interval and not sampler.because then
    check.fail("interval", "%s:%s takes no interval; leave it out", of.name, name)
  end
  return {
    name = name, type = sampler.type or name, is_default = interval == nil, basis = sampler.basis,
    interval = sampler.interval and check.quantity("interval", interval or sampler.interval,
      { unit = sampler.unit, least = sampler.least, most = LONGEST_INTERVALS[sampler.unit] }),
  }
end

---@param of tare.Engine
---@param asked { sampler: string?, interval: any }[]
---@param config tare.SnapshotConfig?
---@return tare.Choice[]
local function choices_of(of, asked, config)
  local choices, types, by_type = {}, {}, {}
  for _, item in ipairs(asked) do
    choices[#choices + 1] = item.sampler and choose(of, item.sampler, item.interval)
    types[#choices] = choices[#choices] and choices[#choices].type
  end
  for i, name in ipairs(config and snapshot.types(config, types) or {}) do
    choices[i] = choices[i] or choose(of, name, nil)
  end
  if not config and not choices[1] then
    check.fail(of.name, "%s needs a type, as in %s:cpu, or a snapshot", of.name, of.name)
  end
  local sampled_bytes
  for _, choice in ipairs(choices) do
    local is_sized = of.samplers[choice.name].unit == "size"
    local differs = is_sized and sampled_bytes and sampled_bytes ~= choice.interval
    if by_type[choice.type] or differs then
      check.fail(choice.name, "%s samples %s in one way at a time; keep one, at one interval",
        of.name, is_sized and "allocations" or choice.type)
    end
    by_type[choice.type], sampled_bytes = true, is_sized and choice.interval or sampled_bytes
  end
  return choices
end

---@param of tare.Engine
---@param asked { sampler: string?, interval: any }[]
---@param setting tare.ProfilerSetting
---@return tare.ProfilerPart
function engine.define(of, asked, setting)
  local choices = choices_of(of, asked, setting.snapshot)
  for _, choice in ipairs(choices) do
    local why_not = engine.why_unavailable(of, choice.name, setting.major())
    if why_not then
      return { unavailable = ("%s:%s is unavailable%s, because %s"):format(of.name, choice.name,
        of.samplers[choice.name].first_jdk and " on JDK " .. setting.major() or "", why_not) }
    end
  end
  local part = of.define(choices, setting)
  local proof = (part.proofs or {})[1]
  if not proof then
    return part
  end
  proof.hint = "use a workload that does what is sampled, or a shorter interval"
  proof.kind, part.profiles = choices[1] and proof.kind or "written", {}
  for i, choice in ipairs(choices) do
    part.profiles[i] =
      { type = choice.type, file = proof.file, interval = choice.interval, basis = choice.basis }
    if choice.type == "threads" then
      part.period = math.max(part.period or 0, choice.interval)
    end
  end
  return part
end

return engine
