local EVERY_GC = {
  serial = "8+", parallel = "8+", cms = "8-11", g1 = "8+", z = "11+", shenandoah = "17+",
}
local GCS_THAT_COLLECT_FOR_TOOLS = {
  serial = "8+", parallel = "8+", cms = "8-11", g1 = "8+", z = "21+", shenandoah = "21+",
}

---@type tare.CauseFamily
return {
  title = "Asked for by code or a tool",
  causes = {
    {
      name = "System.gc()",
      enums = { "_java_lang_system_gc" },
      short = { "explicit" },
      meaning = "Java code called `System.gc()` or `Runtime.gc()`.",
      when = "RMI calls it hourly, NIO calls it when direct memory runs short, and so do some "
        .. "libraries.",
      cure = "`-XX:+ExplicitGCInvokesConcurrent` shortens the pause. `-XX:+DisableExplicitGC` "
        .. "removes it, but direct buffers may then run out.",
      recipes = { { on = EVERY_GC, steps = { "system-gc=1" }, trigger = "system-gc" } },
    },
    {
      name = "Diagnostic Command",
      enums = { "_dcmd_gc_run" },
      short = { "jcmd", "dcmd", "gc-run" },
      meaning = "Someone ran `jcmd PID GC.run`. JDK 8 reports that as System.gc().",
      when = "An operator or a scheduled script tries to free memory.",
      cure = "Stop the caller. `-XX:+DisableExplicitGC` has no effect on it.",
      recipes = {
        {
          on = {
            serial = "11+", parallel = "11+", cms = "11", g1 = "11+", z = "11+", shenandoah = "17+",
          },
          steps = { "jcmd=GC.run" },
          trigger = "jcmd",
        },
      },
    },
    {
      name = "Heap Inspection Initiated GC",
      enums = { "_heap_inspection" },
      short = { "histogram" },
      meaning = "A class histogram of live objects was asked for, and the dead are removed first.",
      when = "Monitoring runs `jmap -histo:live` or `jcmd PID GC.class_histogram`, or a recording "
        .. "has the `jdk.ObjectCount` event on.",
      cure = "Count all objects (`jcmd PID GC.class_histogram -all`), or turn that event off.",
      recipes = {
        {
          on = GCS_THAT_COLLECT_FOR_TOOLS,
          steps = { "jcmd=GC.class_histogram" },
          trigger = "jcmd",
        },
      },
    },
    {
      name = "Heap Dump Initiated GC",
      enums = { "_heap_dump" },
      meaning = "A dump of live objects was asked for, and the dead are removed first.",
      when = "Someone runs `jmap -dump:live` or `jcmd PID GC.heap_dump`, or calls a management "
        .. "endpoint that dumps the heap.",
      cure = "Dump all objects (`-all`), on an instance that takes no traffic: the dump itself "
        .. "pauses too.",
      recipes = {
        { on = GCS_THAT_COLLECT_FOR_TOOLS, steps = { "heap-dump" }, trigger = "heap-dump" },
      },
    },
    {
      name = "JvmtiEnv ForceGarbageCollection",
      enums = { "_jvmti_force_gc" },
      short = { "jvmti" },
      meaning = "A native agent called JVMTI's `ForceGarbageCollection`.",
      when = "A memory profiler or a monitoring agent wants to see live objects only.",
      cure = "Turn that feature of the agent off. `-XX:+DisableExplicitGC` has no effect on it.",
      recipes = { { on = EVERY_GC, steps = { "jvmti-gc" }, trigger = "jvmti-gc" } },
    },
    {
      name = "Full GC for -Xshare:dump",
      enums = { "_archive_time_gc" },
      short = { "xshare-dump", "cds" },
      meaning = "The JVM compacts the heap before it writes objects to a class data archive.",
      when = "In the build step that makes the archive, and never in the application.",
      cure = "None is needed.",
      recipes = {
        {
          on = { g1 = "17" },
          heap = "128m",
          flags = { "-Xshare:dump", "-XX:SharedArchiveFile={dir}/classes.jsa" },
          steps = {},
          trigger = "-Xshare",
        },
      },
    },
  },
}
