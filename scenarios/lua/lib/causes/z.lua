local NO_OTHER_RULES = { "-XX:-ZProactive", "-XX:ZAllocationSpikeTolerance=0.1" }
local CREEP_TO_THE_TOP = { "occupy=86%", "idle=1100", "grow=10%,1600", "idle=500" }

---@type tare.CauseFamily
return {
  title = "ZGC",
  causes = {
    {
      name = "Warmup",
      enums = { "_z_warmup" },
      meaning = "ZGC starts a cycle as the heap first passes 10, 20 and 30% full, to learn how "
        .. "long a cycle takes.",
      when = "Up to three times after every start.",
      cure = "None is needed.",
      recipes = {
        {
          on = { z = "11+" },
          heap = "128m",
          steps = { "grow=36%,1000", "idle=1000" },
          trigger = "grow",
        },
      },
    },
    {
      name = "Allocation Rate",
      enums = { "_z_allocation_rate" },
      meaning = "At the present rate of allocation, a cycle must start now to end before memory "
        .. "runs out.",
      when = "All day under load: this is ZGC's ordinary cycle.",
      cure = "None is needed, unless cycles run back to back. Then raise `-Xmx`.",
      timing = true,
      recipes = {
        {
          on = { z = "11+" },
          heap = "128m",
          -- The rule waits for three warm-up cycles, and a fast machine would stall before each.
          steps = { "grow=40%,1000", "drop", "churn=12000%,1k" },
          trigger = "churn",
        },
      },
    },
    {
      name = "Allocation Stall",
      enums = { "_z_allocation_stall" },
      short = { "stall" },
      meaning = "A thread found no free memory, and waits for the cycle that this starts.",
      when = "Allocation bursts past ZGC's forecast, its threads get too little CPU, or live data "
        .. "nearly fills the heap.",
      cure = "Raise `-Xmx` or `-XX:ConcGCThreads`, or start cycles sooner with "
        .. "`-XX:SoftMaxHeapSize` or `-XX:ZAllocationSpikeTolerance`.",
      timing = true,
      recipes = {
        { on = { z = "11+" }, heap = "128m", steps = { "keep=110%,16k" }, trigger = "keep" },
      },
    },
    {
      name = "Proactive",
      enums = { "_z_proactive" },
      meaning = "The heap has grown, and the last cycle is so long ago that another costs almost "
        .. "no throughput.",
      when = "Under light load.",
      cure = "None is needed. `-XX:-ZProactive` turns it off (a diagnostic flag on JDK 11).",
      timing = true,
      recipes = {
        {
          on = { z = "11+" },
          heap = "128m",
          -- The rule waits for the end of warm-up, and then for a multiple of a cycle's mean time.
          steps = { "grow=40%,1000", "drop", "system-gc=12", "grow=15%,100", "idle=6000" },
          trigger = "grow",
        },
      },
    },
    {
      name = "High Usage",
      enums = { "_z_high_usage" },
      meaning = "Less than 5% of the heap is free, though allocation is too slow for any other "
        .. "rule to start a cycle.",
      when = "A slow leak or a filling cache has brought the heap near its limit.",
      cure = "Raise `-Xmx`, or look for the leak.",
      timing = true,
      recipes = {
        {
          on = { z = "17-21" },
          heap = "256m",
          flags = NO_OTHER_RULES,
          steps = CREEP_TO_THE_TOP,
          trigger = "occupy",
        },
        {
          on = { z = "25+" },
          heap = "256m",
          -- The generational rule passes over a young generation that promotion has emptied.
          flags = {
            "-XX:+UnlockDiagnosticVMOptions", "-XX:ZTenuringThreshold=14",
            table.unpack(NO_OTHER_RULES),
          },
          -- It remembers a burst, so the heap must fill evenly for the rate rule to keep quiet.
          steps = { "grow=84%,2000", "grow=8%,800", "idle=500" },
          trigger = "grow",
        },
      },
    },
    {
      name = "Timer",
      enums = { "_z_timer" },
      meaning = "No cycle ran for `-XX:ZCollectionInterval` seconds.",
      when = "Only where that flag is set, usually so that an idle service gives memory back.",
      cure = "Lengthen the interval, or set it to 0.",
      recipes = {
        {
          on = { z = "11" },
          heap = "128m",
          flags = { "-XX:ZCollectionInterval=1" },
          steps = { "idle=3000" },
          trigger = "-XX:ZCollectionInterval",
        },
        {
          on = { z = "17+" },
          heap = "128m",
          flags = { "-XX:ZCollectionInterval=0.2" },
          steps = { "idle=3000" },
          trigger = "-XX:ZCollectionInterval",
        },
      },
    },
  },
}
