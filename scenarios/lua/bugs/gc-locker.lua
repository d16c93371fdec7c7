-- Why do threads that allocate stall while others compress?
-- Deflater holds heap arrays in a JNI critical region, and a collection must wait for all of them.
-- Compare the longest wait below the two lines.
local tare = require "tare"

local options = {
  gc = "g1",
  heap = "256m",
  flags = "-Xmn16m",
  timeout = "60s",
  needs = function(jdk)
    return jdk.major >= 11 and jdk.major <= 21,
      ("JDK %d is not between 11, where Deflater takes direct buffers, and 21, after which G1 pins")
        :format(jdk.major)
  end,
}

---@param t tare.Test
---@param memory "heap"|"direct"
---@return tare.Handle
local function compress_in(t, memory)
  local vm = t:launch { class = "tare.bugs.Compressors", arguments = { memory, "4" } }
  t:note(vm:wait_for "longest wait")
  vm:wait()
  return vm
end

tare.test("compressing heap arrays holds up collections", options, function(t)
  t:expect_cause(compress_in(t, "heap"), "GCLocker Initiated GC")
end)

tare.test("compressing direct buffers cures it", options, function(t)
  local vm = compress_in(t, "direct")
  t:expect_cause(vm, "G1 Evacuation Pause")
  t:expect_no_cause(vm, "GCLocker Initiated GC")
end)
