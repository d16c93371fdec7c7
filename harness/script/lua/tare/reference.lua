-- Makes the reference of the Lua API from the annotations that editors read.
local native = require "tare.native"
local program = require "tare.program"

local reference = {}

local INTRODUCTION = [[
# Lua reference

`tare manual lua` prints this page. [Scenarios](scenarios.md) and [tests](tests.md) show it in use.
A default stands in brackets.
]]

---@param name string
---@return string
local function read(name)
  return program.read_file(native.shipped("lua/" .. name))
end

---@param file string
---@param owner string the table that holds the functions
---@param shown string what a scenario calls it
---@return string
local function calls(file, owner, shown)
  local rows, summary = { "| Call | Does |", "|---|---|" }, {}
  for line in read(file):gmatch("([^\n]*)\n") do
    local name, parameters = line:match("^function " .. owner .. "[.:]([%w_]+)%((.*)%)$")
    if name then
      rows[#rows + 1] = ("| `%s%s(%s)` | %s |"):format(shown, name, parameters:gsub("^_, ", ""),
        table.concat(summary, " "))
    end
    summary = line:find("^%-%-%-") and summary or {}
    summary[#summary + 1] = line:match("^%-%-%-([^@].*)")
  end
  return table.concat(rows, "\n")
end

---@param class string
---@return string
local function keys(class)
  local rows = { "| Key | Value |", "|---|---|" }
  local fields = (read("tare/keys.d.lua") .. "\n"):match("@class " .. class .. "\n(.-\n)\n")
  for key, meaning in fields:gmatch("@field ([%w_]+)%? %S+ ([^\n]*)") do
    rows[#rows + 1] = ("| `%s` | %s |"):format(key, meaning)
  end
  return table.concat(rows, "\n")
end

---@return string
function reference.markdown()
  return table.concat({
    INTRODUCTION .. "\n## tare", calls("tare.lua", "tare", "tare."),
    "## Keys of tare.overhead", keys("tare.Request"),
    "## t", "A test's `t` also has `t.gc`, and `t.jdk` with its `major`, `version` and `home`.",
    calls("tare/test/context.lua", "Test", "t:"),
    "## Keys of t:launch", keys("tare.LaunchRequest"),
    "## vm", "A `vm` also has `vm.pid`, `vm.jdk`, `vm.gc` and `vm.folder`.",
    calls("tare/test/handle.lua", "Handle", "vm:"),
  }, "\n\n") .. "\n"
end

return reference
