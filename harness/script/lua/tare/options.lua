-- The keys that say what to measure, as harness/script/options.c declares them.
local check = require "tare.check"
local native = require "tare.native"

local options = {}

---@class tare.Option: tare.Quantity
---@field key string
---@field value string? how the help shows it; nil for a switch
---@field help string
---@field in_lua string?
---@field fallback string?
---@field overhead boolean
---@field versus boolean
---@field arm boolean
---@field is_axis boolean
---@field is_planned boolean

---@type tare.Option[]
local ALL = native.options()

---@param trait string
---@return tare.Option[]
function options.with(trait)
  local found = {}
  for _, option in ipairs(ALL) do
    found[#found + 1] = option[trait] and option or nil
  end
  return found
end

---@param trait string
---@return string[]
function options.keys_with(trait)
  local keys = {}
  for i, option in ipairs(options.with(trait)) do
    keys[i] = option.key
  end
  return keys
end

---@param option tare.Option
---@param value any
---@return any
local function checked(option, value)
  if option.unit then
    return check.quantity(option.key, value, option)
  elseif not option.value then
    if type(value) ~= "boolean" then
      check.fail(option.key, "%s must be true or false, without quotes", option.key)
    end
    return value
  elseif option.value:find("^[%l|]+$") then
    return check.name(option.key, value, check.words(option.key, (option.value:gsub("|", " "))))
  end
  return check.text(option.key, value)
end

---@param row table<string, any> as it was written
---@return table<string, any> fields of a comparison's plan, checked and with their defaults
function options.planned(row)
  local fields = {}
  for _, option in ipairs(options.with("is_planned")) do
    local value = row[option.key]
    if value == nil then
      value = option.fallback
    end
    if value ~= nil then
      fields[option.key] = checked(option, value)
    end
  end
  return fields
end

return options
