---@type tare.CauseFamily
return {
  title = "G1",
  causes = {
    {
      name = "G1 Evacuation Pause",
      enums = { "_g1_inc_collection_pause" },
      short = { "evacuation" },
      meaning = "Eden is used up, and G1 copies what survives: its ordinary young or mixed "
        .. "collection. On JDK 11 a full collection carries this name too.",
      when = "All day.",
      cure = "None is needed. A larger heap or `-XX:MaxGCPauseMillis` makes them rarer.",
      recipes = { { on = { g1 = "8+" }, steps = { "churn=300%,1k" }, trigger = "churn" } },
    },
    {
      name = "G1 Humongous Allocation",
      enums = { "_g1_humongous_allocation" },
      short = { "humongous" },
      meaning = "An object of half a region or more took the old generation past the point at "
        .. "which marking starts, or found no run of free regions.",
      when = "Large arrays come and go: whole responses, file contents, growing buffers.",
      cure = "Reuse or split them, or raise `-Xmx`. A `-XX:G1HeapRegionSize` of over twice their "
        .. "size removes the cause, but in a tight heap it can make the pauses much longer.",
      recipes = { { on = { g1 = "8+" }, steps = { "churn=300%,region" }, trigger = "churn" } },
    },
    {
      name = "G1 Periodic Collection",
      enums = { "_g1_periodic_collection" },
      short = { "periodic" },
      meaning = "No collection ran for `-XX:G1PeriodicGCInterval`, so G1 starts one to give "
        .. "memory back to the system.",
      when = "In an idle service where that flag is set, often by a container image.",
      cure = "Lengthen the interval, or set it to 0.",
      recipes = {
        {
          on = { g1 = "17+" },
          flags = { "-XX:G1PeriodicGCInterval=200" },
          steps = { "idle=3000" },
          trigger = "-XX:G1PeriodicGCInterval",
        },
      },
    },
    {
      name = "G1 Preventive Collection",
      enums = { "_g1_preventive_collection" },
      short = { "preventive" },
      meaning = "G1 collects early, because later the survivors might not fit in the free regions.",
      when = "On JDK 17, when the heap is nearly full or large objects arrive in bursts.",
      cure = "Raise `-Xmx`, or set `-XX:+UnlockDiagnosticVMOptions -XX:-G1UsePreventiveGC`. JDK 21 "
        .. "no longer has it.",
      recipes = { { on = { g1 = "17" }, steps = { "keep=110%,16k" }, trigger = "keep" } },
    },
    {
      name = "G1 Compaction Pause",
      enums = { "_g1_compaction_pause" },
      short = { "compaction" },
      meaning = "Young and mixed collections freed too little, so G1 stops the program and "
        .. "compacts the whole heap.",
      when = "Live data nearly fills the heap, or marking ends too late. `OutOfMemoryError` is "
        .. "often next.",
      cure = "Raise `-Xmx`, look for a leak, or start marking sooner with a larger "
        .. "`-XX:G1ReservePercent`.",
      recipes = { { on = { g1 = "17+" }, steps = { "keep=110%,16k" }, trigger = "keep" } },
    },
  },
}
