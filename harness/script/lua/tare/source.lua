-- Finds the line of a scenario that a problem is about.
local source = {}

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

return source
