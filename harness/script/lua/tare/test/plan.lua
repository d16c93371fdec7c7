-- Turns one call of tare.test into the tests that it asks for, each with its JDK and GC.
local check = require "tare.check"
local matrix = require "tare.matrix"
local native = require "tare.native"
local vm = require "tare.vm"

local plan = {}

local DEFAULT_TIMEOUT = "20s"
local JVM_KEYS = { "jdk", "gc", "heap", "flags" }

---@class tare.JvmSettings
---@field jdk tare.Jdk?
---@field gc string?
---@field heap number? in bytes
---@field flags string[]

---@class tare.PlannedTest
---@field name string
---@field body fun(t: tare.Test)
---@field jvm tare.JvmSettings
---@field needs (fun(jdk: tare.Jdk): boolean?, string?)?
---@field timeout number seconds for each wait
---@field path string
---@field line integer
---@field comparisons_before integer

---@param key string
---@param value any
---@return number seconds
function plan.seconds(key, value)
  return check.quantity(key, value, { unit = "time", most = "240h" })
end

---Takes the JVM's keys from `fields.jvm`, and from beside it as tare.overhead does.
---@param fields table<string, any>
---@return table<string, any>
function plan.jvm_fields(fields)
  if fields.jvm ~= nil and (type(fields.jvm) ~= "table" or #fields.jvm > 0) then
    check.fail("jvm", 'jvm must be a table of keys, as in { jdk = 17, gc = "g1" }')
  end
  local jvm = check.fields("jvm key", fields.jvm or {}, JVM_KEYS)
  for _, key in ipairs(JVM_KEYS) do
    if fields[key] ~= nil and jvm[key] ~= nil then
      check.fail(key, "%s is given twice; keep one", key)
    elseif fields[key] ~= nil then
      jvm[key] = fields[key]
    end
  end
  return jvm
end

---@param fields table<string, any> one value for each key
---@return tare.JvmSettings
function plan.jvm_settings(fields)
  local settings = { flags = check.flags("flags", fields.flags) }
  if fields.jdk ~= nil then
    local is_found = type(fields.jdk) == "table" and fields.jdk.java
    local jdk, why_not = vm.find_jdk(is_found or check.text("jdk", fields.jdk))
    settings.jdk = jdk or check.fail("jdk", "%s", why_not)
  end
  local selected = native.selected_gc(settings.flags)
  settings.gc = fields.gc ~= nil and check.gc(fields.gc) or selected
  if selected and selected ~= settings.gc then
    check.fail("gc", "the GC is given as %s, but a JVM flag selects %s; keep one", settings.gc,
      selected)
  end
  settings.heap = fields.heap ~= nil
    and check.quantity("heap", fields.heap, { unit = "size", least = "8m" }) or nil
  return settings
end

---@param fields table<string, any>
---@return tare.Axis[]
local function axes_of(fields)
  local axes = {}
  for _, key in ipairs(JVM_KEYS) do
    local value = fields[key]
    local is_one = key == "flags" and type(value) == "table" and type(value[1]) ~= "table"
    axes[#axes + 1] = value ~= nil
      and { key = key, values = is_one and { value } or matrix.values(key, value) } or nil
  end
  return axes
end

---@param axes tare.Axis[]
---@param row table<string, any>
---@param settings tare.JvmSettings
---@return string
local function variant_of(axes, row, settings)
  local jdk = settings.jdk
  local words = {
    jdk = jdk and "JDK " .. (type(row.jdk) == "table" and jdk.major or row.jdk), gc = settings.gc,
    heap = row.heap and "heap " .. row.heap,
    flags = #settings.flags > 0 and table.concat(settings.flags, " ") or "no flags",
  }
  local parts = {}
  for _, axis in ipairs(axes) do
    parts[#parts + 1] = #axis.values > 1 and words[axis.key] or nil
  end
  return #parts > 0 and " (" .. table.concat(parts, ", ") .. ")" or ""
end

---@param arguments table of tare.test, packed
---@param overrides table<string, any> from the command line
---@return tare.PlannedTest[]
function plan.expand(arguments, overrides)
  local name, body = arguments[1], arguments[arguments.n]
  local options = arguments.n == 3 and arguments[2] or {}
  if arguments.n > 3 or type(name) ~= "string" or not name:find("%S") or type(body) ~= "function"
    or type(options) ~= "table" or #options > 0 then
    check.fail(nil, 'a test is written tare.test("its name", function(t) ... end), perhaps with '
      .. "a table of keys before the function")
  end
  local fields = check.fields("key", options, { "jvm", "timeout", "needs", table.unpack(JVM_KEYS) })
  if fields.needs ~= nil and type(fields.needs) ~= "function" then
    check.fail("needs", "needs must be a function that takes a JDK and says whether it will do")
  end
  local jvm = plan.jvm_fields(fields)
  jvm.jdk = overrides.jdk or jvm.jdk
  local timeout = plan.seconds("timeout", overrides.timeout or fields.timeout or DEFAULT_TIMEOUT)
  local axes, tests = axes_of(jvm), {}
  for i, row in ipairs(matrix.combine(axes)) do
    local settings = plan.jvm_settings(row)
    tests[i] = {
      name = name .. variant_of(axes, row, settings), body = body, jvm = settings,
      needs = fields.needs, timeout = timeout,
    }
  end
  return tests
end

---@param test tare.PlannedTest
---@param jdk tare.Jdk
---@return string?
local function objection_to(test, jdk)
  if test.needs then
    local suits, why_not = test.needs(jdk)
    if not suits then
      return why_not and tostring(why_not) or ("the test is not for JDK %d"):format(jdk.major)
    end
  end
  return test.jvm.gc and not vm.has_gc(jdk, test.jvm.gc)
    and ("JDK %s has no %s GC"):format(jdk.version, test.jvm.gc) or nil
end

---The JDK that the test names; otherwise the default JDK if that will do, or the newest that will.
---@param test tare.PlannedTest
---@return tare.Jdk? jdk
---@return string? why_none
function plan.choose_jdk(test)
  local first, why_not, code = test.jvm.jdk, nil, nil
  if not first then
    first, why_not, code = native.find_jdk()
  end
  local candidates = { first or error({ message = why_not, code = code }, 0) }
  for _, jdk in ipairs(test.jvm.jdk and {} or vm.jdks()) do
    if jdk.java ~= candidates[1].java then
      table.insert(candidates, 2, jdk)
    end
  end
  local objections = {}
  for i, jdk in ipairs(candidates) do
    objections[i] = objection_to(test, jdk)
    if not objections[i] then
      return jdk
    end
  end
  return nil, table.concat(objections, "; ")
end

return plan
