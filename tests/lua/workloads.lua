-- What the workloads count, against what the JVM itself saw.
local tare = require "tare"

local MB = 2 ^ 20

local function within(t, what, actual, expected, share)
  t:expect(math.abs(actual / expected - 1) <= share,
    ("%s is %.0f, and not %.0f"):format(what, actual, expected))
end

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

local function counted(vm)
  local operations, tally = string.unpack("i8i8", read(vm.folder .. "/progress"), 129)
  return { operations = operations, tally = tally }
end

local function until_counted(t, vm, key, least)
  for _ = 1, 600 do
    if counted(vm)[key] >= least then
      return
    end
    t:sleep("50ms")
  end
  t:fail("the workload made too little progress")
end

local function occurrences(text, part)
  return select(2, text:gsub(part, ""))
end

local function live_bytes(vm)
  vm:jcmd("GC.run")
  local last
  for _, collection in ipairs(vm:collections()) do
    last = collection.kind == "full" and collection or last
  end
  return last.heap_after_bytes
end

for name, workload in pairs {
  ["tiny arrays"] = { "alloc-storm", sizes = "1 9" },
  ["a long tail of sizes"] = { "alloc-storm", spread = "pareto", lifetime = "heavy-tailed" },
  ["humongous arrays"] = { "alloc-storm", humongous = "50%", humongous_size = "1m" },
} do
  tare.test("the GC log has the bytes that were counted: " .. name, function(t)
    local vm = t:launch { workload = workload, gc = "serial" }
    until_counted(t, vm, "tally", 1500 * MB)
    vm:stop()
    local logged, after = 0, 0
    for _, collection in ipairs(vm:collections()) do
      logged, after = logged + collection.heap_before_bytes - after, collection.heap_after_bytes
    end
    within(t, "the log's total", logged, counted(vm).tally, 0.05)
  end)
end

tare.test("the live set is as large as asked", { gc = { "serial", "g1" } }, function(t)
  within(t, "the heap", live_bytes(t:launch { workload = { "live-set", size = "100m" } }), 100 * MB,
    0.05)
end)

tare.test("a storm keeps as much as asked", function(t)
  local vm = t:launch { gc = "serial", flags = "-XX:MarkSweepDeadRatio=0",
    workload = { "alloc-storm", live = "100m", survive = "50%", lifetime = "exponential" } }
  until_counted(t, vm, "tally", 300 * MB)
  within(t, "the heap", live_bytes(vm), 100 * MB, 0.05)
end)

tare.test("humongous arrays are humongous to G1", function(t)
  t:expect_cause(t:launch { workload = { "alloc-storm", humongous = "90%" }, gc = "g1" },
    "G1 Humongous Allocation")
end)

tare.test("the stack is as deep as asked", function(t)
  local vm = t:launch { workload = { "deep-stacks", depth = 700, work = "1s" } }
  until_counted(t, vm, "operations", 1)
  within(t, "the depth", occurrences(vm:jcmd("Thread.print"), "%.descend%("), 700, 0)
end)

tare.test("as many threads wait as asked", function(t)
  local vm = t:launch { workload = { "idle-threads", threads = 300, depth = 3 } }
  within(t, "their frames", occurrences(vm:jcmd("Thread.print"), "%.idle%("), 900, 0)
end)

for workload, event in pairs {
  ["thread-churn"] = "jdk.ThreadStart", ["class-churn"] = "jdk.ClassDefine",
  exceptions = "jdk.JavaExceptionThrow", safepoints = "jdk.SafepointBegin",
} do
  tare.test(("each operation of %s is a %s"):format(workload, event), function(t)
    local vm = t:launch { workload = workload, jfr = { [event] = { stackTrace = false } } }
    until_counted(t, vm, "operations", 5000)
    vm:stop()
    within(t, "their number", vm:event_counts()[event], counted(vm).operations, 0.25)
  end)
end

for _, workload in ipairs { { "lucene", documents = 300 }, { "javac", methods = 2 } } do
  tare.test(workload[1] .. " runs and checks its output", { jdk = { 8, 25 } }, function(t)
    until_counted(t, t:launch { workload = workload }, "operations", 2)
  end)
end
