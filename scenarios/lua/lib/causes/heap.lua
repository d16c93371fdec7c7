---@type tare.CauseFamily
return {
  title = "A full heap",
  causes = {
    {
      name = "Allocation Failure",
      enums = { "_allocation_failure" },
      short = { "alloc-failure" },
      meaning = "An allocation found no room. Under Serial, Parallel and CMS this is the ordinary "
        .. "young collection. Under Shenandoah, and G1 on JDK 8, the GC has fallen behind.",
      when = "All day in the first case. In the second, when live data nearly fills the heap or "
        .. "the program allocates faster than a cycle frees.",
      cure = "Young collections need none, and a larger young generation makes them rarer. For "
        .. "full or degenerated ones, raise `-Xmx` or look for a leak.",
      recipes = {
        {
          on = { serial = "8+", parallel = "8+", cms = "8-11" },
          steps = { "churn=300%,1k" },
          trigger = "churn",
        },
        { on = { g1 = "8", shenandoah = "17+" }, steps = { "keep=110%,16k" }, trigger = "keep" },
      },
    },
    {
      name = "Ergonomics",
      enums = { "_adaptive_size_policy" },
      meaning = "Parallel expects the next promotion not to fit in the old generation, and "
        .. "collects the whole heap first.",
      when = "The old generation is nearly full, from a leak, a growing cache or early promotion.",
      cure = "Raise `-Xmx`, keep less, or enlarge the survivor spaces so that less is promoted.",
      recipes = { { on = { parallel = "8-21" }, steps = { "keep=110%,16k" }, trigger = "keep" } },
    },
    {
      name = "GCLocker Initiated GC",
      enums = { "_gc_locker" },
      meaning = "A collection was due while native code held an array in a JNI critical region. "
        .. "It ran when the last thread left its region.",
      when = "Threads compress, checksum or encode through JNI, as `java.util.zip` does, while "
        .. "others allocate.",
      cure = "Hand native code direct buffers or smaller pieces, or move to a GC that pins: "
        .. "Shenandoah, or G1 from JDK 22.",
      timing = true,
      recipes = {
        {
          on = { serial = "8-21", parallel = "8-21", cms = "8-11", g1 = "8-21" },
          steps = { "jni-critical=5", "churn=1000%,1k" },
          trigger = "jni-critical",
        },
      },
    },
  },
}
