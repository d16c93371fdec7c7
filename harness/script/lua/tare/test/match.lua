-- Compares an event's fields with what a test expects of them.
local check = require "tare.check"

local match = {}

local MOST_TEXT = 60
local MOST_FIELDS_SHOWN = 8
local USUAL_FIELDS = { startTime = true, eventThread = true, stackTrace = true }

---@param value any
---@return string
function match.show(value)
  if type(value) == "string" then
    return '"' .. (#value > MOST_TEXT and value:sub(1, MOST_TEXT) .. "..." or value) .. '"'
  elseif math.type(value) == "float" then
    return ("%.6g"):format(value)
  elseif type(value) == "table" then
    local name = value.javaName or value.name or value.osName
    return name and match.show(name) or "{...}"
  end
  return tostring(value)
end

---@param frame table
---@return string
local function method_of(frame)
  local method = frame.method or {}
  return (((method.type or {}).name or "?"):gsub("/", ".")) .. "." .. (method.name or "?")
end

---@type table<string, { takes: string, holds: fun(value: any, operand: any): boolean }>
local CONDITIONS = {
  at_least = { takes = "number", holds = function(value, least)
    return type(value) == "number" and value >= least
  end },
  at_most = { takes = "number", holds = function(value, most)
    return type(value) == "number" and value <= most
  end },
  contains = { takes = "string", holds = function(value, text)
    return type(value) == "string" and value:find(text, 1, true) ~= nil
  end },
  one_of = { takes = "table", holds = function(value, choices)
    for _, choice in ipairs(choices) do
      if value == choice then
        return true
      end
    end
    return false
  end },
  calls = { takes = "string", holds = function(stack, method)
    for _, frame in ipairs(type(stack) == "table" and stack.frames or {}) do
      if method_of(frame) == method then
        return true
      end
    end
    return false
  end },
}

---@param expected table
---@return (string|integer)[]
local function keys_of(expected)
  local keys = check.sorted_keys(expected) --[[@as (string|integer)[] ]]
  for i in ipairs(expected) do
    keys[#keys + 1] = i
  end
  return keys
end

---Gives each field its proper name, or fails for one that none of the values has.
---@param expected any
---@param values any[] what each event has in this place
---@return any
function match.check(expected, values)
  if type(expected) ~= "table" or #values == 0 then
    return expected
  end
  local known = {}
  for _, value in ipairs(values) do
    for key in pairs(type(value) == "table" and value or {}) do
      known[key] = true
    end
  end
  for key in pairs(next(known) and { calls = known.frames } or CONDITIONS) do
    known[key] = true
  end
  local proper = {}
  for _, typed in ipairs(keys_of(expected)) do
    local key = type(typed) == "number" and typed
      or check.name("field or condition", typed, check.sorted_keys(known))
    local condition, inner = CONDITIONS[key], {}
    if condition and type(expected[typed]) ~= condition.takes then
      check.fail(typed, "%s takes a %s; times are in seconds and sizes in bytes", key,
        condition.takes)
    end
    for _, value in ipairs(condition and {} or values) do
      if type(value) == "table" and value[key] ~= nil then
        inner[#inner + 1] = value[key]
      end
    end
    proper[key] = match.check(expected[typed], inner)
  end
  return proper
end

---@param key string
---@param value any
---@return string
local function show_for(key, value)
  local top = key == "calls" and type(value) == "table" and (value.frames or {})[1]
  return top and "in " .. method_of(top) or match.show(value)
end

---@param expected any a value, a function, or a table of fields and conditions
---@param value any
---@param path string
---@param report fun(holds: boolean, path: string, shown: string, wanted: string)
local function compare(expected, value, path, report)
  if type(expected) == "function" then
    report(value ~= nil and expected(value) and true or false, path, match.show(value),
      "one that the test's function accepts")
  elseif type(expected) ~= "table" then
    report(value == expected, path, match.show(value), match.show(expected))
  else
    for _, key in ipairs(keys_of(expected)) do
      local operand = expected[key]
      if CONDITIONS[key] then
        ---@cast key string
        report(CONDITIONS[key].holds(value, operand), path, show_for(key, value),
          key:gsub("_", " ") .. " " .. (key == "one_of" and table.concat(operand, ", ")
            or match.show(operand)))
      elseif type(value) == "table" then
        compare(operand, value[key], path == "" and tostring(key) or path .. "." .. key, report)
      else
        report(false, path, match.show(value), "one with the field " .. key)
      end
    end
  end
end

---@param event tare.Event
---@return string
local function summary_of(event)
  local parts = {}
  for _, key in ipairs(check.sorted_keys(event)) do
    if not USUAL_FIELDS[key] and #parts < MOST_FIELDS_SHOWN then
      parts[#parts + 1] = key .. " = " .. match.show(event[key])
    end
  end
  return table.concat(parts, ", ")
end

---@param expected any from match.check
---@param event tare.Event
---@return integer misses
---@return string description of the fields that were asked about, and what was expected of them
function match.event(expected, event)
  local misses, parts = 0, {}
  compare(expected, event, "", function(holds, path, shown, wanted)
    local part = path == "" and summary_of(event) or path .. " = " .. shown
    misses = misses + (holds and 0 or 1)
    if not holds then
      parts[#parts + (parts[#parts] == part and 0 or 1)] = part .. " (expected " .. wanted .. ")"
    elseif (parts[#parts] or ""):sub(1, #part) ~= part then
      parts[#parts + 1] = part
    end
  end)
  return misses, #parts > 0 and table.concat(parts, ", ") or summary_of(event)
end

return match
