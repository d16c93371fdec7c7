-- How a profiler's evidence is counted, as its definition or a scenario says.
local check = require "tare.check"

local evidence = {}

local OUTPUT = "{dir}/output.txt"

---@class tare.EvidenceRule harness/model/profiler.h explains its kinds
---@field kind "written"|"file"|"jfr"|"times"|"journal"|"counted"
---@field file string
---@field events string[]?
---@field untimed boolean?
---@field hint string?
---@field counter integer?

---@alias tare.Counter fun(path: string, window: { from: number, to: number }): integer

---@type tare.Counter[]
local counters = {}

---@param text string
---@return tare.Counter
local function lines_with(text)
  return function(path)
    local count = 0
    for line in io.lines(path) do
      count = count + (line:find(text, 1, true) and 1 or 0)
    end
    return count
  end
end

---@param written any a file, or a table that says how to count what is in it
---@return tare.EvidenceRule
function evidence.check(written)
  if type(written) ~= "table" then
    return { kind = "file", file = check.text("evidence", written) }
  end
  local fields = check.fields("evidence key", written, { "file", "events", "lines", "count" })
  local ways = #check.sorted_keys(fields) - (fields.file == nil and 0 or 1)
  if #written > 0 or ways > 1 or fields.file == nil and (ways == 0 or fields.events)
    or fields.count ~= nil and type(fields.count) ~= "function" then
    check.fail("evidence", "evidence takes a file, with one of events (JFR's names), lines (a text "
      .. "that they hold) and count (a function)")
  end
  local file = fields.file ~= nil and check.text("file", fields.file) or OUTPUT
  if ways == 0 or fields.events ~= nil then
    return { kind = ways == 0 and "file" or "jfr", file = file,
      events = check.words("events", fields.events or {}) }
  end
  counters[#counters + 1] = fields.count or lines_with(check.text("lines", fields.lines))
  return {
    kind = "counted", file = file, counter = #counters, untimed = not fields.count,
    hint = fields.count and "the count was 0" or ('no line has "%s"'):format(fields.lines),
  }
end

---@param path string
---@param launch { counter: integer, from: number, to: number }
---@return integer
function evidence.count(path, launch)
  local count = counters[launch.counter](path, { from = launch.from, to = launch.to })
  if not (math.type(count) and math.tointeger(count) and count >= 0) then
    check.fail(nil, "its count function gave %s, and must give a whole number", tostring(count))
  end
  return count
end

return evidence
