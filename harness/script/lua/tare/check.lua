-- Turns what users write into checked values, or raises a problem that names the word at fault.
local native = require "tare.native"

local check = {}

local MOST_NAMES_TO_LIST = 8

---@class tare.Problem
---@field message string
---@field word string? where to point in the scenario's text
---@field located boolean? the message begins with its file and line
---@field code integer? the exit code, if not that for bad input
---@field interrupted boolean?
---@field skipped boolean?
---@field seen string[]? what there was in place of what a test expected
---@field failure tare.Failure?

---@param word any
---@param format string
---@param ... any
---@return any never
function check.fail(word, format, ...)
  error({ message = format:format(...), word = word ~= nil and tostring(word) or nil }, 0)
end

---@param name any
---@return string
local function squash(name)
  return (tostring(name):lower():gsub("[-_%s]", ""))
end

---@param fields table
---@return table<any, any> copy that can be changed; its values are shared
function check.copy(fields)
  local copy = {}
  for key, value in pairs(fields) do
    copy[key] = value
  end
  return copy
end

---@param map table
---@return string[]
function check.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    if type(key) ~= "number" then
      keys[#keys + 1] = tostring(key)
    end
  end
  table.sort(keys)
  return keys
end

---The name that was meant, whatever its letter case and separators.
---@param typed any
---@param names string[]
---@return string?
function check.find(typed, names)
  for _, name in ipairs(names) do
    if squash(name) == squash(typed) then
      return name
    end
  end
  return nil
end

---@param what string
---@param typed any
---@param names string[]
---@return string
function check.name(what, typed, names)
  local name = check.find(typed, names)
  if not name then
    local all = #names > 1 and #names <= MOST_NAMES_TO_LIST
    check.fail(typed, 'unknown %s "%s"; did you mean "%s"?%s', what, tostring(typed),
      native.nearest(names, tostring(typed)),
      all and (" (the choices are %s)"):format(table.concat(names, ", ")) or "")
  end
  return name --[[@as string]]
end

---A table's named fields, under their proper keys.
---@param what string
---@param fields table
---@param keys string[]
---@return table<string, any>
function check.fields(what, fields, keys)
  local proper = {}
  for _, typed in ipairs(check.sorted_keys(fields)) do
    local key = check.name(what, typed, keys)
    if proper[key] ~= nil then
      check.fail(typed, "%s is given twice; keep one", key)
    end
    proper[key] = fields[typed]
  end
  return proper
end

---@param key string
---@param value any
---@return string
function check.text(key, value)
  if type(value) ~= "string" and type(value) ~= "number" then
    check.fail(key, "%s must be text or a number, not a %s", key, type(value))
  end
  local text = tostring(math.type(value) and math.tointeger(value) or value)
  if not text:find("%S") or text:find("\0", 1, true) then
    check.fail(key, "%s is empty or holds a NUL; give it a value or leave it out", key)
  end
  return text
end

---@class tare.Quantity
---@field unit tare.Unit
---@field least string? both are written as a user would
---@field most string?

---@param key string
---@param value any
---@param quantity tare.Quantity
---@return number
function check.quantity(key, value, quantity)
  local text = check.text(key, value)
  local number, why_not = native.parse(quantity.unit, text)
  if not number then
    check.fail(key, "%s: %s", key, why_not)
  elseif quantity.least and number < native.parse(quantity.unit, quantity.least) then
    check.fail(key, "%s is %s, but must be at least %s", key, text, quantity.least)
  elseif quantity.most and number > native.parse(quantity.unit, quantity.most) then
    check.fail(key, "%s is %s, but must be at most %s", key, text, quantity.most)
  end
  return number --[[@as number]]
end

---Text is split as a shell would; in a list, each item is one word.
---@param key string
---@param value any
---@return string[]
function check.words(key, value)
  if type(value) == "string" then
    local words, why_not = native.split(value)
    if not words then
      check.fail(key, "%s: %s", key, why_not)
    end
    return words --[[@as string[] ]]
  end
  if type(value) ~= "table" or #check.sorted_keys(value) > 0 then
    check.fail(key, "%s must be text or a list of texts", key)
  end
  local words = {}
  for i, word in ipairs(value) do
    words[i] = word == "" and word or check.text(key, word)
  end
  return words
end

---@param value any
---@return string
function check.gc(value)
  local typed = check.text("gc", value)
  return check.find(typed:lower():gsub("gc%s*$", ""), native.gcs())
    or check.name("GC", typed, native.gcs())
end

---@param key string
---@param value any
---@return string[]
function check.flags(key, value)
  local flags = check.words(key, value or {})
  if flags[1] and not flags[1]:find("^[-@]") then
    check.fail(key, '%s: "%s" is not a JVM flag, which starts with a dash', key, flags[1])
  end
  -- A list that sets one option twice was meant as a matrix, but the JVM would keep only the last.
  local seen = {}
  for _, flag in ipairs(type(value) == "table" and flags or {}) do
    local option = flag:match("^%-Xm[xsn]") or flag:match("^%-XX:[-+](%w+)$")
      or flag:match("^%-XX:(%w+)=%d")
    if option and seen[option] then
      check.fail(flag, '%s sets %s twice; to measure each, write { { "%s" }, { "%s" } }', key,
        option, seen[option], flag)
    end
    seen[option or flag] = flag
  end
  return flags
end

---@param value any a table of variables
---@return string[] each NAME=VALUE
function check.environment(value)
  if value ~= nil and (type(value) ~= "table" or #value > 0) then
    check.fail("environment", 'environment must be a table of variables, as in { TZ = "UTC" }')
  end
  local words = {}
  for i, name in ipairs(check.sorted_keys(value or {})) do
    if not name:find("^[%a_][^=]*$") then
      check.fail("environment", '"%s" cannot be the name of a variable', name)
    end
    words[i] = name .. "=" .. (value[name] == "" and "" or check.text(name, value[name]))
  end
  return words
end

return check
