-- From a profiler as users write it to its flags and evidence.
local check = require "tare.check"
local definitions = require "lib.profilers"
local engine = require "tare.engine"
local evidence = require "tare.evidence"
local listing = require "tare.profiler_listing"
local matrix = require "tare.matrix"
local paths = require "tare.paths"
local profile_type = require "tare.profile_type"
local snapshot = require "tare.snapshot"

local profiler = {}

local KEYS = { "name", "flags", "environment", "evidence", "interval", "attach", "snapshot",
  "library", "options", "period", "type", "start", "stop" }
local LISTS = { "flags", "environment", "attach", "proofs", "profiles" }

---@class tare.ProfilerSwitch
---@field flags string[] for a JVM that starts with the profiler off
---@field start string[]
---@field stop string[]
---@field loads_late boolean?
---@field is_partial boolean? some profiler of a combination would stay on

---@class tare.ProfilerPart in its texts, {dir} and {plain_dir} stand for the launch's folder
---@field name string?
---@field flags string[]?
---@field environment string[]? each NAME=VALUE
---@field attach string[]? commands, as harness/model/profiler.h describes them
---@field switch tare.ProfilerSwitch?
---@field follows_wall_clock boolean?
---@field files table<string, string>? for the launch's folder
---@field proofs tare.EvidenceRule[]?
---@field profiles table[]?
---@field period number? seconds between its periodic tasks
---@field unavailable string?

---@class tare.Profiler: tare.ProfilerPart
---@field adds_something boolean?
---@field is_unknown boolean?
---@field interval string?
---@field is_swept boolean?
---@field snapshot table?

---@class tare.ProfilerPlace
---@field folder string where the scenario is
---@field jdk string? as it was asked for
---@field has_own_command boolean?

---@class tare.ProfilerSetting
---@field major fun(): integer of the JDK, which is looked for only when this is called
---@field find fun(path: string, what: string): string a user's file
---@field attach boolean
---@field has_own_command boolean?
---@field snapshot tare.SnapshotConfig?
---@field library any
---@field options any

---@type table<table, true>
local swept = setmetatable({}, { __mode = "k" })

---@param value any
---@return table<string|integer, any> fields with the text that names it first
local function fields_of(value)
  local spec = type(value) == "table" and value or { value }
  if #spec > 1 then
    check.fail(spec[2], "a profiler's table takes one name; give each of them its own braces, or "
      .. 'combine them as in "jfr+async:cpu"')
  end
  local fields = check.fields("profiler key", spec, KEYS) --[[@as table]]
  fields[1] = check.text("profiler", spec[1] == nil and "none" or spec[1])
  return fields
end

---@param text string
---@return boolean
local function takes_interval(text)
  return not text:find("[+@]") and select(2, engine.find(text)) ~= nil
end

