-- The JDK, GC, heap and flags of the original, and of each arm.
local cause_plan = require "tare.cause.plan"
local check = require "tare.check"
local contender = require "tare.contender"
local native = require "tare.native"
local origin = require "tare.cause.origin"
local probe = require "tare.cause.probe"
local scale = require "tare.replay.scale"
local setup = require "tare.cause.setup"
local test_plan = require "tare.test.plan"
local vm = require "tare.vm"

local setting = {}

local MB, GB = 1 << 20, 1 << 30
local ARM_KEYS = { "name", "jdk", "gc", "heap", "flags" }
local NAME_FORMS = { jdk = "JDK %s", heap = "heap %s" }
local LEAST_HEAP, WIDE_REFERENCES_FROM = 8 * MB, 32 * GB
local LONGEST_COMPLAINT, NEARLY_FIXED = 400, 0.9

---@class tare.Setting at the original's scale
---@field name string
---@field options string what sets it apart, as `--arm` takes it
---@field jdk tare.Jdk
---@field gc string
---@field heap_bytes number
---@field initial_bytes number?
---@field user_flags string[]
---@field flags string[]? all but the heap's, at the replay's scale

---@param own tare.JvmSettings
---@return number? bytes from its heap or its -Xmx
---@return string[] flags the others
local function heap_of(own)
  local bytes, others = own.heap, {}
  for _, flag in ipairs(own.flags) do
    local size = flag:match("^%-Xmx(.+)") or flag:match("^%-XX:MaxHeapSize=(.+)")
    if size and own.heap then
      check.fail("heap", "the heap is given twice, also as %s; keep one", flag)
    elseif size then
      bytes = check.quantity("-Xmx", size, { unit = "size", least = "8m" })
    elseif flag:find("^%-XX:%a+RAM") then
      check.fail("flags", "%s would size the heap for this machine; give a heap instead", flag)
    else
      others[#others + 1] = flag
    end
  end
  return bytes, others
end

---Also leaves in `source` only the flags that were a choice, and that suit this machine.
---@param source tare.Origin
---@param given tare.JvmSettings
---@param cpus integer here
---@return tare.Setting
function setting.original(source, given, cpus)
  local heap_bytes, user_flags = heap_of(given)
  source.heap_bytes = heap_bytes or source.heap_bytes
  if (source.heap_bytes or 0) < LEAST_HEAP then
    check.fail(nil, "the file gives no heap of 8 MB or more; give its size with --heap")
  end
  local usual = "-XX:G1HeapRegionSize=" .. setup.size_text(setup.g1_region_bytes(source.heap_bytes))
  local flags = {}
  for _, flag in ipairs(source.flags) do
    local threads = tonumber(flag:match("GCThreads=(%d+)$"))
    if threads and threads > cpus then
      table.insert(source.unmatched, ("%s is left out, as this machine has %d CPUs, so the "
        .. "GC takes longer here"):format(flag, cpus))
    elseif flag ~= usual then
      flags[#flags + 1] = flag
    end
  end
  source.flags = flags
  local jdk = given.jdk
  for _, candidate in ipairs(jdk and {} or cause_plan.rank_jdks(source)) do
    jdk = jdk or vm.has_gc(candidate, source.gc) and candidate or nil
  end
  if not jdk then
    error({ message = ("no JDK on this machine has the %s GC; name one with --jdk"):format(
      source.gc), code = 3 }, 0)
  elseif given.gc and given.gc ~= source.gc then
    check.fail("flags", "the file's GC is %s; try %s in an arm", source.gc, given.gc)
  end
  return {
    name = "as it was", options = "", jdk = jdk, gc = source.gc, heap_bytes = source.heap_bytes,
    initial_bytes = source.initial_heap_bytes, user_flags = user_flags,
  }
end

---@param written any
---@param place integer
---@param base tare.Setting
---@return tare.Setting
function setting.arm(written, place, base)
  local culprit = { place = place }
  return contender.blame(culprit --[[@as tare.Contender]], function()
    if type(written) ~= "table" or #written > 0 then
      check.fail("arms", 'an arm is a table of keys, as in { heap = "1g" }')
    end
    local fields = check.fields("key of an arm", written, ARM_KEYS)
    local own, words, parts = test_plan.jvm_settings(fields), {}, {}
    for _, key in ipairs { "jdk", "gc", "heap", "flags" } do
      local text = key == "flags" and native.quote(own.flags) or tostring(fields[key] or "")
      if text ~= "" then
        parts[#parts + 1] = (NAME_FORMS[key] or "%s"):format(text)
        table.move({ "--" .. key, text }, 1, 2, #words + 1, words)
      end
    end
    local heap_bytes, flags = heap_of(own)
    local gc = own.gc or base.gc
    local user_flags = gc == base.gc and { table.unpack(base.user_flags) } or {}
    return {
      name = fields.name and check.text("name", fields.name) or parts[1]
        and table.concat(parts, ", ") or "as it was, again",
      options = native.quote(words), jdk = own.jdk or base.jdk, gc = gc,
      heap_bytes = heap_bytes or base.heap_bytes,
      initial_bytes = not heap_bytes and base.initial_bytes or nil,
      user_flags = table.move(flags, 1, #flags, #user_flags + 1, user_flags),
    }
  end)
end

---@param own tare.Setting
---@param size number
---@return tare.Heap
function setting.heap(own, size)
  local initial = own.initial_bytes and math.min(own.initial_bytes, own.heap_bytes)
  return {
    bytes = math.max(LEAST_HEAP, own.heap_bytes // size // MB * MB), is_given = true,
    initial_bytes = initial and math.max(LEAST_HEAP, initial // size // MB * MB),
  }
end

---Gives it its `flags`: those of the file that its JDK accepts, and then the user's.
---@param own tare.Setting
---@param source tare.Origin whose `unmatched` gains what is left out
---@param size number
---@param folder string
---@return tare.Setting the same
function setting.settle(own, source, size, folder)
  if not vm.has_gc(own.jdk, own.gc) then
    check.fail("gc", "JDK %s has no %s GC", own.jdk.version, own.gc)
  end
  local heap, flags = setting.heap(own, size), {}
  -- What the JVM would have chosen for the heap at its true size.
  if size > 1 and own.gc == "g1" then
    flags = scale.flags({ "-XX:MaxGCPauseMillis=200",
      "-XX:G1HeapRegionSize=" .. setup.size_text(setup.g1_region_bytes(own.heap_bytes)) }, size)
  end
  flags[#flags + 1] = own.heap_bytes >= WIDE_REFERENCES_FROM and "-XX:-UseCompressedOops" or nil
  local scaled = setmetatable({ heap_bytes = heap.bytes, flags = scale.flags(source.flags, size) },
    { __index = source })
  local files = own.gc == source.gc
    and origin.conditions(scaled, own.jdk, own.gc, folder).file_flags
  for _, more in ipairs { files or {}, scale.flags(own.user_flags, size) } do
    table.move(more, 1, #more, #flags + 1, flags)
  end
  local asked = native.heap_flags(heap, flags)
  local started, output = probe.version(own.jdk, own.gc,
    table.move(flags, 1, #flags, #asked + 1, asked), folder)
  if not started then
    check.fail("flags", "JDK %d with %s does not start; correct its flags or heap. It says:\n%s",
      own.jdk.major, own.gc, output:sub(1, LONGEST_COMPLAINT):gsub("%s+$", ""))
  end
  -- A heap that grows would be touched in its pauses, and so lose to any that does not.
  if (heap.initial_bytes or heap.bytes) >= NEARLY_FIXED * heap.bytes then
    table.insert(flags, 1, "-XX:+AlwaysPreTouch")
  end
  own.flags = flags
  return own
end

---@param own tare.Setting once it is settled
---@return integer
function setting.reference_bytes(own)
  return (own.gc == "z" or check.find("-XX:-UseCompressedOops", own.flags)) and 8 or 4
end

return setting
