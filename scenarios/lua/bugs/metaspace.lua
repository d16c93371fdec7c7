-- Why does a start-up with an almost empty heap run full collections?
-- Class metadata has a threshold of its own. Compare the pauses below the two lines.
local tare = require "tare"

---@param t tare.Test
---@param size string
---@return tare.Handle
local function load_classes(t, size)
  local vm = t:launch {
    class = "tare.causes.Recipe", arguments = "load-classes=8000",
    jvm = { gc = "parallel", heap = "256m", flags = "-XX:MetaspaceSize=" .. size },
  }
  vm:wait()
  return vm
end

tare.test("a small MetaspaceSize causes full collections", function(t)
  local vm = load_classes(t, "8m")
  t:expect_cause(vm, "Metadata GC Threshold")
  local full = 0
  for _, collection in ipairs(vm:collections()) do
    full = full + (collection.kind == "full" and 1 or 0)
  end
  t:expect(full > 0, "none of the collections was a full one")
  t:note(full .. " full collections")
end)

tare.test("a MetaspaceSize above what the classes need cures them", function(t)
  t:expect_no_cause(load_classes(t, "256m"), "Metadata GC Threshold")
end)
