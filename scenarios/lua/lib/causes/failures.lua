-- What people search for when a GC is in trouble. HotSpot has no cause for these, and words each
-- differently from one JDK to the next, so each has the signs that prove it.

local LONG_REACH_SECONDS = 0.3
-- G1 wastes up to a third of a region on objects that are not humongous.
local FRAGMENTED_BELOW_SHARE = 0.6
local LARGER_HEAP = { "-Xmx400%" }
local LOG_SAFEPOINTS = '-Xlog:safepoint:file="{dir}/gc.log"'
local PROMOTING = { "replace=47%,600%,1k" }

---@type tare.Sign
local FULL_WITH_ROOM = {
  holds = function(line)
    local cause, used, capacity = line:match("Full G?C? ?%((.-)%) +(%d+)[KM]%->%d+[KM]%((%d+)[KM]")
    return cause ~= nil and (cause:find("^G1 [HC]") ~= nil or cause == "Allocation Failure")
      and tonumber(used) < FRAGMENTED_BELOW_SHARE * tonumber(capacity)
  end,
  awk = [[/Full (GC )?\((G1 [HC]|Allocation Failure)/ && ]]
    .. [[match($0, /[0-9]+[KM]->[0-9]+[KM]\([0-9]+/) ]]
    .. "{ split(substr($0, RSTART, RLENGTH), n, /[^0-9]+/); "
    .. ("if (n[1] < %g * n[3]) print }"):format(FRAGMENTED_BELOW_SHARE),
}

---@type tare.Sign
local SLOW_TO_STOP = {
  holds = function(line)
    local seconds = tonumber(line:match("threads took: (%d+%.%d+)") or "0")
    local nanoseconds = tonumber(line:match("Reaching safepoint: (%d+)") or "0")
    return seconds + nanoseconds / 1e9 >= LONG_REACH_SECONDS
  end,
  awk = ([[{ for (i = 2; i < NF; i++) if ($i == "took:" && $(i + 1) >= %g || ]]
    .. [[$(i - 1) $i == "Reachingsafepoint:" && $(i + 1) >= %.0f) print }]])
    :format(LONG_REACH_SECONDS, LONG_REACH_SECONDS * 1e9),
}

---@type tare.CauseFamily
return {
  title = "Failures",
  causes = {
    {
      name = "Evacuation Failure",
      short = { "to-space exhausted", "to-space overflow", "evacuation failed" },
      meaning = "The GC had no free region to copy a live object into. G1 leaves it in place, "
        .. "which is slow, and logs `to-space exhausted` up to JDK 17.",
      when = "The heap is nearly full, or much survives at once. A full collection is often next.",
      cure = "Raise `-Xmx`. If little is live, raise `-XX:G1ReservePercent`, or drop a fixed size "
        .. "of the young generation.",
      finding = "evacuation-failure",
      sign = {
        texts = { "(to-space exhausted)", "To-space exhausted", "(Evacuation Failure",
          "Allocation Failure During Evacuation" },
      },
      timing = true,
      recipes = {
        {
          on = { g1 = "8+" }, steps = { "replace=75%,600%,1k" }, trigger = "replace",
          cure = { "-Xmx400%", "-XX:G1ReservePercent=35" },
        },
        {
          on = { shenandoah = "17+" },
          flags = { "-XX:+UnlockDiagnosticVMOptions", "-XX:ShenandoahGCHeuristics=aggressive" },
          steps = { "keep=70%,1k", "idle=2000" }, trigger = "keep", cure = { "-Xmx800%" },
        },
      },
    },
    {
      name = "Concurrent Mode Failure",
      short = { "cmf" },
      meaning = "The old generation filled before CMS had finished its cycle, so it is collected "
        .. "with the program stopped. JDK 11 says so only with `-Xlog:gc=debug`.",
      when = "Cycles start too late, or the program promotes faster than they free.",
      cure = "Raise `-Xmx`, or start cycles sooner with `-XX:CMSInitiatingOccupancyFraction` and "
        .. "`-XX:+UseCMSInitiatingOccupancyOnly`.",
      finding = "concurrent-mode-failure",
      sign = { texts = { "(concurrent mode failure)", "Concurrent mode failure" } },
      timing = true,
      recipes = {
        { on = { cms = "8" }, steps = PROMOTING, trigger = "replace", cure = { "-Xmx800%" } },
        {
          on = { cms = "11" }, flags = { '-Xlog:gc=debug:file="{dir}/gc.log"' },
          steps = PROMOTING, trigger = "replace", cure = { "-Xmx800%" },
        },
      },
    },
    {
      name = "Promotion Failed",
      short = { "promotion failure" },
      meaning = "A young collection found no room in the old generation for what survived, and a "
        .. "full collection follows. Parallel on JDK 8 marks it only with `--`.",
      when = "Much more survives than usual, or the old generation is small or, under CMS, "
        .. "fragmented.",
      cure = "Give the old generation more room, with a larger `-Xmx` or a smaller `-Xmn`.",
      finding = "promotion-failure",
      sign = { texts = { "(promotion failed)", "Promotion failed", "--[PSYoungGen" } },
      recipes = {
        {
          on = { serial = "8+", parallel = "8+", cms = "8-11" }, flags = { "-Xmn75%" },
          steps = { "keep=66%,1k" }, trigger = "keep", cure = { "-Xmn16%" },
        },
      },
    },
    {
      name = "Degenerated GC",
      short = { "degenerated", "degenerated cycle", "Pause Degenerated GC" },
      meaning = "Memory ran out during a cycle of Shenandoah's, which it then finishes with the "
        .. "program stopped.",
      when = "The program allocates faster than a cycle frees, or the heap is nearly full.",
      cure = "Raise `-Xmx` or `-XX:ConcGCThreads`, or allocate less.",
      finding = "degenerated",
      sign = { texts = { ") Pause Degenerated GC" } },
      timing = true,
      recipes = {
        {
          on = { shenandoah = "17+" }, steps = { "keep=110%,16k" }, trigger = "keep",
          cure = LARGER_HEAP,
        },
      },
    },
    {
      name = "Shenandoah Full GC",
      short = { "shenandoah-full" },
      meaning = "Degenerated cycles did not make room, so Shenandoah compacts the whole heap with "
        .. "the program stopped.",
      when = "Live data nearly fills the heap, or a large array finds no run of free regions.",
      cure = "Raise `-Xmx`, or look for a leak.",
      sign = { texts = { ") Pause Full", "Upgrade To Full GC", "upgrading to Full GC" } },
      timing = true,
      recipes = {
        {
          on = { shenandoah = "17+" }, steps = { "keep=110%,16k" }, trigger = "keep",
          cure = LARGER_HEAP,
        },
      },
    },
    {
      name = "Humongous Fragmentation",
      short = { "fragmentation", "humongous-full" },
      meaning = "G1 collects the whole heap although 40% or more of it is free, because no run of "
        .. "free regions is long enough for an array. Before JDK 21 it never moves humongous "
        .. "objects, so `OutOfMemoryError` may follow.",
      when = "Large arrays of different sizes and lifetimes come and go.",
      cure = "Split or reuse the arrays, or raise `-Xmx`. Larger regions may only fill the heap.",
      sign = FULL_WITH_ROOM,
      recipes = {
        {
          on = { g1 = "8+" }, steps = { "fragment=88%,region", "churn=16%,16%" },
          trigger = "fragment", cure = { "-Xmx200%" },
        },
      },
    },
    {
      name = "GC Overhead Limit Exceeded",
      short = { "overhead" },
      meaning = "Several full collections in a row took 98% of the time and left under 2% of the "
        .. "heap free, so the JVM throws `OutOfMemoryError`.",
      when = "A slow leak of small objects has filled the heap.",
      cure = "Find the leak, or raise `-Xmx`. `-XX:-UseGCOverheadLimit` only changes the message.",
      sign = { in_output = true, texts = { "OutOfMemoryError: GC overhead limit exceeded" } },
      timing = true,
      recipes = {
        {
          on = { parallel = "8+" }, heap = "32m", steps = { "creep=110%,32" }, trigger = "creep",
          cure = LARGER_HEAP,
        },
      },
    },
    {
      name = "Long Time To Safepoint",
      short = { "time to safepoint", "ttsp", "safepoint", "reaching safepoint",
        "stopping threads took" },
      meaning = "One thread took 300 ms or more to stop, while the others waited. No collection's "
        .. "pause includes that time.",
      when = "A thread is in a long counted loop or in an intrinsic, such as a huge copy or "
        .. "search, or it waits for a page or a CPU.",
      cure = "`-XX:+SafepointTimeout -XX:SafepointTimeoutDelay=100` names the thread. For a loop, "
        .. "set `-XX:+UseCountedLoopSafepoints`; for an intrinsic, work in smaller pieces.",
      finding = "safepoint",
      sign = SLOW_TO_STOP,
      timing = true,
      recipes = {
        {
          on = { serial = "8", parallel = "8", cms = "8", g1 = "8" },
          flags = { "-Xbatch", "-XX:+PrintGCApplicationStoppedTime" },
          steps = { "counted-loop=1000", "system-gc=2" }, trigger = "counted-loop",
          cure = { "-XX:+UseCountedLoopSafepoints" },
        },
        {
          on = { serial = "11+", parallel = "11+", cms = "11" },
          flags = { "-Xbatch", LOG_SAFEPOINTS },
          steps = { "counted-loop=1000", "system-gc=2" }, trigger = "counted-loop",
          cure = { "-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000" },
        },
        {
          on = { g1 = "11+", z = "11+", shenandoah = "17+" }, heap = "256m",
          flags = { "-Xbatch", LOG_SAFEPOINTS },
          steps = { "search-text=1000", "system-gc=2" }, trigger = "search-text",
          cure = { "-XX:+UnlockDiagnosticVMOptions", "-XX:-SpecialStringIndexOf" },
        },
      },
    },
  },
}
