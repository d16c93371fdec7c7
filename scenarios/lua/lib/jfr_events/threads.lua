-- Threads, locks and safepoints.
local known = require "lib.jfr_events.known"

local MAIN, class, stack = known.MAIN_THREAD, known.class, known.stack
local WITHOUT_BIASED_LOCKS = { 21, 25 }

---The fields, and the id of the safepoint in which System.gc() ran.
---@param fields table
---@return fun(run: tare.OccasionRun, t: tare.Test): table
local function at_the_collection(fields)
  return function(run, t)
    fields.safepointId = t:expect_event(run.vm, "jdk.ExecuteVMOperation",
      { operation = { contains = "Collect" }, caller = MAIN }).safepointId
    return fields
  end
end

---@param run tare.OccasionRun
---@return table
local function brief_thread(run)
  return { thread = { javaName = "tare-brief", javaThreadId = run.facts.thread_id } }
end

---@type tare.Occasion[]
return {
  {
    gc = "serial",
    steps = "Threads.start Threads.sleep Threads.park Threads.await Threads.contend Heap.collect",
    events = {
      { "ThreadStart", brief_thread },
      { "ThreadEnd", brief_thread },
      { "ThreadSleep", { time = 0.023, duration = { at_least = 0.022 }, eventThread = MAIN,
        stackTrace = stack "Threads.sleep" } },
      { "ThreadPark", { parkedClass = class "Threads$Blocker", timeout = 0.017,
        stackTrace = stack "Threads.park" } },
      { "JavaMonitorEnter", { monitorClass = class "Threads$Contended", eventThread = MAIN,
        previousOwner = { javaName = "tare-holder" }, duration = { at_least = 0.029 } } },
      { "JavaMonitorWait", { monitorClass = class "Threads$Awaited", timeout = 0.019,
        timedOut = true, stackTrace = stack "Threads.await" } },
      { "JavaMonitorInflate", { monitorClass = class "Threads$Awaited",
        stackTrace = stack "Threads.await" } },
      { "ExecuteVMOperation", { operation = { contains = "Collect" }, caller = MAIN,
        safepoint = true, blocking = true } },
      { "SafepointBegin", at_the_collection { totalThreadCount = known.between(2, 100),
        jniCriticalThreadCount = 0 } },
      { "SafepointStateSynchronization", { safepointId = { at_least = 0 },
        runningThreadCount = known.between(0, 100) } },
      { "SafepointCleanup", at_the_collection {}, absent = { 25 } },
      { "SafepointCleanupTask", at_the_collection { name = { contains = "inline caches" } },
        absent = { 25 } },
      { "SafepointEnd", at_the_collection {} },
      { "Shutdown", { reason = "Shutdown requested from Java", eventThread = MAIN,
        stackTrace = stack "Provoke.main" } },
    },
  },
  {
    gc = "serial",
    flags = { "-XX:+UseBiasedLocking", "-XX:BiasedLockingStartupDelay=0" },
    steps = "Biases.take Biases.hash Biases.takeMany",
    events = {
      { "BiasedLockRevocation", { lockClass = class "Biases$Taken",
        previousOwner = { javaName = "tare-owner" } }, absent = WITHOUT_BIASED_LOCKS },
      { "BiasedLockSelfRevocation", { lockClass = class "Biases$Hashed",
        stackTrace = stack "Biases.hash" }, absent = WITHOUT_BIASED_LOCKS },
      { "BiasedLockClassRevocation", { revokedClass = class "Biases$Crowd",
        disableBiasing = false }, absent = WITHOUT_BIASED_LOCKS },
    },
  },
  {
    gc = "serial",
    flags = { "-Xss256k", "-XX:CompileCommand=quiet", "-XX:CompileCommand=exclude,tare.*::*",
      "-XX:CompileCommand=exclude,java.util.concurrent.locks.*::*" },
    steps = "Threads.overflow",
    events = {
      { "ReservedStackActivation", { eventThread = MAIN,
        method = { type = { name = { contains = "ReentrantLock" } } } }, silent = { 8 } },
    },
  },
}
