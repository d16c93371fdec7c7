-- Expands lists into every combination.
local check = require "tare.check"

local matrix = {}

matrix.MOST_COMPARISONS = 10000

---@class tare.Axis
---@field key string
---@field values any[]

---A list's items, or any other value as a list of one.
---@param key string
---@param value any
---@return any[]
function matrix.values(key, value)
  if type(value) ~= "table" or #check.sorted_keys(value) > 0 then
    return { value }
  end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
  end
  for i = 1, math.max(count, 1) do
    if value[i] == nil then
      check.fail(key, "%s is a list with nothing in place %d; fill it or leave it out", key, i)
    end
  end
  return value
end

---@param count number
function matrix.limit(count)
  if count > matrix.MOST_COMPARISONS then
    check.fail(nil, "this asks for more than %d comparisons; shorten a list or split the run",
      matrix.MOST_COMPARISONS)
  end
end

---One table for each combination. The last axis varies fastest.
---@param axes tare.Axis[]
---@return table<string, any>[]
function matrix.combine(axes)
  local count = 1.0
  for _, axis in ipairs(axes) do
    count = count * #axis.values
  end
  matrix.limit(count)
  local rows = {}
  for index = 0, math.tointeger(count) - 1 do
    local row, rest = {}, index
    for i = #axes, 1, -1 do
      local values = axes[i].values
      row[axes[i].key] = values[rest % #values + 1]
      rest = rest // #values
    end
    rows[#rows + 1] = row
  end
  return rows
end

return matrix
