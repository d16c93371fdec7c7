-- What t:launch returns. Unlike tare.vm, it checks what it is given, and ends the test when a JVM
-- hangs or dies.
local check = require "tare.check"
local launch = require "tare.test.launch"
local native = require "tare.native"
local outcome = require "tare.test.outcome"
local plan = require "tare.test.plan"
local program = require "tare.program"
local recording = require "tare.recording"

local handle = {}

local CODE_AFTER_SIGTERM = 128 + 15

---@class tare.Handle
---@field pid integer
---@field jdk tare.Jdk
---@field gc string
---@field folder string
---@field jvm tare.Vm
---@field spec tare.Launch
---@field timeout number
---@field exit_accepted boolean
local Handle = {}
local metatable = outcome.guard("vm", Handle --[[@as table]], { "pid", "jdk", "gc", "folder" })

---@param exit tare.Exit
---@return string
local function describe(exit)
  return exit.code and "exited with code " .. exit.code or "was ended by signal " .. exit.signal
end

---Ends the test if the JVM has failed and the test did not expect that.
---@param self tare.Handle
---@return boolean ended
function handle.check_exit(self)
  local exit = self.jvm:wait(0)
  if exit and exit.code ~= 0 and not self.exit_accepted then
    self.exit_accepted = true
    self.jvm:give_up("the JVM " .. describe(exit))
  end
  return exit ~= nil
end

---@param self tare.Handle
---@param what string
---@param seconds number
---@return any never
local function time_out(self, what, seconds)
  self.exit_accepted = true
  return self.jvm:give_up(("timed out: the JVM did not %s within %g s"):format(what, seconds))
end

