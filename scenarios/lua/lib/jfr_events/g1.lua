-- The events of G1, in a heap of 64 regions.
local known = require "lib.jfr_events.known"

local KB, MB, POSITIVE, between = known.KB, known.MB, known.POSITIVE, known.between
local HEAP_BYTES, REGION_BYTES = 64 * MB, MB
local ANY_REGION = between(0, HEAP_BYTES // REGION_BYTES - 1)
local YOUNG = "G1 Evacuation Pause"

---@param fields table
---@return function
local function in_a_young_gc(fields)
  return known.in_collection(YOUNG, fields, "G1New")
end

---@param run tare.OccasionRun
---@param t tare.Test
---@return table
local function evacuation_statistics(run, t)
  return { statistics = { gcId = known.collection(run, t, YOUNG, "G1New").gcId,
    allocated = between(0, HEAP_BYTES) } }
end

---@type tare.Occasion[]
return {
  {
    gc = "g1",
    heap = "64m",
    flags = { "-XX:G1HeapRegionSize=1m", "-Xmn16m", "-XX:MaxGCPauseMillis=150",
      "-XX:GCPauseIntervalMillis=400", "-XX:InitiatingHeapOccupancyPercent=75",
      "-XX:+ExplicitGCInvokesConcurrent", "-XX:ParallelGCThreads=2" },
    steps = "Heap.keepMarkers Heap.keepHumongous Heap.churn Heap.collect",
    also = { GarbageCollection = {} },
    events = {
      { "G1GarbageCollection", in_a_young_gc { type = "Normal" } },
      { "G1HeapSummary", in_a_young_gc { when = "After GC", edenUsedSize = 0,
        numberOfRegions = HEAP_BYTES // REGION_BYTES } },
      { "G1MMU", in_a_young_gc { pauseTarget = 0.15, timeSlice = 0.4 } },
      { "EvacuationInformation", in_a_young_gc { cSetRegions = between(1, 16),
        cSetUsedBefore = between(8 * MB, 16 * MB), regionsFreed = between(1, 16) } },
      { "G1EvacuationYoungStatistics", evacuation_statistics, silent = { 8 } },
      { "G1EvacuationOldStatistics", evacuation_statistics, silent = { 8 } },
      { "G1BasicIHOP", in_a_young_gc { targetOccupancy = HEAP_BYTES, threshold = 48 * MB,
        thresholdPercentage = 0.75 }, silent = { 8 } },
      { "G1AdaptiveIHOP", in_a_young_gc { threshold = 48 * MB, predictionActive = false },
        silent = { 8 } },
      { "GCPhaseParallel", in_a_young_gc { name = "ObjCopy", gcWorkerId = between(0, 1) },
        absent = { 8, 11 } },
      { "GCPhaseConcurrent", known.phase "Concurrent Mark", silent = { 8 } },
      { "G1HeapRegionTypeChange", { from = "Free", to = "Starts Humongous", index = ANY_REGION } },
      { "G1HeapRegionInformation", { type = "Continues Humongous", index = ANY_REGION },
        settings = { period = "endChunk" } },
    },
  },
  {
    gc = "g1",
    heap = "64m",
    steps = "Heap.fill",
    also = { GarbageCollection = {} },
    events = {
      { "EvacuationFailed", { evacuationFailed = { objectCount = POSITIVE,
        totalSize = between(16 * KB, HEAP_BYTES) } } },
      { "ConcurrentModeFailure", function(run)
        local cycles = {}
        for _, collection in ipairs(run.vm:events "jdk.GarbageCollection") do
          cycles[#cycles + 1] = collection.name == "G1Old" and collection.gcId or nil
        end
        return { gcId = { one_of = cycles } }
      end },
    },
  },
}
