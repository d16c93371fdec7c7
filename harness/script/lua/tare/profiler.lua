-- From a profiler as users name it to its flags and evidence.
local check = require "tare.check"
local definitions = require "lib.profilers"
local native = require "tare.native"

local profiler = {}

---@class tare.Profiler
---@field name string?
---@field flags string[]
---@field evidence "nothing"|"flags"|"file"|"jfr"|"times"
---@field evidence_file string?
---@field required_file string?
---@field period number? seconds between its periodic tasks

---@param typed string
---@param folder string where the scenario is
---@return tare.Profiler
local function by_name(typed, folder)
  local engine, argument = typed:match("^%s*([^:]-)%s*:%s*(.-)%s*$")
  local examples = {}
  for i, definition in ipairs(definitions) do
    examples[i] = definition.example or definition.name
    if definition.takes and argument and check.find(engine, { definition.name:match("^[^:]*") })
      and definition.takes(argument) then
      return definition.define(argument, folder)
    elseif not definition.takes and check.find(typed, { definition.name }) then
      return definition.define("", folder)
    end
  end
  check.fail(typed, 'unknown profiler "%s"; did you mean "%s"? (tare list profilers shows them)',
    typed, native.nearest(examples, typed))
  return {}
end

---@param out tare.Profiler
---@param flags string[]
---@param evidence any
local function add_flags(out, flags, evidence)
  if #flags > 0 then
    out.name = (out.evidence == "nothing" and "" or out.name .. " ") .. table.concat(flags, " ")
    out.evidence = out.evidence == "nothing" and "flags" or out.evidence
    table.move(flags, 1, #flags, #out.flags + 1, out.flags)
  end
  if evidence == nil then
    return
  elseif out.evidence == "nothing" then
    check.fail("evidence", "evidence names a file that an agent must write; give its flags too")
  elseif out.evidence_file then
    out.required_file = check.text("evidence", evidence)
  else
    out.evidence, out.evidence_file = "file", check.text("evidence", evidence)
  end
end

---@param value any a name, or a table with a name, flags and evidence
---@param flags string[] that go on this side whatever the profiler
---@param evidence any
---@param folder string
---@return tare.Profiler
function profiler.resolve(value, flags, evidence, folder)
  local spec = type(value) == "table" and value or { value }
  if #spec > 1 then
    check.fail(spec[2], "a profiler's table takes one name; give each of them its own braces")
  end
  local own = check.fields("profiler key", spec, { "name", "flags", "evidence" })
  local out = by_name(check.text("profiler", spec[1] == nil and "none" or spec[1]), folder)
  add_flags(out, check.flags("flags", own.flags), own.evidence)
  add_flags(out, flags, evidence)
  out.name = own.name ~= nil and check.text("name", own.name) or out.name
  return out
end

---@return table[]
function profiler.list()
  local list = {}
  for i, definition in ipairs(definitions) do
    local path = definition.needs and native.shipped(definition.needs)
    local missing = path and not native.find_file(path)
    list[i] = {
      name = definition.name, summary = definition.summary,
      reason = missing and path .. " is missing; run ci/build" or nil,
    }
  end
  return list
end

return profiler
