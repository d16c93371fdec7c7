-- Why does direct memory run out although every buffer is garbage?
-- Only a collection frees them, and NIO asks for it with System.gc(), which the flag has disabled.
local tare = require "tare"

---@param t tare.Test
---@param flag string
---@return tare.Handle
local function use_buffers(t, flag)
  return t:launch {
    class = "tare.bugs.DirectBuffers", arguments = "100",
    jvm = { gc = "g1", heap = "256m", flags = { "-XX:MaxDirectMemorySize=32m", flag } },
  }
end

tare.test("DisableExplicitGC lets direct memory run out", function(t)
  local vm = use_buffers(t, "-XX:+DisableExplicitGC")
  t:note(vm:wait_for("OutOfMemoryError.*[Dd]irect buffer memory", { pattern = true }))
  vm:wait { code = 1 }
  t:expect_no_cause(vm, "System.gc()")
end)

tare.test("ExplicitGCInvokesConcurrent cures it without a full collection", function(t)
  local vm = use_buffers(t, "-XX:+ExplicitGCInvokesConcurrent")
  vm:wait { code = 0 }
  t:expect_cause(vm, "System.gc()")
  for _, collection in ipairs(vm:collections()) do
    t:expect(collection.kind ~= "full", collection.line)
  end
end)
