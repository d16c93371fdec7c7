---@type tare.CauseFamily
return {
  title = "Shenandoah",
  causes = {
    {
      name = "Concurrent GC",
      enums = { "_shenandoah_concurrent_gc" },
      meaning = "The heuristics started a cycle. The log's `Trigger` line gives their reason, and "
        .. "only a recording gives this name.",
      when = "All day: this is Shenandoah's ordinary cycle.",
      cure = "None is needed, unless cycles run back to back. Then raise `-Xmx`.",
      recorded_only = true,
      recipes = {
        {
          on = { shenandoah = "17+" },
          heap = "256m",
          steps = { "churn=200%,1k", "idle=300" },
          trigger = "churn",
        },
      },
    },
    {
      name = "Allocation Failure During Evacuation",
      enums = { "_shenandoah_allocation_failure_evac" },
      short = { "evacuation-failure" },
      meaning = "There was no room for the copy of a live object. The cycle is cancelled, and "
        .. "finished with the program stopped.",
      when = "The heap is nearly full or badly fragmented.",
      cure = "Raise `-Xmx`, or the experimental `-XX:ShenandoahEvacReserve`.",
      timing = true,
      recipes = {
        {
          on = { shenandoah = "17+" },
          flags = { "-XX:+UnlockDiagnosticVMOptions", "-XX:ShenandoahGCHeuristics=aggressive" },
          steps = { "keep=70%,1k", "idle=2000" },
          trigger = "keep",
        },
      },
    },
    {
      name = "Upgrade To Full GC",
      enums = { "_shenandoah_upgrade_to_full_gc" },
      short = { "upgrade" },
      meaning = "A degenerated cycle freed too little, and gives way to a full collection.",
      when = "Live data nearly fills the heap. `OutOfMemoryError` is often next.",
      cure = "Raise `-Xmx`, or look for a leak.",
      timing = true,
      recipes = { { on = { shenandoah = "17+" }, steps = { "keep=110%,16k" }, trigger = "keep" } },
    },
    {
      name = "unknown GCCause",
      enums = { "_no_cause_specified" },
      short = { "unknown" },
      meaning = "What HotSpot prints for a cause that has no text. On JDK 25, Shenandoah's failure "
        .. "to allocate a humongous object is one.",
      when = "An array larger than a region finds no run of free regions.",
      cure = "Raise `-Xmx`, or split the arrays.",
      recipes = { { on = { shenandoah = "25+" }, steps = { "keep=110%,6%" }, trigger = "keep" } },
    },
    {
      name = "Stopping VM",
      enums = { "_shenandoah_stop_vm" },
      meaning = "The JVM is exiting, and cancels any cycle. It is no collection.",
      when = "At every orderly exit.",
      cure = "None is needed.",
      recipes = { { on = { shenandoah = "17+" }, steps = {} } },
    },
  },
}
