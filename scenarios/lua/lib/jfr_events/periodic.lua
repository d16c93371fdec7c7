-- Samples, statistics and settings, which JFR writes on a timer or with each chunk.
local known = require "lib.jfr_events.known"
local program = require "tare.program"

local KB, MB, POSITIVE, between = known.KB, known.MB, known.POSITIVE, known.between
local OFTEN, SAMPLED, AT_THE_END = { period = "200 ms" }, { period = "10 ms" },
  { period = "endChunk" }
local SHARE, SOME_SHARE = between(0, 1), between(1e-4, 1)
local PARKED_THREADS, INTERNED_STRINGS = 25, 20000
local VARIABLE, PROPERTY, VALUE = "TARE_VARIABLE", "tare.property", "a value from tare"

---@param name string
---@param least_entries integer
---@param absent integer[]
---@return tare.ProvokedEvent
local function hash_table(name, least_entries, absent)
  return { name .. "TableStatistics", { bucketCount = POSITIVE, totalFootprint = POSITIVE,
    entryCount = { at_least = least_entries } }, absent = absent, settings = AT_THE_END }
end

---Finds an event by one field before it asks for the rest, so that a failure does not print the
---values of other variables or the command lines of other processes.
---@param name string
---@param key fun(run: tare.OccasionRun): table
---@param fields table
---@return tare.ProvokedEvent
local function private(name, key, fields)
  return { name, function(run, t)
    local field, value = next(key(run))
    t:expect_event(run.vm, "jdk." .. name, { [field] = value })
    fields[assert(field)] = value
    return fields
  end }
end

---@type tare.Occasion[]
return {
  {
    gc = "serial",
    environment = { [VARIABLE] = VALUE },
    steps = "Activity.describe",
    events = {
      private("InitialEnvironmentVariable", function()
        return { key = VARIABLE }
      end, { value = VALUE }),
    },
  },
  {
    gc = "parallel",
    flags = { "-Xms64m", "-Xmx96m", "-XX:NewSize=16m", "-XX:MaxNewSize=24m", "-XX:GCTimeRatio=77",
      "-XX:ParallelGCThreads=3", "-XX:+DisableExplicitGC", "-XX:MaxTenuringThreshold=9",
      "-XX:InitialTenuringThreshold=5", "-XX:MinTLABSize=4k", "-XX:TLABRefillWasteFraction=32",
      "-D" .. PROPERTY .. "=" .. VALUE },
    steps = "Activity.describe Activity.parkThreads Activity.intern Activity.work",
    events = {
      { "JVMInformation", function(run)
        return { pid = run.vm.pid, jvmName = run.facts.vm_name,
          jvmVersion = { contains = run.facts.vm_version },
          jvmArguments = { contains = "-XX:GCTimeRatio=77" },
          javaArguments = { contains = "tare.events.Provoke Activity.describe" } }
      end },
      { "OSInformation", function(run)
        return { osVersion = { contains = run.facts.os_version } }
      end },
      { "VirtualizationInformation", { name = { contains = "irtualization" } } },
      { "InitialSystemProperty", { key = PROPERTY, value = VALUE } },
      private("SystemProcess", function(run)
        return { pid = tostring(run.vm.pid) }
      end, { commandLine = { contains = "java" } }),
      { "CPUInformation", function(run)
        return { hwThreads = { at_least = run.facts.processors }, cores = POSITIVE,
          sockets = POSITIVE }
      end },
      { "CPUTimeStampCounter", { osFrequency = 1000000000, fastTimeFrequency = POSITIVE } },
      { "PhysicalMemory", function()
        -- In a container, it is the container's limit.
        local installed = program.read_file("/proc/meminfo"):match("MemTotal:%s*(%d+)") * KB
        return { totalSize = between(96 * MB, installed), usedSize = between(MB, installed) }
      end },
      { "CPULoad", { jvmUser = SOME_SHARE, jvmSystem = SHARE, machineTotal = SOME_SHARE },
        settings = OFTEN },
      { "ThreadCPULoad", { eventThread = known.MAIN_THREAD, user = SOME_SHARE, system = SHARE },
        settings = OFTEN },
      { "ThreadContextSwitchRate", { switchRate = POSITIVE }, settings = OFTEN },
      { "NetworkUtilization", { networkInterface = "lo", readRate = POSITIVE,
        writeRate = POSITIVE }, settings = OFTEN },
      { "JavaThreadStatistics", { activeCount = between(PARKED_THREADS + 2, PARKED_THREADS + 20),
        peakCount = { at_least = PARKED_THREADS + 2 } }, settings = OFTEN },
      hash_table("Symbol", 1000, { 11 }),
      hash_table("String", INTERNED_STRINGS, { 11 }),
      hash_table("Placeholder", 0, { 11, 21, 25 }),
      hash_table("LoaderConstraints", 1, { 11, 21, 25 }),
      hash_table("ProtectionDomainCache", 0, { 11, 21, 25 }),
      { "ExecutionSample", { sampledThread = known.MAIN_THREAD, state = "STATE_RUNNABLE",
        stackTrace = known.stack "Activity.compute" }, settings = SAMPLED },
      { "NativeMethodSample", { sampledThread = { javaName = "tare-reader" },
        stackTrace = known.stack "Activity.read" }, settings = SAMPLED },
      { "ThreadDump", { result = { contains = '"tare-parked-24"' } }, settings = AT_THE_END },
      { "NativeLibrary", { name = { contains = "libjvm" }, baseAddress = POSITIVE } },
      { "ModuleRequire", { source = { name = "jdk.management" },
        requiredModule = { name = "java.management" } }, absent = { 8 } },
      { "ModuleExport",
        { exportedPackage = { name = "java/lang", module = { name = "java.base" } } },
        absent = { 8 } },
      { "GCConfiguration", { youngCollector = "ParallelScavenge", oldCollector = "ParallelOld",
        parallelGCThreads = 3, gcTimeRatio = 77, isExplicitGCDisabled = true } },
      { "GCSurvivorConfiguration", { maxTenuringThreshold = 9, initialTenuringThreshold = 5 } },
      { "GCTLABConfiguration", { usesTLABs = true, minTLABSize = 4 * KB } },
      { "GCHeapConfiguration", { initialSize = 64 * MB, maxSize = 96 * MB, objectAlignment = 8,
        usesCompressedOops = true } },
      { "YoungGenerationConfiguration", { minSize = 16 * MB, maxSize = 24 * MB } },
      { "Flush", function(run, t)
        local previous
        for _, flush in ipairs(run.vm:events "jdk.Flush") do
          -- From JDK 21, two events may share an id.
          t:expect(not previous or flush.flushId == previous or flush.flushId == previous + 1,
            ("flush %d follows flush %s"):format(flush.flushId, previous))
          previous = flush.flushId
        end
        return { flushId = 1, elements = POSITIVE, size = POSITIVE }
      end, absent = { 8, 11 } },
    },
  },
}
