-- Finds JDKs, and drives one JVM in a folder of its own. It takes checked values: seconds as
-- numbers, flags as lists. A wait that ends without its answer says why and raises nothing.
local native = require "tare.native"
local program = require "tare.program"
local recording = require "tare.recording"

local vm = {}

local READ_BYTES = 1 << 20
-- Early builds of JDK 8 do not name their threads, and any JVM has started by then.
local LONGEST_START_SECONDS = 10

---@class tare.LaunchSpec in a flag or an argument, {dir} stands for the folder
---@field jdk tare.Jdk
---@field folder string is created, and gets command.txt, output.txt, gc.log and recording.jfr
---@field gc string?
---@field heap tare.Heap?
---@field flags string[]? they follow tare's own, and so prevail
---@field class_path string? absolute, since the JVM runs in its folder
---@field main string?
---@field arguments string[]?
---@field jfr string|tare.JfrEvents|nil "default", "profile", a .jfc file's path, or events
---@field environment string[]? each NAME=VALUE
---@field working_folder string? in place of `folder`

---@class tare.Vm: tare.Program
---@field jdk tare.Jdk
---@field folder string absolute
---@field working_folder string
---@field log_path string
---@field recording_path string?
---@field log_reader tare.LogReader
---@field log_bytes integer that it has been fed
---@field seen tare.Sighting[]
---@field jcmd_count integer
local Vm = setmetatable({}, program.Program)
Vm.__index = Vm
Vm.__close = program.Program.kill

---@param wanted string|integer|nil a version or a path; nil for the default JDK
---@return tare.Jdk? jdk
---@return string? why_not
function vm.find_jdk(wanted)
  local jdk, why_not = native.find_jdk(wanted ~= nil and tostring(wanted) or nil)
  return jdk, why_not
end

