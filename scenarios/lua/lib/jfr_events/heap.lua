-- Allocation, and the events of the Serial and Parallel GCs.
local known = require "lib.jfr_events.known"

local KB, MB, POSITIVE = known.KB, known.MB, known.POSITIVE
local between, stack = known.between, known.stack
local CHURNED_BYTES = KB + known.ARRAY_HEADER_BYTES
local MARKERS_BYTES = known.MARKER_COUNT * known.MARKER_BYTES

---@param fields table
---@return function
local function in_the_full_gc(fields)
  return known.in_collection("System.gc()", fields, "ParallelOld")
end

---What the GC log says of the same collection.
---@param run tare.OccasionRun
---@param t tare.Test
---@return tare.Collection
local function logged_full_gc(run, t)
  t:expect_cause(run.vm, "System.gc()")
  local last
  for _, collection in ipairs(run.vm:collections()) do
    last = collection.cause == "System.gc()" and collection or last
  end
  return last
end

---@type tare.Occasion[]
return {
  {
    gc = "parallel",
    heap = "64m",
    flags = { "-Xmn24m", "-XX:SurvivorRatio=4", "-XX:-UseAdaptiveSizePolicy", "-XX:TLABSize=64k",
      "-XX:-ResizeTLAB", "-XX:InitialTenuringThreshold=5", "-XX:MaxTenuringThreshold=5",
      "-XX:MetaspaceSize=48m" },
    steps = "Heap.keepMarkers Heap.keepArrays Heap.churn Heap.weaken Heap.collect",
    events = {
      { "GarbageCollection", function(run, t)
        local logged = logged_full_gc(run, t)
        -- The log's pause encloses the recording's.
        return { cause = "System.gc()", name = "ParallelOld", gcId = logged.id,
          sumOfPauses = between(1e-6, logged.pause_seconds + 0.1) }
      end },
      { "GCHeapSummary", function(run, t)
        -- The log rounds down to a megabyte.
        local logged_bytes = assert(logged_full_gc(run, t).heap_after_bytes)
        return in_the_full_gc { when = "After GC", heapSpace = { reservedSize = 64 * MB },
          heapUsed = between(logged_bytes, logged_bytes + MB) } (run, t)
      end },
      { "PSHeapSummary", in_the_full_gc { when = "After GC", edenSpace = { size = 16 * MB },
        youngSpace = { reservedSize = 24 * MB }, oldSpace = { reservedSize = 40 * MB },
        oldObjectSpace = { used = between(MARKERS_BYTES, 40 * MB) } } },
      { "MetaspaceSummary", in_the_full_gc { when = "Before GC", gcThreshold = 48 * MB,
        metaspace = { used = between(KB, 48 * MB) } } },
      { "MetaspaceChunkFreeListSummary", in_the_full_gc { when = "After GC",
        metadataType = "Class" } },
      { "ParallelOldGarbageCollection", in_the_full_gc { densePrefix = POSITIVE } },
      { "OldGarbageCollection", in_the_full_gc {} },
      { "YoungGarbageCollection", known.in_collection("Allocation Failure",
        { tenuringThreshold = 5 }) },
      { "GCReferenceStatistics", { type = "Weak reference", count = { at_least = 1000 } } },
      { "ObjectCountAfterGC", in_the_full_gc { objectClass = known.MARKER,
        count = known.MARKER_COUNT, totalSize = MARKERS_BYTES } },
      { "ObjectCount", { objectClass = known.MARKER, count = known.MARKER_COUNT,
        totalSize = MARKERS_BYTES }, settings = { period = "endChunk" } },
      { "PromoteObjectInNewPLAB", { objectClass = known.MARKER, objectSize = known.MARKER_BYTES,
        plabSize = { at_least = known.MARKER_BYTES } } },
      { "PromoteObjectOutsidePLAB", { objectClass = { name = "[I" },
        objectSize = known.KEPT_ARRAY_BYTES } },
      { "AllocationRequiringGC", { size = CHURNED_BYTES, stackTrace = stack "Heap.churn" } },
      { "ObjectAllocationInNewTLAB", { objectClass = { name = "[C" },
        allocationSize = CHURNED_BYTES, tlabSize = between(64 * KB, 66 * KB),
        stackTrace = stack "Heap.churn" } },
      { "ObjectAllocationOutsideTLAB", { objectClass = { name = "[I" },
        allocationSize = known.KEPT_ARRAY_BYTES, stackTrace = stack "Heap.keepArrays" } },
      { "ThreadAllocationStatistics", { thread = known.MAIN_THREAD,
        allocated = between(100 * MB, 200 * MB) } },
      { "OldObjectSample", { object = { type = { name = "[I" } }, arrayElements = 300 * KB // 4,
        stackTrace = stack "Heap.keepArrays" }, settings = { cutoff = "0 ns", stackTrace = true } },
      { "GCPhasePause", in_the_full_gc { name = "GC Pause" } },
      { "GCPhasePauseLevel1", known.phase "[Mm]arking [Pp]hase" },
      { "GCPhasePauseLevel2", known.phase "[Pp]ar [Mm]ark" },
      { "GCPhasePauseLevel3", known.phase "." },
      { "GCPhasePauseLevel4", known.phase ".", silent = { 8, 21, 25 } },
    },
  },
  {
    gc = "serial",
    heap = "64m",
    flags = { "-Xmn32m" },
    steps = "Heap.failPromotion",
    also = { GarbageCollection = {} },
    events = {
      { "PromotionFailed", { promotionFailed = { objectCount = POSITIVE,
        totalSize = between(16 * KB, 32 * MB) } } },
      { "TenuringDistribution", { age = 1, size = between(1, 4 * MB) } },
    },
  },
}
