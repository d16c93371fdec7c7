-- The ways in which a test ends early, and the guard against a mistyped method.
local check = require "tare.check"

local outcome = {}

local MOST_SEEN = 8

---@param message string
---@param seen string[]? what there was instead
---@param jvm tare.Vm? whose command line and last output to show
function outcome.fail(message, seen, jvm)
  local shown = table.move(seen or {}, 1, math.min(#(seen or {}), MOST_SEEN), 1, {})
  shown[#shown + 1] = seen and #seen > MOST_SEEN and ("and %d more"):format(#seen - MOST_SEEN)
    or nil
  error({ message = message, code = 1, seen = shown,
    failure = jvm and jvm:describe_failure(message) }, 0)
end

---@param reason string
function outcome.skip(reason)
  error({ message = reason, code = 0, skipped = true, located = true }, 0)
end

---@param count integer
---@param noun string
---@return string
function outcome.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---The metatable of an object that tests use: a wrong name or a dot for a colon gets its remedy.
---@param variable string what the manual calls the object
---@param methods table<string, function>
---@param fields string[] those that tests may read
---@return metatable
function outcome.guard(variable, methods, fields)
  local metatable = {}
  function metatable.__index(object, typed)
    local names = check.sorted_keys(methods)
    local name = check.name("method or field of " .. variable, typed,
      table.move(fields, 1, #fields, #names + 1, names))
    if not methods[name] then
      return rawget(object, name)
    end
    return function(self, ...)
      if self ~= object then
        check.fail(typed, "write %s:%s with a colon", variable, name)
      end
      return methods[name](self, ...)
    end
  end
  return metatable
end

return outcome
