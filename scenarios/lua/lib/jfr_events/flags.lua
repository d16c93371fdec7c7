-- Flags: those set on the command line, and those changed through HotSpotDiagnosticMXBean.

local NO_MANAGEABLE_FLAG = "has no flag of that type that a program may change"
local AT_THE_START = { period = "beginChunk" }

---@param name string
---@param value any
---@return table
local function given(name, value)
  return { name = name, value = value, origin = "Command line" }
end

---@param name string
---@param old any
---@param new any
---@return table
local function changed(name, old, new)
  return { name = name, oldValue = old, newValue = new, origin = "Management" }
end

---@param major integer
---@return string[]
local function flags_for(major)
  local changes = "MinHeapFreeRatio=33,HeapDumpOnOutOfMemoryError=true,HeapDumpPath=new.hprof"
    .. (major < 14 and ",CMSWaitDuration=1234"
      or ",HeapDumpGzipLevel=3,G1PeriodicGCSystemLoadThreshold=2.5")
    .. (major >= 25 and ",FullGCHeapDumpLimit=7" or "")
  return {
    "-Dtare.flags=" .. changes, "-XX:MinHeapFreeRatio=22", "-XX:HeapDumpPath=old.hprof",
    "-XX:ActiveProcessorCount=3", "-XX:ParallelGCThreads=3", "-XX:SoftRefLRUPolicyMSPerMB=777",
    "-XX:InitialRAMPercentage=0.25", "-XX:+PrintConcurrentLocks",
  }
end

---@type tare.Occasion[]
return {
  {
    gc = "g1",
    flags = flags_for,
    steps = "Flags.change",
    events = {
      { "IntFlag", given("ActiveProcessorCount", 3), settings = AT_THE_START },
      { "UnsignedIntFlag", given("ParallelGCThreads", 3), settings = AT_THE_START },
      { "LongFlag", given("SoftRefLRUPolicyMSPerMB", 777), settings = AT_THE_START },
      { "UnsignedLongFlag", given("MinHeapFreeRatio", 22), settings = AT_THE_START },
      { "DoubleFlag", given("InitialRAMPercentage", 0.25), settings = AT_THE_START },
      { "BooleanFlag", given("PrintConcurrentLocks", true), settings = AT_THE_START },
      { "StringFlag", given("HeapDumpPath", "old.hprof"), settings = AT_THE_START },
      { "IntFlagChanged", changed("HeapDumpGzipLevel", 0, 3), silent = { 8, 11, 17, 21 },
        because = NO_MANAGEABLE_FLAG },
      { "UnsignedIntFlagChanged", changed("FullGCHeapDumpLimit", 0, 7), silent = { 8, 11, 17, 21 },
        because = NO_MANAGEABLE_FLAG },
      { "LongFlagChanged", function(run)
        return run.major < 14 and changed("CMSWaitDuration", 2000, 1234)
          or changed("HeapDumpGzipLevel", 0, 3)
      end, silent = { 25 }, because = NO_MANAGEABLE_FLAG },
      { "UnsignedLongFlagChanged", changed("MinHeapFreeRatio", 22, 33) },
      { "DoubleFlagChanged", changed("G1PeriodicGCSystemLoadThreshold", 0, 2.5),
        silent = { 8, 11 }, because = NO_MANAGEABLE_FLAG },
      { "BooleanFlagChanged", changed("HeapDumpOnOutOfMemoryError", false, true) },
      { "StringFlagChanged", changed("HeapDumpPath", "old.hprof", "new.hprof") },
    },
  },
}
