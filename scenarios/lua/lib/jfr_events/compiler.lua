-- The compilers and the code cache.
local known = require "lib.jfr_events.known"

local KB, MB, POSITIVE, between = known.KB, known.MB, known.POSITIVE, known.between
local HOT_METHOD = { type = known.class "Payload", name = "applyAsInt" }
local C2 = { method = HOT_METHOD, compileLevel = 4, isOsr = false }
local ONLY_THE_PAYLOAD = { "-Xbatch", "-XX:CompileCommand=quiet",
  "-XX:CompileCommand=compileonly,tare.events.Payload::*" }
local CACHE_BYTES = 6 * MB
local AT_THE_END = { period = "endChunk" }
local WITHOUT_A_SWEEPER = { 21, 25 }

---The fields, and the id of C2's compilation of the hot method.
---@param fields table
---@return fun(run: tare.OccasionRun, t: tare.Test): table
local function in_its_compilation(fields)
  return function(run, t)
    fields.compileId = t:expect_event(run.vm, "jdk.Compilation", C2).compileId
    return fields
  end
end

---@type tare.Occasion[]
return {
  {
    gc = "serial",
    flags = { "-XX:CICompilerCount=3", "-XX:+TieredCompilation", "-Xbatch",
      "-XX:CompileCommand=quiet", "-XX:CompileCommand=compileonly,tare.events.Payload::*" },
    steps = "Code.heat",
    events = {
      -- HotSpot spells it "succeded".
      { "Compilation", { method = HOT_METHOD, compileLevel = 4, succeded = true,
        codeSize = POSITIVE } },
      { "CompilerPhase", in_its_compilation { phase = { contains = "Final Code" } } },
      { "CompilerInlining", in_its_compilation { caller = HOT_METHOD, callee = { name = "mix" },
        succeeded = true } },
      { "CompilerStatistics", function(run)
        local compiled = #run.vm:events "jdk.Compilation"
        return { compileCount = between(compiled, compiled + 10), bailoutCount = 0 }
      end, settings = AT_THE_END },
      { "CompilerConfiguration", { threadCount = 3, tieredCompilation = true } },
    },
  },
  {
    gc = "serial",
    flags = { "-XX:MaxNodeLimit=1000", "-XX:NodeLimitFudgeFactor=100", "-Xbatch",
      "-XX:-TieredCompilation", "-XX:CompileCommand=compileonly,java.lang.*::*",
      "-XX:CompileCommand=quiet", "-XX:CompileCommand=compileonly,tare.events.Payload::*",
      "-XX:CompileCommand=inline,java.lang.*::*", "-XX:LoopUnrollLimit=10000" },
    steps = "Code.heat",
    also = { Compilation = {} },
    events = {
      { "CompilationFailure", function(run, t)
        return { failureMessage = { contains = "nodes" }, compileId = t:expect_event(run.vm,
          "jdk.Compilation", { method = HOT_METHOD, succeded = false }).compileId }
      end },
    },
  },
  {
    gc = "serial",
    flags = { "-XX:ReservedCodeCacheSize=6m", "-XX:InitialCodeCacheSize=4m",
      "-XX:-UseCodeCacheFlushing", "-XX:TieredStopAtLevel=3", table.unpack(ONLY_THE_PAYLOAD) },
    steps = "Code.fillCache",
    events = {
      { "CodeCacheFull", { fullCount = POSITIVE, methodCount = { at_least = 100 },
        unallocatedCapacity = between(0, 600 * KB) } },
      { "CodeCacheStatistics", { fullCount = POSITIVE, methodCount = { at_least = 100 } },
        settings = AT_THE_END },
      { "CodeCacheConfiguration", { reservedSize = CACHE_BYTES, initialSize = 4 * MB } },
      { "SweepCodeCache", { sweptCount = { at_least = 100 } }, absent = WITHOUT_A_SWEEPER },
      { "CodeSweeperStatistics", { sweepCount = POSITIVE }, absent = WITHOUT_A_SWEEPER,
        settings = AT_THE_END },
      { "CodeSweeperConfiguration", { sweeperEnabled = true, flushingEnabled = false },
        absent = WITHOUT_A_SWEEPER },
    },
  },
}
