-- Why do threads wait under ZGC, whose pauses are all short?
-- A burst uses up the free heap before a cycle can end. Such a stall is in no pause figure.
local tare = require "tare"

---@param t tare.Test
---@param heap string
---@return tare.Handle
local function burst_in(t, heap)
  local vm = t:launch {
    class = "tare.causes.Recipe", arguments = "keep=64m,1k churn=600m,1k", heap = heap,
  }
  vm:wait()
  t:note(("%d stalls in a heap of %s"):format(vm:stalls(), heap))
  return vm
end

tare.test("a burst larger than the free heap stalls its thread", { gc = "z" }, function(t)
  t:expect(burst_in(t, "96m"):stalls() > 0, "no thread stalled")
end)

tare.test("a heap with room for the burst cures it", { gc = "z" }, function(t)
  local vm = burst_in(t, "1g")
  t:expect(vm:stalls() == 0, "threads still stalled")
  t:expect_no_cause(vm, "Allocation Stall")
end)
