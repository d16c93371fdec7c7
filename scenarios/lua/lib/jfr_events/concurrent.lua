-- The events of ZGC and Shenandoah.
local known = require "lib.jfr_events.known"

local KB, MB, POSITIVE, between = known.KB, known.MB, known.POSITIVE, known.between
local SHENANDOAH_REGION_BYTES, SHENANDOAH_REGIONS = 256 * KB, 512

---Every region lies where its index says and holds no more than fits, so the heap's first address
---can be told from any of them.
---@param run tare.OccasionRun
---@param t tare.Test
---@param name string
local function check_regions(run, t, name)
  local heap_start
  for _, region in ipairs(run.vm:events(name)) do
    local start = region.start - region.index * SHENANDOAH_REGION_BYTES
    heap_start = heap_start or start
    t:expect(start == heap_start and region.index < SHENANDOAH_REGIONS
      and region.used <= SHENANDOAH_REGION_BYTES,
      ("region %d starts at 0x%x and uses %d bytes, in a heap at 0x%x"):format(region.index,
        region.start, region.used, heap_start))
  end
end

---@param run tare.OccasionRun
---@param t tare.Test
---@return table
local function region_changes(run, t)
  local name = "jdk.ShenandoahHeapRegionStateChange"
  check_regions(run, t, name)
  -- The life of a region that is filled with garbage and collected.
  t:expect_event(run.vm, name, { from = { contains = "Empty" }, to = "Regular" })
  t:expect_event(run.vm, name,
    { from = { one_of = { "Regular", "Collection Set" } }, to = "Trash" })
  t:expect_event(run.vm, name, { from = "Trash", to = "Empty Committed" })
  return { from = { contains = "Empty" }, to = "Humongous Start" }
end

---@param run tare.OccasionRun
---@param t tare.Test
---@return table
local function region_states(run, t)
  local name = "jdk.ShenandoahHeapRegionInformation"
  check_regions(run, t, name)
  local count = #run.vm:events(name)
  t:expect(count == SHENANDOAH_REGIONS, ("%d regions were described"):format(count))
  -- The array of 3 MB fills twelve regions, and its header spills into one more.
  local first = t:expect_event(run.vm, name,
    { state = "Humongous Start", used = SHENANDOAH_REGION_BYTES })
  return { index = first.index + 12, state = "Humongous Continuation",
    used = known.ARRAY_HEADER_BYTES }
end

---@type tare.Occasion[]
return {
  {
    gc = "z",
    heap = "128m",
    flags = function(major)
      return major == 11 and { "-XX:+UnlockDiagnosticVMOptions", "-XX:+ZStatisticsForceTrace" }
        or {}
    end,
    steps = "Heap.keepMarkers Heap.churn Heap.collect",
    also = { GarbageCollection = {} },
    events = {
      { "ZPageAllocation", function(run)
        return run.major == 11 and { pageSize = 2 * MB, usedAfter = between(2 * MB, 128 * MB) }
          or { type = "Small", size = 2 * MB, stackTrace = known.stack "Heap.churn" }
      end },
      { "ZThreadPhase", known.phase "Mark" },
      { "ZStatisticsCounter", { id = { contains = "Allocation Rate" }, increment = 2 * MB,
        value = POSITIVE } },
      { "ZStatisticsSampler", { id = "Java Threads", value = between(2, 100) } },
    },
  },
  {
    gc = "shenandoah",
    heap = "128m",
    flags = { "-XX:+UnlockExperimentalVMOptions", "-XX:ShenandoahRegionSize=256k" },
    steps = "Heap.keepHumongous Heap.churn Heap.collect",
    events = {
      { "ShenandoahHeapRegionStateChange", region_changes, absent = { 8 } },
      { "ShenandoahHeapRegionInformation", region_states, absent = { 8 },
        settings = { period = "endChunk" } },
    },
  },
}
