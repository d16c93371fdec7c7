-- Turns the table given to t:launch into a running JVM.
local check = require "tare.check"
local native = require "tare.native"
local outcome = require "tare.test.outcome"
local own_command = require "tare.own.command"
local paths = require "tare.paths"
local plan = require "tare.test.plan"
local program = require "tare.program"
local source = require "tare.source"
local vm = require "tare.vm"
local workload = require "tare.workload"

local launch = {}

local KEYS = { "workload", "class", "class_path", "arguments", "command", "jvm", "jdk", "gc",
  "heap", "flags", "jfr", "environment" }
launch.KEYS = KEYS
local JFR_SETTINGS = { "threshold", "period", "stackTrace", "throttle", "cutoff", "level",
  "filter", "enabled" }
local CHUNK_PERIODS = { "everyChunk", "beginChunk", "endChunk" }
-- Of the file in which tare.Main says that it is ready; see workloads/tare/Progress.java.
local PROGRESS_SLOT_BYTES = 128

---@class tare.Launch: tare.LaunchSpec
---@field workload tare.Workload?

---@param value any
---@param test tare.PlannedTest
---@return string
local function class_path_of(value, test)
  return table.concat(paths.class_path(value or { native.shipped("workloads.jar"), "." },
    source.folder_of(test.path)), ":")
end

---@param event string
---@param written any
---@return table<string, any>
local function event_settings(event, written)
  if type(written) ~= "table" or #written > 0 then
    check.fail(event, 'the settings of %s must be a table, as in { period = "200ms" }', event)
  end
  local settings = check.fields("JFR setting", written, JFR_SETTINGS)
  for _, key in ipairs { "threshold", "period" } do
    local value = settings[key]
    settings[key] = value ~= nil and (key == "period" and check.find(value, CHUNK_PERIODS)
      or ("%.0f ns"):format(1e9 * plan.seconds(key, value))) or nil
  end
  return settings
end

---@param value any
---@param test tare.PlannedTest
---@return string|tare.JfrEvents|nil
local function jfr_of(value, test)
  if type(value) == "table" then
    local events = {}
    for key, item in pairs(value) do
      local name = check.text("jfr", type(key) == "string" and key or item)
      events[name:find(".", 1, true) and name or "jdk." .. name] =
        event_settings(name, type(key) == "string" and item or {})
    end
    return next(events) and events or check.fail("jfr", "jfr lists no event; name one, or say true")
  elseif type(value) == "boolean" or value == nil then
    return value and "default" or nil
  end
  local text = check.text("jfr", value)
  return text:lower():find("%.jfc$") and paths.find("jfr", text, source.folder_of(test.path))
    or check.find(text, { "default", "profile" })
    or check.fail("jfr", 'jfr is "%s", but must be true, "default", "profile", a .jfc file or a '
      .. 'list of events, as in { "jdk.GarbageCollection" }', text)
end

---@param fields table<string, any>
---@param test tare.PlannedTest
---@return table the part of a tare.Launch that says what to run
local function program_of(fields, test)
  local given = {}
  for _, key in ipairs { "workload", "class", "command" } do
    given[#given + 1] = fields[key] ~= nil and key or nil
  end
  if #given ~= 1 then
    check.fail(given[2], 'launch takes one of workload, class and command, as in { workload = '
      .. '"live-set" }')
  end
  for _, key in ipairs { "class_path", "arguments" } do
    if fields[key] ~= nil and not fields.class then
      check.fail(key, "%s goes with class, and not with %s", key, given[1])
    end
  end
  if fields.class ~= nil then
    return { main = check.text("class", fields.class),
      class_path = class_path_of(fields.class_path, test),
      arguments = check.words("arguments", fields.arguments or {}) }
  elseif fields.command ~= nil then
    local command = own_command.define(fields.command, {}).command --[[@as string[] ]]
    if command[1] ~= "java" then
      check.fail("command", 'start the command with plain "java", and give its JDK as jvm.jdk')
    end
    return { arguments = { table.unpack(command, 2) }, working_folder = "." }
  end
  local chosen, another = table.unpack(workload.expand(fields.workload, {}), 1, 2)
  if another then
    check.fail("workload", "a launch is one JVM, so it takes no lists; loop over them instead")
  end
  return { workload = chosen, main = "tare.Main", class_path = chosen.class_path,
    arguments = { chosen.class, "{dir}/progress", table.unpack(chosen.arguments) } }
end

---@param spec tare.Launch
---@param own tare.JvmSettings the launch's
---@param shared tare.JvmSettings the test's
local function add_flags(spec, own, shared)
  local flags = table.move(own.flags, 1, #own.flags, #shared.flags + 1,
    { table.unpack(shared.flags) })
  local given = own.heap or shared.heap
  spec.heap = { is_given = given ~= nil,
    bytes = given or spec.workload and native.parse("size", spec.workload.heap) }
  spec.flags = flags

  local asked = own.gc or shared.gc
  local selected = native.selected_gc(flags)
    or spec.working_folder and native.selected_gc(spec.arguments)
  if selected and asked and selected ~= asked then
    check.fail("gc", "the GC is given as %s, but a JVM flag selects %s; keep one", asked, selected)
  end
  -- On one CPU a JVM would pick Serial, so the GC is always stated.
  spec.gc = selected or asked or spec.jdk.default_gc
end

---@param written any
---@param test tare.PlannedTest
---@param jdk tare.Jdk the test's
---@param folder string
---@return tare.Launch
function launch.check(written, test, jdk, folder)
  if type(written) ~= "table" or #written > 0 then
    check.fail(nil, 'launch takes a table of keys, as in t:launch { workload = "live-set" }')
  end
  local fields = check.fields("key", written, KEYS)
  local jvm = plan.jvm_fields(fields)
  for _, key in ipairs { "jdk", "gc", "heap" } do
    if type(jvm[key]) == "table" and #jvm[key] > 0 then
      check.fail(key, "a launch is one JVM, so it takes one %s; give the list to the test, as in "
        .. "tare.test(name, { %s = { ... } }, function(t) ... end)", key, key)
    end
  end
  local own, spec = plan.jvm_settings(jvm), program_of(fields, test)
  spec.jdk, spec.folder = own.jdk or jdk, folder
  local why_not = spec.workload and workload.why_unavailable(spec.workload, spec.jdk.java)
  if why_not then
    outcome.skip(why_not)
  end
  spec.jfr, spec.environment = jfr_of(fields.jfr, test), check.environment(fields.environment)
  add_flags(spec, own, test.jvm)
  if spec.gc ~= spec.jdk.default_gc and not vm.has_gc(spec.jdk, spec.gc) then
    outcome.skip(("JDK %s has no %s GC"):format(spec.jdk.version, spec.gc))
  end
  return spec
end

---@param spec tare.Launch
---@return tare.Vm
function launch.start(spec)
  if spec.workload then
    native.make_folder(spec.folder)
    program.write_file(spec.folder .. "/progress",
      ("\0"):rep(PROGRESS_SLOT_BYTES * math.tointeger(spec.workload.threads + 1)))
  end
  return vm.launch(spec)
end

---@param jvm tare.Vm that runs a workload
---@return boolean
function launch.is_ready(jvm)
  return program.read_file(jvm.folder .. "/progress", 0, 8):find("[^\0]") ~= nil
end

return launch
