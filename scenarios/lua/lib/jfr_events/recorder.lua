-- What JFR says of itself when it is in trouble.
local known = require "lib.jfr_events.known"

---@type tare.Occasion[]
return {
  {
    gc = "serial",
    heap = "32m",
    flags = { "-XX:+CrashOnOutOfMemoryError", "-XX:+IgnoreUnrecognizedVMOptions",
      "-XX:-CreateCoredumpOnCrash" },
    steps = "Heap.fill",
    crashes = true,
    events = {
      { "DumpReason",
        { reason = { one_of = { "Out of Memory", "Crash", "CrashOnOutOfMemoryError" } },
        recordingId = -1 } },
    },
  },
  {
    gc = "serial",
    flags = { '-XX:FlightRecorderOptions=repository="{dir}",memorysize=1m' },
    steps = "Activity.flood",
    also = { JavaExceptionThrow = { stackTrace = false } },
    events = {
      -- The first loss is all the loss so far.
      { "DataLoss", function(run)
        local first = run.vm:events("jdk.DataLoss")[1] or {}
        return { amount = known.POSITIVE, total = { at_least = first.amount or 1 } }
      end, silent = { 21, 25 } },
    },
  },
}