---@return tare.Jdk[] jdks the first found of each major version, oldest first
function vm.jdks()
  local jdks, taken = {}, {}
  for _, jdk in ipairs(native.list_jdks()) do
    jdks[#jdks + 1] = not taken[jdk.major] and jdk or nil
    taken[jdk.major] = true
  end
  table.sort(jdks, function(a, b)
    return a.major < b.major
  end)
  return jdks
end

---The first question about each GC starts a JVM.
---@param jdk tare.Jdk
---@param gc string
---@return boolean
function vm.has_gc(jdk, gc)
  return native.has_gc(jdk.java, gc)
end

---@param jdk tare.Jdk
---@return string[]
function vm.gcs(jdk)
  local names = {}
  for _, gc in ipairs(native.gcs()) do
    names[#names + 1] = vm.has_gc(jdk, gc) and gc or nil
  end
  return names
end

---@param list string[]
---@param more string[]?
local function extend(list, more)
  table.move(more or {}, 1, #(more or {}), #list + 1, list)
end

---All that follows `java`, with {dir} still in it.
---@param spec tare.LaunchSpec
---@return string[]
function vm.arguments(spec)
  local java, jfr, flags = spec.jdk.java, spec.jfr, spec.flags or {}
  if spec.gc and not native.selected_gc(flags) and not native.gc_flags(java, spec.gc) then
    program.give_up(("JDK %d has no %s GC"):format(spec.jdk.major, spec.gc))
  end
  local words = native.own_flags(java, spec.gc, spec.heap or {}, flags)
  extend(words, jfr and recording.flags(type(jfr) == "string" and jfr or "{dir}/settings.jfc"))
  extend(words, flags)
  extend(words, spec.class_path and { "-cp", spec.class_path })
  extend(words, { spec.main })
  extend(words, spec.arguments)
  return words
end

---@param spec tare.LaunchSpec
---@return tare.Vm
function vm.launch(spec)
  local folder, why_not = native.make_folder(spec.folder)
  if not folder then
    program.give_up(why_not)
  end
  ---@cast folder -nil
  local log_path, recording_path = folder .. "/gc.log", folder .. "/recording.jfr"
  -- What an earlier JVM left here must not pass for this one's.
  os.remove(log_path)
  os.remove(recording_path)
  local jfr = spec.jfr
  if type(jfr) == "table" then
    program.write_file(folder .. "/settings.jfc", recording.settings_text(jfr))
  end
  local self = program.adopt(folder .. "/output.txt", native.launch_jvm(spec.jdk.java,
    vm.arguments(spec), spec.environment or {}, folder, spec.working_folder or folder))
  ---@cast self tare.Vm
  self.jdk, self.folder, self.jcmd_count = spec.jdk, folder, 0
  self.working_folder = spec.working_folder or folder
  self.log_path, self.recording_path = log_path, jfr and recording_path
  self.log_reader, self.log_bytes, self.seen = native.gclog_reader(), 0, {}
  return setmetatable(self, Vm)
end

---Until then, a signal would kill the JVM or be lost.
---@param seconds number
---@return boolean running
function Vm:wait_for_signal_handlers(seconds)
  self:wait_until(function()
    return self.process:handles_signals()
  end, math.min(seconds, LONGEST_START_SECONDS))
  return self:wait(0) == nil
end

---Asks the JVM to end, as SIGTERM does: its shutdown hooks run, and it writes its recording.
---@param seconds number after which it is killed
---@return tare.Exit? exit nil if it had to be killed
function Vm:stop(seconds)
  if self:wait_for_signal_handlers(seconds) then
    self.process:terminate()
  end
  local exit = self:wait(seconds)
  self:kill()
  return exit
end

---Runs this JDK's own jcmd. It exits with 0 after most commands that the JVM refuses.
---@param words string[]
---@param seconds number
---@return string? output
---@return string? why_not
function Vm:jcmd(words, seconds)
  -- In JDK 8, java is in jre/bin, and the tools are in bin.
  local jcmd = native.find_file(self.jdk.home .. "/bin/jcmd")
    or native.find_file(self.jdk.home .. "/../bin/jcmd")
  if not jcmd then
    return nil, self.jdk.home .. " has no jcmd; use a full JDK"
  elseif not self:wait_for_signal_handlers(seconds) then
    return nil, "the JVM had already ended"
  end
  self.jcmd_count = self.jcmd_count + 1
  local tool <close> = program.start(
    { jcmd, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", tostring(self.pid),
      table.unpack(words) },
    ("%s/jcmd-%d.txt"):format(self.folder, self.jcmd_count), self.folder)
  local exit = tool:wait(seconds)
  local output = tool:output():gsub("^%d+:\n", "")
  if exit and exit.code == 0 then
    return output
  end
  return nil, exit and output or ("no answer came within %g s"):format(seconds)
end

---Each line of the GC log so far that names a cause. Cheap to ask again: it reads only what is new.
---@return tare.Sighting[]
function Vm:sightings()
  repeat
    local more = program.read_file(self.log_path, self.log_bytes, READ_BYTES)
    self.log_bytes = self.log_bytes + #more
    extend(self.seen, select(2, self.log_reader:feed(more)))
  until #more < READ_BYTES
  return self.seen
end

---@param cause string exactly as HotSpot spells it
---@param seconds number
---@return tare.Sighting? first
---@return tare.GaveUp?
function Vm:wait_for_cause(cause, seconds)
  local passed = 0
  return self:wait_until(function()
    local seen = self:sightings()
    for i = passed + 1, #seen do
      if seen[i].cause == cause then
        return seen[i]
      end
    end
    passed = #seen
  end, seconds)
end

---Reads the whole GC log. A collection that is still under way has `complete = false`.
---@return tare.Collection[]
---@return tare.LogFacts
function Vm:collections()
  local reader, all = native.gclog_reader(), {}
  local offset = 0
  repeat
    local bytes = program.read_file(self.log_path, offset, READ_BYTES)
    offset = offset + #bytes
    -- The JVM may be in the middle of its last line.
    extend(all, (reader:feed(#bytes == READ_BYTES and bytes or bytes:match("^.*\n") or "")))
  until #bytes < READ_BYTES
  extend(all, (reader:finish()))
  return all, reader:facts()
end

---Where the events so far are: in the recording, or in a dump that a running JVM is asked for.
---@param seconds number
---@return string? path for recording.read
---@return string? why_not
function Vm:recording(seconds)
  if not self.recording_path then
    return nil, "this JVM was launched without JFR"
  elseif not self:wait(0) then
    local dump = self.folder .. "/dump.jfr"
    os.remove(dump)
    local output, why_not = self:jcmd(
      { "JFR.dump", "name=" .. recording.NAME, ('filename="%s"'):format(dump) }, seconds)
    if output and program.read_file(dump, 0, 1) ~= "" then
      return dump
    elseif not self:wait(output and 0 or 1) then
      return nil, "JFR.dump wrote nothing: " .. (output or why_not)
    end
  end
  local after_a_crash = ("%s/hs_err_pid%d.jfr"):format(self.working_folder, self.pid)
  for _, path in ipairs { self.recording_path, after_a_crash } do
    if program.read_file(path, 0, 1) ~= "" then
      return path
    end
  end
  return nil, "the JVM ended without writing its recording"
end

---@param name string an event's full name
---@param seconds number
---@return tare.Event[]? events as recording.read gives them
---@return string? why_not
function Vm:events(name, seconds)
  local path, why_not = self:recording(seconds)
  return path and (recording.read(path, name)), why_not
end

return vm