---@param self tare.Handle
---@param written any
---@param ... string the keys besides `within`
---@return table<string, any> options with `within` in seconds
function handle.options(self, written, ...)
  if written ~= nil and (type(written) ~= "table" or #written > 0) then
    check.fail(nil, 'the last argument must be a table of keys, as in { within = "5s" }')
  end
  local options = check.fields("key", written or {}, { "within", ... })
  options.within = options.within == nil and self.timeout or plan.seconds("within", options.within)
  return options
end

---@param value any
---@param usage string
---@return tare.Handle
function handle.check(value, usage)
  if getmetatable(value) ~= metatable then
    check.fail(nil, "the first argument must be what t:launch returned, as in %s", usage)
  end
  return value
end

---@param spec tare.Launch
---@param timeout number
---@return tare.Handle
function handle.create(spec, timeout)
  local jvm = launch.start(spec)
  return setmetatable({
    jvm = jvm, spec = spec, timeout = timeout, exit_accepted = false,
    pid = jvm.pid, jdk = spec.jdk, gc = spec.gc, folder = jvm.folder,
  }, metatable)
end

---Waits until a workload has built its data and begun, or until any other JVM is up.
---@param self tare.Handle
function handle.await_start(self)
  local jvm = self.jvm
  if not self.spec.workload then
    jvm:wait_for_signal_handlers(self.timeout)
  elseif not (jvm:wait_until(function()
    return launch.is_ready(jvm)
  end, self.timeout) and jvm:send("\n", self.timeout)) then
    handle.check_exit(self)
    time_out(self, "get ready", self.timeout)
  end
end

---Gives the next line of output with that text. It takes `within`, and `pattern = true`.
---@param text any
---@param options table? within, pattern
---@return string line
function Handle:wait_for(text, options)
  options = handle.options(self, options, "pattern")
  text = check.text("the text to wait for", text)
  local line, why_not = self.jvm:wait_for_output(text, options.within, options.pattern)
  if why_not == "timeout" then
    time_out(self, ('print "%s"'):format(text), options.within)
  elseif not line then
    handle.check_exit(self)
    outcome.fail(('the JVM ended without printing "%s"'):format(text), nil, self.jvm)
  end
  return line --[[@as string]]
end

---Closes its input, and waits `within` a time for it to exit, with 0 unless `code` says otherwise.
---@param options table? within, code
---@return tare.Exit
function Handle:wait(options)
  options = handle.options(self, options, "code")
  local code = options.code
  if code ~= nil and code ~= "any" and not math.tointeger(code) then
    check.fail("code", 'code must be a whole number or "any"')
  end
  self.jvm:close_input()
  local exit = self.jvm:wait(options.within) or time_out(self, "exit", options.within)
  self.exit_accepted = self.exit_accepted or code ~= nil
  if code ~= nil and code ~= "any" and exit.code ~= math.tointeger(code) then
    outcome.fail(("expected exit code %s, but the JVM %s"):format(code, describe(exit)), nil,
      self.jvm)
  end
  handle.check_exit(self)
  return exit
end

---Ends it with its recording written. A workload checks its own output first.
function Handle:stop()
  if self.spec.workload then
    self:wait()
  elseif not handle.check_exit(self) then
    local exit = self.jvm:stop(self.timeout) or time_out(self, "stop", self.timeout)
    self.exit_accepted = exit.code == CODE_AFTER_SIGTERM
    handle.check_exit(self)
  end
end

---Ends it at once.
function Handle:kill()
  handle.check_exit(self)
  self.exit_accepted = true
  self.jvm:kill()
end

---Writes a line to its input.
---@param line string
function Handle:send(line)
  if not self.jvm:send((line == "" and line or check.text("the line", line)) .. "\n", self.timeout)
  then
    handle.check_exit(self)
    self.jvm:give_up("the JVM did not take its input")
  end
end

---Gives all its output.
---@return string
function Handle:output()
  return self.jvm:output()
end

---@param self tare.Handle
---@param reason string
---@return any never
local function give_up(self, reason)
  -- A JVM that dies takes a moment longer to go than jcmd does to notice.
  self.jvm:wait(0.2)
  handle.check_exit(self)
  self.exit_accepted = true
  return self.jvm:give_up((reason:gsub("\n%s+at [^\n]*", "")))
end

---@param self tare.Handle
---@return string[]
local function jcmd_commands(self)
  local names = {}
  for name in (self.jvm:jcmd({ "help" }, self.timeout) or ""):gmatch("%f[^\n]([%w._]+)\n") do
    names[#names + 1] = name
  end
  return names
end

---Runs that JDK's `jcmd`, and gives the answer.
---@param command string
---@param ... string|number
---@return string output
function Handle:jcmd(command, ...)
  local words = { check.text("the jcmd command", command) }
  for i = 1, select("#", ...) do
    -- jcmd joins its arguments, and the JVM splits them again.
    local word = check.text("an argument of jcmd", (select(i, ...)))
    local key, value = word:match("^([%w_-]+=)(.*)$")
    words[i + 1] = word:find("%s") and not word:find('"')
      and ('%s"%s"'):format(key or "", value or word) or word
  end
  local output, why_not = self.jvm:jcmd(words, self.timeout)
  local refusal = (output or why_not or ""):match("^java%.lang%.IllegalArgumentException: ([^\n]*)")
  if refusal and refusal:find("^Unknown diagnostic command") then
    local typed, rest = words[1]:match("^%s*(%S+)(.*)$")
    local name = check.name("jcmd command", typed, jcmd_commands(self))
    if name ~= typed then
      return self:jcmd(name .. rest, ...)
    end
  end
  if refusal then
    check.fail(nil, "the JVM refused jcmd %s: %s", table.concat(words, " "), refusal)
  end
  return output or give_up(self, ("jcmd %s failed: %s"):format(words[1], why_not))
end

---The GC log, unless the test would be judged on one that is not there or not understood.
---@param self tare.Handle
---@return tare.Collection[]
---@return tare.LogFacts
function handle.read_log(self)
  handle.check_exit(self)
  local collections, facts = self.jvm:collections()
  -- JDK 8 writes nothing before its first collection.
  if facts.gc_lines == 0 and (self.jdk.major > 8 or not native.find_file(self.jvm.log_path)) then
    program.give_up("the JVM keeps no GC log; drop the flag that turns it off or sends it away",
      self.jvm:describe_failure("no GC log"))
  elseif facts.lines_not_understood > 0 then
    program.give_up(("tare does not understand %s of %s; tare inspect shows the first"):format(
      outcome.counted(facts.lines_not_understood, "line"), self.jvm.log_path))
  end
  return collections, facts
end

---The collections in its log, as `tare inspect` gives them.
---@return tare.Collection[]
function Handle:collections()
  return (handle.read_log(self))
end

---How often a thread waited for ZGC.
---@return integer count of the times that a thread waited for ZGC to free memory
function Handle:stalls()
  return select(2, handle.read_log(self)).stalls
end

---@param typed string
---@param counts table<string, integer>
---@return string?
local function find_event(typed, counts)
  local names = check.sorted_keys(counts)
  return counts[typed] and typed or check.find(typed, names) or check.find("jdk." .. typed, names)
end

---@param self tare.Handle
---@param typed string
---@param counts table<string, integer>
local function unknown_event(self, typed, counts)
  local full = typed:find(".", 1, true) and typed or "jdk." .. typed
  check.fail(typed:gsub("^jdk%.", ""), 'JDK %d has no event "%s"; did you mean "%s"?',
    self.jdk.major, typed, native.nearest(check.sorted_keys(counts), full))
end

---@param self tare.Handle
---@param event string an example for the remedy
---@return string path
local function find_recording(self, event)
  if not self.spec.jfr then
    check.fail(nil, 'this JVM has no recording; add jfr = { "%s" } to its launch', event)
  end
  handle.check_exit(self)
  local path, why_not = self.jvm:recording(self.timeout)
  return path or give_up(self, why_not --[[@as string]])
end

---A program's own event is unknown to its JVM until its class is loaded, so it is no error.
---@param self tare.Handle
---@param typed any
---@return tare.Event[] events
---@return string name
---@return table<string, integer> counts of every event
function handle.read_events(self, typed)
  typed = check.text("the event's name", typed)
  local path, asked = find_recording(self, typed), self.spec.jfr
  local events, counts = recording.read(path, typed)
  -- The JVM passes over a setting for an event that it does not know.
  for _, name in ipairs(check.sorted_keys(type(asked) == "table" and asked or {})) do
    if name:lower():find("^jdk%.") and not counts[name] then
      unknown_event(self, name, counts)
    end
  end
  local name = find_event(typed, counts)
  if not name and (typed:lower():find("^jdk%.") or not typed:find(".", 1, true)) then
    unknown_event(self, typed, counts)
  end
  return name and name ~= typed and recording.read(path, name) or events, name or typed, counts
end

---From its recording, which a running JVM is asked to dump.
---@param name string
---@return tare.Event[]
function Handle:events(name)
  return (handle.read_events(self, name))
end

---How many of each event its recording holds.
---@return table<string, integer> counts of each event that the JVM has, even if 0
function Handle:event_counts()
  return (select(2, recording.read(find_recording(self, "jdk.GarbageCollection"))))
end

return handle
