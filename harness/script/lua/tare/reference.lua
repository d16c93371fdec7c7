-- Makes the reference of the Lua API from its annotations and the table of options.
local native = require "tare.native"
local options = require "tare.options"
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

---@param option tare.Option
---@return string
local function sentence(option)
  local text = option.help:gsub("; may repeat$", ""):gsub("^%l", string.upper) .. "."
  local choices = option.is_planned and (option.value or ""):match("^[%l|]+$")
  choices = choices and choices:gsub("%l+", '`"%0"`'):gsub("|", ", ")
  return text .. (choices and " It is one of " .. choices .. "." or "")
    .. (option.in_lua and " " .. option.in_lua or "")
end

---@param trait string
---@param left_out string? another trait
---@return string
local function request_keys(trait, left_out)
  local rows = { "| Key | Value |", "|---|---|" }
  for _, option in ipairs(options.with(trait)) do
    rows[#rows + 1] = not option[left_out]
      and ("| `%s` | %s |"):format(option.key, sentence(option)) or nil
  end
  return table.concat(rows, "\n")
end

---@param trait string
---@param left_out string? another trait
---@return string
local function names(trait, left_out)
  local all = {}
  for _, option in ipairs(options.with(trait)) do
    all[#all + 1] = not option[left_out] and "`" .. option.key .. "`" or nil
  end
  return table.concat(all, ", ")
end

---@param class string
---@param trait string
---@return string
local function annotate(class, trait)
  local lines = { "---@class " .. class }
  for _, option in ipairs(options.with(trait)) do
    lines[#lines + 1] = ("---@field %s? %s %s"):format(option.key,
      option.value and "tare.Values" or "boolean", sentence(option))
  end
  return table.concat(lines, "\n")
end

---@return string
function reference.annotations()
  return table.concat({
    "---@meta tare.requests\n-- For editors. `tare manual annotations` prints this file.\n"
    .. "-- luacheck: no max line length",
    "---@alias tare.Values string|number|boolean|table one value, or a list that makes a matrix",
    annotate("tare.Request", "overhead"), annotate("tare.Versus", "versus"),
  }, "\n\n") .. "\n"
end

---@return string
function reference.lua()
  return table.concat({
    INTRODUCTION .. "\n## tare", calls("tare.lua", "tare", "tare."),
    "## Keys of tare.overhead", request_keys("overhead"),
    "## Keys of tare.versus",
    "It takes those above, but for " .. names("overhead", "versus") .. ". It also takes these.",
    request_keys("versus", "overhead"), "An arm takes " .. names("arm") .. ".",
    "## Keys of tare.replay", keys("tare.ReplayRequest"),
    "## t", "A test's `t` also has `t.gc`, and `t.jdk` with its `major`, `version` and `home`.",
    calls("tare/test/context.lua", "Test", "t:"),
    "## Keys of t:launch", keys("tare.LaunchRequest"),
    "## vm", "A `vm` also has `vm.pid`, `vm.jdk`, `vm.gc` and `vm.folder`.",
    calls("tare/test/handle.lua", "Handle", "vm:"),
  }, "\n\n") .. "\n"
end

return reference
