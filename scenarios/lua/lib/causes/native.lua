local SMALL_METASPACE = { "-XX:MetaspaceSize=8m", "-XX:MaxMetaspaceSize=16m" }
local CODE_CACHE_GCS = {
  serial = "21+", parallel = "21+", g1 = "21+", z = "21+", shenandoah = "21+",
}

---@type tare.CauseFamily
return {
  title = "Metaspace and the code cache",
  causes = {
    {
      name = "Metadata GC Threshold",
      enums = { "_metadata_GC_threshold" },
      short = { "metaspace", "metadata" },
      meaning = "Class metadata passed its high-water mark, so the JVM tries to unload classes "
        .. "before it raises the mark.",
      when = "A few times as a large application starts, and for ever in one that generates "
        .. "proxies, scripts or accessors.",
      cure = "Set `-XX:MetaspaceSize` above what the application settles at.",
      recipes = {
        {
          on = { serial = "8+", parallel = "8+", g1 = "8+", z = "11+", shenandoah = "17+" },
          heap = "256m",
          flags = { "-XX:MetaspaceSize=8m" },
          steps = { "load-classes=8000", "idle=300" },
          trigger = "load-classes",
        },
        {
          on = { cms = "8-11" },
          heap = "256m",
          -- Otherwise CMS answers with a background cycle, which does not carry the cause.
          flags = { "-XX:MetaspaceSize=8m", "-XX:-CMSClassUnloadingEnabled" },
          steps = { "load-classes=8000" },
          trigger = "load-classes",
        },
      },
    },
    {
      name = "Metadata GC Clear Soft References",
      enums = { "_metadata_GC_clear_soft_refs" },
      short = { "clear-soft-refs" },
      meaning = "Metaspace is at its limit even after a collection. The JVM collects once more, "
        .. "clearing soft references, before it throws `OutOfMemoryError: Metaspace`.",
      when = "Class loaders leak, typically one per redeployment, or the limit is too low.",
      cure = "Find what holds the loaders (`jcmd PID VM.classloader_stats`), or raise "
        .. "`-XX:MaxMetaspaceSize`.",
      recipes = {
        {
          on = {
            serial = "11+", parallel = "11+", cms = "11", g1 = "11+", z = "11+", shenandoah = "17+",
          },
          heap = "256m",
          flags = SMALL_METASPACE,
          steps = { "load-classes=20000" },
          trigger = "-XX:MaxMetaspaceSize",
        },
      },
    },
    {
      name = "Last ditch collection",
      enums = { "_last_ditch_collection" },
      short = { "last-ditch" },
      meaning = "JDK 8's name for Metadata GC Clear Soft References: the final attempt before "
        .. "`OutOfMemoryError: Metaspace`.",
      when = "Class loaders leak, or the limit on metaspace is too low.",
      cure = "Find what holds the loaders (`jmap -clstats PID`), or raise `-XX:MaxMetaspaceSize`.",
      recipes = {
        {
          on = { serial = "8", parallel = "8", cms = "8", g1 = "8" },
          heap = "256m",
          flags = SMALL_METASPACE,
          steps = { "load-classes=20000" },
          trigger = "-XX:MaxMetaspaceSize",
        },
      },
    },
    {
      name = "CodeCache GC Threshold",
      enums = { "_codecache_GC_threshold" },
      short = { "code-cache" },
      meaning = "Compiled code has grown by a set share since code was last unloaded, and since "
        .. "JDK 20 only a collection unloads it.",
      when = "During warm-up, and in programs that keep generating hot code. Serial and Parallel "
        .. "pay with a full collection.",
      cure = "Raise `-XX:ReservedCodeCacheSize` or `-XX:SweeperThreshold`.",
      recipes = {
        {
          on = CODE_CACHE_GCS,
          heap = "256m",
          flags = { "-Xbatch", "-XX:SweeperThreshold=0.1" },
          steps = { "compile-classes=200", "idle=300" },
          trigger = "-XX:SweeperThreshold",
        },
      },
    },
    {
      name = "CodeCache GC Aggressive",
      enums = { "_codecache_GC_aggressive" },
      meaning = "The code cache is nearly full, so the JVM collects to throw out cold code.",
      when = "The cache was made small to save memory, or the hot code has outgrown it. The "
        .. "collections come in storms.",
      cure = "Raise `-XX:ReservedCodeCacheSize`.",
      recipes = {
        {
          on = CODE_CACHE_GCS,
          heap = "256m",
          flags = {
            "-Xbatch", "-XX:ReservedCodeCacheSize=16m", "-XX:StartAggressiveSweepingAt=90",
          },
          steps = { "compile-classes=200", "idle=300" },
          trigger = "-XX:StartAggressiveSweepingAt",
        },
      },
    },
  },
}
