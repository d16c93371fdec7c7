-- Classes and metaspace.
local known = require "lib.jfr_events.known"

local MB, class, stack = known.MB, known.class, known.stack
local LOADER = { type = class "PayloadLoader" }

---@type tare.Occasion[]
return {
  {
    gc = "serial",
    steps = "Classes.keep Classes.unload",
    events = {
      { "ClassLoad", { loadedClass = class "Classes", stackTrace = stack "Provoke.main",
        definingClassLoader = { type = { name = { contains = "AppClassLoader" } } } } },
      { "ClassDefine", { definedClass = class "Payload", definingClassLoader = LOADER,
        stackTrace = stack "Classes.keep" } },
      { "ClassUnload", { unloadedClass = class "Payload", definingClassLoader = LOADER } },
      { "ClassLoaderStatistics", { classLoader = LOADER, classCount = 1 } },
      { "ClassLoadingStatistics", function(run)
        return { unloadedClassCount = run.facts.unloaded,
          loadedClassCount = known.between(run.facts.loaded, run.facts.loaded + 1000) }
      end },
    },
  },
  {
    gc = "serial",
    flags = { "-XX:MetaspaceSize=12m", "-XX:MaxMetaspaceSize=24m" },
    steps = "Classes.exhaustMetaspace",
    events = {
      { "MetaspaceGCThreshold", { oldValue = 12 * MB,
        newValue = known.between(12 * MB + 1, 24 * MB) } },
      { "MetaspaceAllocationFailure", { size = known.POSITIVE,
        stackTrace = stack "Classes.exhaustMetaspace" } },
      { "MetaspaceOOM", { size = known.POSITIVE,
        stackTrace = stack "Classes.exhaustMetaspace" } },
    },
  },
}
