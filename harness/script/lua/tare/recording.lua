-- Asks for a JFR recording, and reads one.
local native = require "tare.native"
local program = require "tare.program"

local recording = {}

recording.NAME = "tare"

---Events in the list part are recorded however short; one given as a key has its own settings.
---@alias tare.JfrEvents table<integer|string, string|table<string, any>>

local NO_ENVIRONMENT = native.shipped "scenarios/lib/engines/no-environment.jfc"
local XML_ESCAPES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---@param value any
---@return string
local function xml(value)
  return (tostring(value):gsub('[&<>"]', XML_ESCAPES))
end

---@param events tare.JfrEvents
---@return string jfc
function recording.settings_text(events)
  local lines = {}
  for key, value in pairs(events) do
    local settings = { enabled = true, threshold = "0 ns", stackTrace = true }
    for name, setting in pairs(type(value) == "table" and value or {}) do
      settings[name] = setting
    end
    local parts = {}
    for name, setting in pairs(settings) do
      parts[#parts + 1] = ('<setting name="%s">%s</setting>'):format(xml(name), xml(setting))
    end
    table.sort(parts)
    lines[#lines + 1] = ('  <event name="%s">%s</event>\n'):format(
      xml(type(key) == "string" and key or value), table.concat(parts))
  end
  table.sort(lines)
  return '<?xml version="1.0" encoding="UTF-8"?>\n<configuration version="2.0">\n'
    .. table.concat(lines) .. "</configuration>\n"
end

---Of two settings, the later prevails. Those that tare writes to {dir} list their events.
---@param settings string "default", "profile" or a path
---@return string[] options for -XX:StartFlightRecording or JFR.start
function recording.options(settings)
  local options = { ('settings="%s"'):format(settings), 'filename="{dir}/recording.jfr"' }
  if not settings:find("^{dir}") then
    table.insert(options, 2, ('settings="%s"'):format(NO_ENVIRONMENT))
  end
  return options
end

---@param settings string as for recording.options
---@return string[]
function recording.flags(settings)
  return {
    -- Otherwise a JVM that is killed leaves its chunks in the temporary folder.
    '-XX:FlightRecorderOptions=repository="{dir}"',
    ('-XX:StartFlightRecording=name=%s,%s'):format(
      recording.NAME, table.concat(recording.options(settings), ",")),
  }
end

---Times are in seconds, since 1970 for a timestamp.
---@param path string
---@param name string? an event's full name; without one, only the counts are read
---@return tare.Event[] events by start time
---@return table<string, integer> counts of each event that the JVM declared, even if 0
---@return string[] notes on what the file lacks
function recording.read(path, name)
  local events, counts, notes = native.read_jfr(path, name)
  if not events then
    program.give_up(counts)
  end
  ---@cast events -nil
  local place = {}
  for i, event in ipairs(events) do
    place[event] = i
  end
  table.sort(events, function(a, b)
    if a.startTime == b.startTime then
      return place[a] < place[b]
    end
    return (a.startTime or 0) < (b.startTime or 0)
  end)
  return events, counts, notes
end

return recording
