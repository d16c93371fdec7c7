-- A running program whose output goes to a file. No wait is endless, and Ctrl-C ends any of them.
local native = require "tare.native"

local program = {}

local POLL_SECONDS = 0.01
local FLOOD_CHECK_SECONDS = 0.2
local READ_BYTES = 1 << 20
local LAST_OUTPUT_LINES = 20

---@class tare.Failure
---@field reason string
---@field command string
---@field last_output string
---@field output string the path of all of it

---@alias tare.GaveUp "timeout"|"exited"

---@class tare.Program
---@field argv string[]
---@field pid integer
---@field output_path string
---@field process tare.Process
---@field read_bytes integer of the output, by wait_for_output
---@field unread string what it has read and not yet passed
local Program = {}
Program.__index = Program
program.Program = Program

---@type table<tare.Process, true>
local started = setmetatable({}, { __mode = "k" })

---Raises an error that is neither the user's fault nor a failed check.
---@param message string?
---@param failure tare.Failure?
---@return any never
function program.give_up(message, failure)
  error({ message = message, code = 3, failure = failure }, 0)
end

---@param path string
---@param offset integer?
---@param most_bytes integer?
---@return string text empty if there is no such file yet
function program.read_file(path, offset, most_bytes)
  local file <close> = io.open(path, "rb")
  return file and file:seek("set", offset or 0) and file:read(most_bytes or "a") or ""
end

---@param path string
---@param text string
function program.write_file(path, text)
  local file, why_not = io.open(path, "wb")
  local written = file and file:write(text)
  if not (file and file:close() and written) then
    program.give_up("cannot write " .. (why_not or path))
  end
end

---@param output_path string
---@param process tare.Process?
---@param why_not string? there is no process
---@return tare.Program
function program.adopt(output_path, process, why_not)
  if not process then
    program.give_up(why_not)
  end
  ---@cast process -nil
  started[process] = true
  return setmetatable({
    argv = process:argv(), pid = process:pid(), output_path = output_path, process = process,
    read_bytes = 0, unread = "",
  }, Program)
end

---@param argv string[]
---@param output_path string
---@param folder string where it runs
---@return tare.Program
function program.start(argv, output_path, folder)
  return program.adopt(output_path, native.spawn(argv, output_path, folder))
end

function program.kill_all()
  for process in pairs(started) do
    process:kill()
    started[process] = nil
  end
end

---@param seconds number 0 only looks
---@return tare.Exit? exit nil if it is still running
function Program:wait(seconds)
  local deadline = native.now() + seconds
  repeat
    local exit = self.process:wait(math.min(deadline - native.now(), FLOOD_CHECK_SECONDS))
    if exit then
      return exit
    end
    local is_modest, why_not = native.check_output(self.output_path)
    if not is_modest then
      self:give_up(why_not --[[@as string]])
    end
  until native.now() >= deadline
  return nil
end

---Asks again and again, and once more after the program has ended.
---@generic T
---@param question fun(ended: boolean): T?
---@param seconds number
---@return T? answer
---@return tare.GaveUp?
function Program:wait_until(question, seconds)
  local deadline = native.now() + seconds
  local ended = self:wait(0) ~= nil
  while true do
    local answer = question(ended)
    if answer then
      return answer
    elseif ended or native.now() >= deadline then
      return nil, ended and "exited" or "timeout"
    end
    ended = self:wait(POLL_SECONDS) ~= nil
  end
end

---@param text string
---@param is_pattern boolean?
---@param ended boolean
---@return string? line
---@private
function Program:take_line(text, is_pattern, ended)
  local unread, start = self.unread, 1
  while start <= #unread do
    local stop = unread:find("\n", start, true)
    -- A prompt has no line end, but a pattern could match half a number.
    local line = (stop or ended or not is_pattern) and unread:sub(start, (stop or 0) - 1)
    line = line and line:gsub("\r$", "")
    if line and line:find(text, 1, not is_pattern) then
      self.unread = stop and unread:sub(stop + 1) or ""
      return line
    elseif not stop then
      break
    end
    start = stop + 1
  end
  self.unread = unread:sub(math.max(start, #unread - READ_BYTES))
  return nil
end

---The next line that holds the text. Each call goes on after the line that the last one gave.
---@param text string
---@param seconds number
---@param is_pattern boolean?
---@return string? line
---@return tare.GaveUp?
function Program:wait_for_output(text, seconds, is_pattern)
  local deadline = native.now() + seconds
  return self:wait_until(function(ended)
    while true do
      local more = program.read_file(self.output_path, self.read_bytes, READ_BYTES)
      self.read_bytes, self.unread = self.read_bytes + #more, self.unread .. more
      local line = self:take_line(text, is_pattern, ended and #more < READ_BYTES)
      if line or #more < READ_BYTES or not ended and native.now() >= deadline then
        return line
      end
    end
  end, seconds)
end

---@return string output standard output and error so far
function Program:output()
  return program.read_file(self.output_path)
end

---@param text string
---@param seconds number
---@return boolean taken
function Program:send(text, seconds)
  local sent = 0
  return self:wait_until(function()
    local more = self.process:send(text:sub(sent + 1, sent + READ_BYTES))
    sent = sent + (more or 0)
    return not more and "closed" or sent == #text and "taken" or nil
  end, seconds) == "taken"
end

function Program:close_input()
  self.process:close_input()
end

---Ends it at once. A JVM then writes no recording.
function Program:kill()
  self.process:kill()
end
Program.__close = Program.kill

---@param reason string
---@return tare.Failure
function Program:describe_failure(reason)
  return {
    reason = reason, command = native.quote(self.argv), output = self.output_path,
    last_output = native.tail(self.output_path, LAST_OUTPUT_LINES) or "",
  }
end

---Ends it, and raises an error with its command line and last output.
---@param reason string
---@return any never
function Program:give_up(reason)
  self:kill()
  local failure = self:describe_failure(reason)
  return program.give_up(("%s\n%s\n%s"):format(reason, failure.command, failure.last_output),
    failure)
end

return program
