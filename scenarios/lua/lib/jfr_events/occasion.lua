-- An occasion is one JVM that provokes several events. It runs once on each JDK, for the first of
-- them that asks, and the others read the same recording.
local program = require "tare.program"
local recording = require "tare.recording"

local occasion = {}

-- Any other JDK is taken to be like the nearest of these below it.
local KNOWN_JDKS = { 8, 11, 17, 21, 25 }

---@class tare.ProvokedEvent
---@field [1] string its name, without "jdk."
---@field [2] table|fun(run: tare.OccasionRun, t: tare.Test): table what one of them must hold
---@field settings table<string, any>?
---@field absent integer[]? JDKs that do not declare it
---@field silent integer[]? JDKs that declare it, but cannot be brought to write it in this way
---@field because string? why they cannot

---@class tare.Occasion
---@field gc string
---@field heap string?
---@field flags string[]|(fun(major: integer): string[])|nil
---@field environment table<string, string>? then only the event for it is recorded
---@field steps string methods in workloads/tare/events
---@field crashes boolean?
---@field also table<string, table>? more events to record, with their settings
---@field events tare.ProvokedEvent[]
---@field runs table<string, tare.OccasionRun>? by JDK

---@class tare.OccasionRun
---@field vm tare.Handle
---@field major integer
---@field facts table<string, any> what the program reported
---@field declared table<string, integer> the events that its JDK has

---@param majors integer[]?
---@param jdk tare.Jdk
---@return boolean
local function includes(majors, jdk)
  local like
  for _, known in ipairs(KNOWN_JDKS) do
    like = known <= jdk.major and known or like
  end
  for _, major in ipairs(majors or {}) do
    if major == like then
      return true
    end
  end
  return false
end

---@param jdk tare.Jdk
---@param event tare.ProvokedEvent
---@return boolean
---@return string? why_not
function occasion.can_write(jdk, event)
  if includes(event.absent, jdk) then
    return false, ("JDK %d has no jdk.%s"):format(jdk.major, event[1])
  elseif includes(event.silent, jdk) then
    return false, ("JDK %d declares jdk.%s, but %s"):format(jdk.major, event[1],
      event.because or "was never seen to write it")
  end
  return true
end

---@param planned tare.Occasion
---@return string jfc
local function settings_of(planned)
  local events = {}
  for name, settings in pairs(planned.also or {}) do
    events["jdk." .. name] = settings
  end
  for _, event in ipairs(planned.events) do
    events["jdk." .. event[1]] = event.settings or {}
  end
  return recording.settings_text(events)
end

---@param t tare.Test
---@param planned tare.Occasion
---@return tare.OccasionRun
local function provoke(t, planned)
  -- A file may name events that this JDK lacks, but only a list can ask for the environment.
  local settings, flags = t:path "events.jfc", planned.flags
  if type(flags) == "function" then flags = flags(t.jdk.major) end
  program.write_file(settings, settings_of(planned))
  local vm = t:launch {
    class = "tare.events.Provoke", arguments = planned.steps,
    jfr = planned.environment and { "jdk.InitialEnvironmentVariable" } or settings,
    heap = planned.heap, environment = planned.environment, flags = flags,
  }
  vm:wait { code = planned.crashes and "any" or nil }
  local facts = {}
  for name, value in vm:output():gmatch("fact ([%w_]+)=([^\n]*)") do
    facts[name] = value:find("^%-?%d+$") and tonumber(value) or value
  end
  return { vm = vm, major = t.jdk.major, facts = facts, declared = vm:event_counts() }
end

---@param t tare.Test
---@param planned tare.Occasion
---@return tare.OccasionRun
function occasion.run(t, planned)
  planned.runs = planned.runs or {}
  planned.runs[t.jdk.java] = planned.runs[t.jdk.java] or provoke(t, planned)
  return planned.runs[t.jdk.java]
end

return occasion
