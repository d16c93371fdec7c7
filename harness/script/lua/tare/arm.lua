-- From the settings of one launch, as users write them, to an arm as harness/model/plan.c reads it.
local allocator = require "tare.allocator"
local check = require "tare.check"
local command = require "tare.own.command"
local native = require "tare.native"
local profiler = require "tare.profiler"
local workload = require "tare.workload"

local arm = {}

---@type tare.Quantity
local HEAP = { unit = "size", least = "8m" }
---@type tare.Quantity
local CORES = { unit = "count", least = "1", most = "4096" }
local MOST_HEAP_MULTIPLE = 100

---@class tare.ArmSettings
---@field name string
---@field workload tare.Workload
---@field jdk any
---@field gc any
---@field heap any
---@field may_scale_heap boolean?
---@field cores any
---@field placement any
---@field allocator any
---@field jvm_flags any
---@field env any
---@field profiler any
---@field flags string[] that go with the profiler
---@field evidence any

---@class tare.Arm
---@field name string
---@field workload tare.Workload
---@field profiler tare.Profiler
---@field jdk string?
---@field gc string?
---@field heap number?
---@field heap_multiple number?
---@field heap_is_given boolean
---@field cores integer?
---@field flags string[]
---@field env string[]
---@field placement string
---@field allocator string?
---@field unavailable string? why it cannot run here

---@param chosen tare.Workload
---@return string one of those in harness/launch/drivers
local function driver_of(chosen)
  if not chosen.command then
    return chosen.load and "service" or "loop"
  end
  return chosen.driver or chosen.iterations and "printed" or chosen.load and "server" or "whole"
end

---@param settings tare.ArmSettings
---@return string?
local function jdk_of(settings)
  local own = settings.workload.command and settings.workload.command[1]:match("^.*%f[^/\0]java$")
  if settings.jdk ~= nil and own and own ~= "java" then
    check.fail("jdk", 'the command names its own JDK; start it with plain "java", or drop jdk')
  end
  return settings.jdk ~= nil and check.text("jdk", settings.jdk) or own
end

---@param settings tare.ArmSettings
---@return number?
local function heap_multiple_of(settings)
  local text = tostring(settings.heap):match("^%s*([%d.]+)%s*[xX]%s*$")
  local multiple = text and tonumber(text)
  if text and not settings.may_scale_heap then
    check.fail("heap", "only tare versus takes a multiple of the smallest heap; give a size")
  elseif text and not (multiple and multiple >= 1 and multiple <= MOST_HEAP_MULTIPLE) then
    check.fail("heap", "heap is %sx, but must be from 1x to %dx", text, MOST_HEAP_MULTIPLE)
  end
  return multiple
end

---@param chosen table a tare.Profiler, whose files become a list
local function flatten(chosen)
  local files = {}
  for i, name in ipairs(check.sorted_keys(chosen.files)) do
    files[i] = { name = name, text = chosen.files[name] }
  end
  chosen.files = files
end

---@param settings tare.ArmSettings
---@param folder string against which files are found
---@return tare.Arm
function arm.resolve(settings, folder)
  local jdk = jdk_of(settings)
  local multiple = heap_multiple_of(settings)
  local heap = multiple and HEAP.least or settings.heap == nil and settings.workload.heap
    or settings.heap
  local policy, why_not =
    native.check_placement(check.text("placement", settings.placement or "auto"))
  ---@type tare.Arm
  local out = {
    name = settings.name, jdk = jdk, workload = workload.fit(settings.workload, jdk),
    gc = settings.gc ~= nil and check.gc(settings.gc) or nil,
    heap = heap ~= nil and check.quantity("heap", heap, HEAP) or nil,
    heap_is_given = settings.heap ~= nil, heap_multiple = multiple,
    cores = settings.cores ~= nil and check.quantity("cores", settings.cores, CORES) or nil,
    flags = check.flags("jvm_flags", settings.jvm_flags),
    env = command.variables(settings.env),
    placement = policy or check.fail("placement", "%s", why_not),
    profiler = profiler.resolve(settings.profiler, settings.flags, settings.evidence,
      { folder = folder, jdk = jdk, has_own_command = settings.workload.is_timed_whole }),
  }
  out.workload.driver = driver_of(out.workload)
  out.unavailable = workload.why_unavailable(out.workload, jdk) or out.profiler.unavailable
  if settings.allocator ~= nil then
    local part = allocator.resolve(settings.allocator, folder)
    allocator.put_under(part, out.profiler)
    out.allocator, out.unavailable = part.name, out.unavailable or part.unavailable
  end
  flatten(out.profiler)
  return out
end

return arm
