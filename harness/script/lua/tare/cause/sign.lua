-- Looks for the line that proves a failure, in tare and in a bundle's script.
local native = require "tare.native"
local program = require "tare.program"

local sign = {}

---@class tare.Sign with either `texts`, or `holds` and `awk`
---@field texts string[]? a line with any of these is proof
---@field holds (fun(line: string): boolean)?
---@field awk string? prints the same lines
---@field in_output boolean? the JVM says it in an exception, and not in its log

---@param wanted tare.Sign
---@param line string
---@return boolean
local function is_shown_by(wanted, line)
  for _, text in ipairs(wanted.texts or {}) do
    if line:find(text, 1, true) then
      return true
    end
  end
  return wanted.holds ~= nil and wanted.holds(line)
end

---@param wanted tare.Sign
---@param jvm tare.Vm
---@param seconds number
---@return tare.Proof?
function sign.await(wanted, jvm, seconds)
  local offset, line_number = 0, 0
  return (jvm:wait_until(function()
    local more = program.read_file(wanted.in_output and jvm.output_path or jvm.log_path, offset)
    for line in (more:match("^.*\n") or ""):gmatch("([^\n]*)\n") do
      offset, line_number = offset + #line + 1, line_number + 1
      if is_shown_by(wanted, line) then
        return {
          source = wanted.in_output and "output" or "log", text = line:match("^%s*(.-)%s*$"),
          line_number = not wanted.in_output and line_number or nil,
        }
      end
    end
  end, seconds))
end

---@param wanted tare.Sign
---@return string command that prints the lines with it
function sign.search_command(wanted)
  local words = wanted.awk and { "awk", wanted.awk } or { "grep", "-F" }
  for _, text in ipairs(wanted.texts or {}) do
    table.move({ "-e", text }, 1, 2, #words + 1, words)
  end
  words[#words + 1] = wanted.in_output and "output.txt" or "gc.log"
  return native.quote(words)
end

return sign
