-- Turns a recipe into the flags and steps of one JVM. The work is sized for the heap that tare
-- chose, and stays the same whatever the user's flags say: only then can a flag's effect be seen.
local check = require "tare.check"
local native = require "tare.native"

local setup = {}

local KB, MB = 1 << 10, 1 << 20
local USUAL_HEAP = "64m"
local HEAP_FLAGS = {
  ["-Xms"] = true, ["-Xmx"] = true,
  ["-XX:MinHeapSize"] = true, ["-XX:InitialHeapSize"] = true, ["-XX:MaxHeapSize"] = true,
}
local NATIVE_STEPS = { ["jvmti-gc"] = true, ["jni-critical"] = true }

---@class tare.Conditions what a user or a file changes in a recipe
---@field heap_bytes number?
---@field initial_heap_bytes number?
---@field region_bytes number?
---@field file_flags string[]? the recipe's own prevail over these
---@field user_flags string[]? these prevail over all
---@field no_trigger boolean?
---@field try_cure boolean?

---@class tare.Setup
---@field flags string[] in which {dir}, {jar} and {natives} are still to be filled
---@field steps string[]
---@field heap_bytes number that the steps are sized for
---@field is_native boolean
---@field overridden string[] the file's flags that gave way to the recipe's
---@field tried string[] the cure's flags and the user's

---@param bytes number
---@return string
function setup.size_text(bytes)
  local kilobytes = math.floor(bytes / KB)
  return kilobytes % KB == 0 and ("%dm"):format(kilobytes // KB) or ("%dk"):format(kilobytes)
end

---@param flag_or_step string
---@return string name without its value or sign, as a recipe's trigger is written
function setup.name_of(flag_or_step)
  local plain = flag_or_step:gsub("^%-XX:[-+]", "-XX:")
  return plain:match("^%-XX:%w+") or plain:match("^%-Xm[xsn]") or plain:match("^[^=:]*")
end

---@param flag string
---@return boolean
function setup.sizes_heap(flag)
  local name = setup.name_of(flag)
  return HEAP_FLAGS[name] or name:find("^%-XX:%a+RAM") ~= nil
end

---G1 aims for 2048 regions of 1 to 32 MB, a power of two.
---@param heap_bytes number
---@return number
function setup.g1_region_bytes(heap_bytes)
  local bytes = MB
  while bytes < heap_bytes / 2048 and bytes < 32 * MB do
    bytes = bytes * 2
  end
  return bytes
end

---@param step string or a flag
---@param heap_bytes number
---@param region_bytes number
---@return string
local function with_sizes(step, heap_bytes, region_bytes)
  local sized = step:gsub("(%d+)%%", function(percent)
    return setup.size_text(heap_bytes * tonumber(percent) / 100)
  end)
  return (sized:gsub(",region$", "," .. setup.size_text(region_bytes)))
end

---@param recipe tare.Recipe
---@param conditions tare.Conditions
---@return tare.Setup
function setup.of(recipe, conditions)
  local heap_bytes = conditions.heap_bytes
    or check.quantity("heap", recipe.heap or USUAL_HEAP, { unit = "size" })
  local region_bytes = conditions.region_bytes or setup.g1_region_bytes(heap_bytes)
  local left_out = conditions.no_trigger and recipe.trigger
  local tried = {}
  for i, flag in ipairs(conditions.try_cure and recipe.cure or {}) do
    tried[i] = with_sizes(flag, heap_bytes, region_bytes)
  end
  table.move(conditions.user_flags or {}, 1, #(conditions.user_flags or {}), #tried + 1, tried)
  local flags =
    native.heap_flags({ bytes = heap_bytes, initial_bytes = conditions.initial_heap_bytes }, tried)
  local steps, overridden = {}, {}
  local is_native = false

  local own = {}
  for _, flag in ipairs(recipe.flags or {}) do
    own[setup.name_of(flag)] = flag
  end
  for _, flag in ipairs(conditions.file_flags or {}) do
    local rival = own[setup.name_of(flag)]
    table.insert(rival and rival ~= flag and overridden or flags, flag)
  end
  for _, flag in ipairs(recipe.flags or {}) do
    flags[#flags + 1] = setup.name_of(flag) ~= left_out
      and with_sizes(flag, heap_bytes, region_bytes) or nil
  end
  for _, step in ipairs(recipe.steps) do
    if setup.name_of(step) ~= left_out then
      steps[#steps + 1] = with_sizes(step, heap_bytes, region_bytes)
      is_native = is_native or NATIVE_STEPS[setup.name_of(step)] == true
    end
  end
  flags[#flags + 1] = "-Djava.io.tmpdir={dir}"
  flags[#flags + 1] = is_native and "-Djava.library.path={natives}" or nil
  table.move(tried, 1, #tried, #flags + 1, flags)
  return {
    flags = flags, steps = steps, heap_bytes = heap_bytes, is_native = is_native,
    overridden = overridden, tried = tried,
  }
end

return setup
