-- Most of these go wrong on purpose; tests/commands/lua_tests.t says how each must end.
local tare = require "tare"

local function recipe(t, steps, jfr)
  return t:launch { class = "tare.causes.Recipe", arguments = steps, gc = "serial", jfr = jfr }
end

local function collected(t, jfr)
  local vm = recipe(t, "system-gc=1", jfr)
  vm:wait()
  return vm
end

local recorded
local function recording(t)
  recorded = recorded or collected(t, { "jdk.GarbageCollection" })
  return recorded
end

tare.test("a heap dump collects first", function(t)
  local vm = t:launch { workload = { "live-set", size = "16m" }, jvm = { gc = "parallel" } }
  vm:jcmd("GC.heap_dump", t:path "heap.hprof")
  t:expect_cause(vm, "Heap Dump Initiated GC")
  t:expect_no_cause(vm, "System.gc()")
  t:expect_pauses(vm, { count = 100 })
end)

tare.test("a cause that never came", function(t)
  t:expect_cause(collected(t), "Allocation Stall")
end)

tare.test("a cause that should not have come", function(t)
  t:expect_no_cause(collected(t), "explicit")
end)

tare.test("a misspelt cause", function(t)
  t:expect_no_cause(collected(t), "Sytem.gc()")
end)

tare.test("a pause over its limit", function(t)
  t:expect_pauses(collected(t), { count = 0 })
end)

tare.test("an event with its fields", function(t)
  t:expect_event(recording(t), "jdk.GarbageCollection",
    { cause = "System.gc()", gcId = { at_least = 0 } })
end)

tare.test("an event with other fields", function(t)
  t:expect_event(recording(t), "jdk.GarbageCollection", { cause = "Timer" })
end)

tare.test("a misspelt event", function(t)
  t:expect_event(recording(t), "jdk.GarbageColection")
end)

tare.test("a JVM that fails", function(t)
  recipe(t, "nonsense"):wait()
end)

tare.test("output that never comes", function(t)
  recipe(t, "idle=60000"):wait_for("ready", { within = "200ms" })
end)

tare.test("a GC that the JDK lacks", function(t)
  t:launch { workload = "compute", gc = t.jdk.major > 13 and "cms" or "shenandoah" }
end)
