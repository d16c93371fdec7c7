local NEVER_SET = "HotSpot has kept the text, but from JDK 8 on no code asks for such a collection"

---@type tare.CauseFamily
return {
  title = "Unreachable",
  causes = {
    {
      name = "FullGCAlot",
      enums = { "_full_gc_alot" },
      meaning = "A stress mode that forces full collections.",
      unreachable = "only a debug build of HotSpot accepts -XX:+FullGCALot",
    },
    {
      name = "ScavengeAlot",
      enums = { "_scavenge_alot" },
      meaning = "A stress mode that forces young collections.",
      unreachable = "only a debug build of HotSpot accepts -XX:+ScavengeALot",
    },
    {
      name = "Allocation Profiler",
      enums = { "_allocation_profiler" },
      meaning = "The last collection of the `-Xaprof` profiler.",
      unreachable = "that profiler is gone, and JDK 8 already refuses -Xaprof",
    },
    {
      name = "No GC",
      enums = { "_no_gc" },
      meaning = "What `jstat -gccause` shows between collections.",
      unreachable = "it stands for the absence of a collection",
    },
    {
      name = "Tenured Generation Full",
      enums = { "_tenured_generation_full" },
      meaning = "Serial's old generation is full. Logs say Allocation Failure.",
      unreachable = NEVER_SET,
    },
    {
      name = "CMS Generation Full",
      enums = { "_cms_generation_full" },
      meaning = "CMS's old generation is full. Logs say Allocation Failure.",
      unreachable = NEVER_SET,
    },
    {
      name = "Old Generation Expanded On Last Scavenge",
      enums = { "_old_generation_expanded_on_last_scavenge" },
      meaning = "The previous young collection had to grow the old generation.",
      unreachable = NEVER_SET,
    },
    {
      name = "Old Generation Too Full To Scavenge",
      enums = { "_old_generation_too_full_to_scavenge" },
      meaning = "The old generation has no room for what a young collection would promote.",
      unreachable = NEVER_SET,
    },
    {
      name = "Update Allocation Context Stats",
      enums = { "_update_allocation_context_stats_inc", "_update_allocation_context_stats_full" },
      meaning = "A collection to refresh G1's figures for each allocation context.",
      unreachable = "only JDK 8 has the text, and no code in OpenJDK asks for such a collection",
    },
    {
      name = "Traversal GC",
      enums = { "_shenandoah_traversal_gc" },
      meaning = "A cycle of Shenandoah's traversal mode.",
      unreachable = "that mode was removed, and none of the checked JDKs has the text",
    },
    {
      name = "Humongous Allocation Failure",
      enums = { "_shenandoah_humongous_allocation_failure" },
      meaning = "Shenandoah found no run of free regions for a large object.",
      unreachable = 'none of the checked JDKs has the text; JDK 25 calls it "unknown GCCause"',
    },
    {
      name = "ILLEGAL VALUE - last gc cause - ILLEGAL VALUE",
      enums = { "_last_gc_cause" },
      meaning = "The last member of HotSpot's list of causes.",
      unreachable = "it only marks where that list ends",
    },
  },
}
