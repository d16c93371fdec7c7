-- Finds the line of a scenario that a problem is about.
local native = require "tare.native"

local source = {}

local OWN_FOLDER = "@" .. native.shipped("lua/")
local OWN_DATA = "@" .. native.shipped("scenarios/lib/")

---@param path string
---@return string[] lines without their comments
local function read_lines(path)
  local file <close> = io.open(path, "rb")
  local text = file and file:read("a") or ""
  local lines = {}
  for line in (text:gsub("\r\n?", "\n") .. "\n"):gmatch("([^\n]*)\n") do
    lines[#lines + 1] = line:gsub("^%-%-.*", ""):gsub("%s%-%-.*", "")
  end
  return lines
end

---@param line string
---@param word string
---@return boolean
local function holds(line, word)
  local pattern = "[^%w_]" .. word:gsub("%p", "%%%0") .. "[^%w_]"
  return (" " .. line .. " "):find(pattern) ~= nil
end

---Lua knows only where a call starts. The word is looked for in the call, then above it.
---@param path string
---@param call_line integer
---@param word string?
---@return integer
function source.line_of(path, call_line, word)
  local lines = word and read_lines(path) or {}
  local depth = 0
  for number = call_line, #lines do
    if holds(lines[number], word --[[@as string]]) then
      return number
    end
    local code = lines[number]:gsub('%b""', ""):gsub("%b''", "")
    depth = depth + select(2, code:gsub("[{(]", "")) - select(2, code:gsub("[})]", ""))
    if depth <= 0 and code:find("[})]") then
      break
    end
  end
  for number = math.min(call_line - 1, #lines), 1, -1 do
    if holds(lines[number], word --[[@as string]]) then
      return number
    end
  end
  return call_line
end

---@param path string
---@return string
function source.folder_of(path)
  return path:match("^(.*)/") or "."
end

---@param frame debuginfo
---@return boolean
function source.is_users(frame)
  return frame.source:find("^@") ~= nil and frame.source:sub(1, #OWN_FOLDER) ~= OWN_FOLDER
    and frame.source:sub(1, #OWN_DATA) ~= OWN_DATA
end

---The innermost call in a scenario's own code.
---@param fallback_path string for a tail call, which leaves no frame
---@param fallback_line integer
---@return string path
---@return integer line
function source.find_caller(fallback_path, fallback_line)
  for level = 2, math.maxinteger do
    local frame = debug.getinfo(level, "Sl")
    if not frame then
      break
    elseif source.is_users(frame) then
      return frame.source:sub(2), frame.currentline
    end
  end
  return fallback_path, fallback_line
end

---Puts the file and line before the problem's message, once.
---@param path string
---@param call_line integer
---@param problem tare.Problem
---@return tare.Problem
function source.locate(path, call_line, problem)
  if not problem.located then
    local line = source.line_of(path, call_line, problem.word)
    problem.message, problem.located = ("%s:%d: %s"):format(path, line, problem.message), true
  end
  return problem
end

return source