---One profiler for each of its intervals.
---@param values any[]
---@param shared { interval: any, attach: any, period: any } for those with none of their own
---@return table[]
function profiler.expand(values, shared)
  local list, is_used, intervals = {}, false, shared.interval
  for _, value in ipairs(values) do
    local fields = fields_of(value)
    if fields.interval == nil and takes_interval(fields[1]) then
      fields.interval, is_used = intervals, true
    end
    if fields.attach == nil and not check.find(fields[1], { "none" }) then
      fields.attach = shared.attach
    end
    fields.period = fields.period or shared.period
    local each = fields.interval == nil and { false } or matrix.values("interval", fields.interval)
    for _, interval in ipairs(each) do
      local copy = fields_of(fields)
      copy.interval = interval or nil
      list[#list + 1], swept[copy] = copy, #each > 1 or nil
    end
  end
  if intervals ~= nil and not is_used then
    check.fail("interval", "interval goes with a profiler of one type, such as async:cpu")
  end
  return list
end

---@param typed string
---@return tare.ProfilerDefinition? definition
---@return string? argument
local function find_definition(typed)
  local start, argument = typed:match("^([^:]-)%s*:%s*(.-)$")
  for _, definition in ipairs(definitions) do
    if definition.takes and argument and check.find(start, { definition.name:match("^[^:]*") })
      and definition.takes(argument) then
      return definition, argument
    elseif not definition.takes and check.find(typed, { definition.name }) then
      return definition, ""
    end
  end
  return nil
end

---@param list any[]
---@param more any[]?
local function extend(list, more)
  table.move(more or {}, 1, #(more or {}), #list + 1, list)
end

---What cannot be switched stays on in both JVMs, and so must be there from their start.
---@param switch tare.ProfilerSwitch
---@param part tare.ProfilerPart
local function merge_switch(switch, part)
  local own = part.switch or { flags = part.flags, start = {}, stop = {} }
  for _, key in ipairs { "flags", "start", "stop" } do
    extend(switch[key], own[key])
  end
  local stays = (part.environment or {})[1] or not part.switch and (part.flags or {})[1]
  switch.loads_late = switch.loads_late and own.loads_late ~= false and not stays
  switch.is_partial = switch.is_partial
    or not part.switch and ((part.proofs or {})[1] or (part.attach or {})[1]) ~= nil
end

---@param out tare.Profiler
---@param part tare.ProfilerPart
local function merge(out, part)
  for _, proof in ipairs(part.proofs or {}) do
    for _, earlier in ipairs(out.proofs) do
      if proof.kind == earlier.kind and proof.file == earlier.file and not proof.counter then
        check.fail(nil, "two of these profilers would write %s; keep one", proof.file)
      end
    end
  end
  for _, key in ipairs(LISTS) do
    extend(out[key], part[key])
  end
  merge_switch(out.switch, part)
  out.follows_wall_clock = out.follows_wall_clock or part.follows_wall_clock
  for name, text in pairs(part.files or {}) do
    out.files[name] = text
  end
  out.period = math.max(out.period or 0, part.period or 0)
  out.unavailable = out.unavailable or part.unavailable
end

---@param out tare.Profiler
---@param fields table
---@param setting tare.ProfilerSetting
local function add_named(out, fields, setting)
  local names, asked_of = {}, {}
  -- The path of a .jfc file may hold a plus sign.
  local text = fields[1]:gsub(":[^:]*%.[jJ][fF][cC]%f[+\0]", function(path)
    return (path:gsub("%+", "\0"))
  end)
  for item in text:gmatch("[^+]+") do
    local typed = item:gsub("\0", "+"):match("^%s*(.-)%s*$")
    local definition, argument = find_definition(typed)
    local plain, interval = typed:match("^([^@]*)@?(.*)$")
    local of, sampler = engine.find(plain)
    if definition then
      local part = definition.define(argument --[[@as string]], setting)
      names[#names + 1] = part.name or definition.name
      part.unavailable = part.unavailable or paths.why_missing(definition.needs)
      merge(out, part)
    elseif of then
      names[#names + 1] = of.name .. (sampler and ":" .. sampler or "") .. typed:sub(#plain + 1)
      asked_of[of] = asked_of[of] or {}
      table.insert(asked_of[of],
        { sampler = sampler, interval = interval ~= "" and interval or fields.interval })
    else
      listing.fail_on_unknown(typed)
    end
  end
  for _, of in ipairs(engine.ALL) do
    merge(out, asked_of[of] and engine.define(of, asked_of[of], setting) or {})
    if asked_of[of] and not fields.library then
      out.unavailable = out.unavailable or paths.why_missing(of.needs)
    end
  end
  out.name = names[1] and table.concat(names, "+") or listing.fail_on_unknown(fields[1])
  out.adds_something = out.name ~= "none"
  if (fields.library or fields.options) and not out.name:find("async") then
    check.fail("library", "library and options go with async; give another agent's as flags")
  end
end

---@param out tare.Profiler
---@param part tare.ProfilerPart
---@param written any how to count its evidence
local function add_own(out, part, written)
  local words = { table.unpack(part.environment or {}) }
  extend(words, part.flags)
  for _, command in ipairs(part.attach or {}) do
    words[#words + 1] = command:gsub("^jcmd {pid} ", "")
  end
  local is_agent = (part.attach or {})[1] or written ~= nil
  for _, word in ipairs(words) do
    is_agent = is_agent or word:find("^%-%l*agent") or word:find("StartFlightRecording")
      or word:find("^LD_PRELOAD=")
  end
  if is_agent then
    part.follows_wall_clock, out.is_unknown = true, out.is_unknown or not part.period
  end
  if words[1] then
    out.name = (out.adds_something and out.name .. " " or "") .. table.concat(words, " ")
    out.adds_something = true
  end
  local proof = written ~= nil and evidence.check(written) or nil
  if proof and not out.adds_something then
    check.fail("evidence", "evidence names a file that an agent must write; give its flags too")
  elseif proof and proof.kind == "file" and out.proofs[1] then
    proof.kind = "written"
  end
  part.proofs = { proof }
  merge(out, part)
end

---@param fields table
---@param place tare.ProfilerPlace
---@return tare.ProfilerSetting
local function setting_of(fields, place)
  if fields.attach and place.has_own_command then
    check.fail("attach", "attach needs a workload, as a command is timed from its start")
  elseif fields.interval ~= nil and not takes_interval(fields[1]) then
    check.fail("interval", "interval goes with a profiler of one type; in a combination, write "
      .. "each one's as in async:cpu@1ms")
  end
  return {
    major = function()
      return engine.major_of(place.jdk)
    end,
    find = function(path, what)
      return paths.look_for(path, place.folder)
        or check.fail(path, "cannot read %s %s; check the path", what, path)
    end,
    has_own_command = place.has_own_command,
    attach = fields.attach == true, library = fields.library, options = fields.options,
    snapshot = fields.snapshot ~= nil and snapshot.check(fields.snapshot) or nil,
  }
end

---@param out tare.Profiler
---@param fields table
---@param config tare.SnapshotConfig?
local function add_folding(out, fields, config)
  local last_proof = out.proofs[#out.proofs]
  if (fields.type ~= nil or config) and not last_proof and not out.unavailable then
    check.fail("evidence", "type and snapshot need a recording; name the file as evidence")
  elseif fields.type ~= nil and last_proof then
    table.insert(out.profiles,
      { type = profile_type.find(fields.type).name, file = last_proof.file })
  end
  local named = {}
  for i, profile in ipairs(out.profiles) do
    named[i] = profile.type
  end
  local types = config and snapshot.types(config, named) or {}
  out.snapshot = config and types[1] and { rules = snapshot.rules(config, types) }
end

---@param fields table
---@param setting tare.ProfilerSetting
---@return tare.ProfilerPart
local function own_part(fields, setting)
  ---@type tare.ProfilerPart
  local part = {
    flags = check.flags("flags", fields.flags), environment = check.environment(fields.environment),
    attach = { fields.attach and not setting.attach
      and "jcmd {pid} " .. table.concat(check.words("attach", fields.attach), " ") or nil },
    period = fields.period ~= nil and check.quantity("period", fields.period, { unit = "time" })
      or nil,
  }
  if (fields.start == nil) ~= (fields.stop == nil) or fields.start ~= nil and fields.attach then
    check.fail("start", "start and stop go together, and in place of attach; give just those two")
  elseif fields.start ~= nil then
    if setting.has_own_command then
      check.fail("start", "start needs a workload, as a command is timed from its start")
    end
    part.attach = { check.text("start", fields.start) }
    part.switch = {
      flags = part.flags, start = part.attach, stop = { check.text("stop", fields.stop) },
      loads_late = not part.flags[1],
    }
  end
  return part
end

---@param value any a name, or a table with the keys that docs/profilers.md lists
---@param flags string[] that go on this side whatever the profiler
---@param shared_evidence any
---@param place tare.ProfilerPlace
---@return tare.Profiler
function profiler.resolve(value, flags, shared_evidence, place)
  local fields = fields_of(value)
  local setting = setting_of(fields, place)
  ---@type tare.Profiler
  local out = {
    flags = {}, environment = {}, attach = {}, proofs = {}, profiles = {}, files = {},
    switch = { flags = {}, start = {}, stop = {}, loads_late = true },
  }
  add_named(out, fields, setting)
  local own = own_part(fields, setting)
  add_own(out, own, fields.evidence)
  add_own(out, { flags = flags, period = own.period }, shared_evidence)
  out.switch.stop = out.switch.is_partial and {} or out.switch.stop
  if setting.attach and not out.attach[1] and not out.unavailable then
    check.fail("attach", "%s cannot be attached by tare; give attach the arguments of jcmd",
      out.name)
  end
  add_folding(out, fields, setting.snapshot)
  out.name = fields.name ~= nil and check.text("name", fields.name) or out.name
  out.interval = fields.interval ~= nil and check.text("interval", fields.interval) or nil
  out.is_swept = swept[value]
  return out
end

return profiler
