local WHEN = "Never, unless a test's `-XX:+WhiteBoxAPI` and classes were shipped by mistake."
local CURE = "Remove that flag."

---@param request string
---@param on table<string, string>
---@return tare.Recipe[]
local function ask_for(request, on)
  return {
    {
      on = on,
      flags = { "-XX:+UnlockDiagnosticVMOptions", "-XX:+WhiteBoxAPI", "-Xbootclasspath/a:{jar}" },
      -- Some requests return before their collection has begun.
      steps = { "whitebox=" .. request, "idle=300" },
      trigger = "whitebox",
    },
  }
end

---@type tare.CauseFamily
return {
  title = "HotSpot's testing interface",
  causes = {
    {
      name = "WhiteBox Initiated Young GC",
      enums = { "_wb_young_gc" },
      short = { "whitebox-young" },
      meaning = "A test asked for a young collection. A GC without generations runs a whole one.",
      when = WHEN,
      cure = CURE,
      recipes = ask_for("young", {
        serial = "8+", parallel = "8+", cms = "8-11", g1 = "8+", z = "11+", shenandoah = "17+",
      }),
    },
    {
      name = "WhiteBox Initiated Full GC",
      enums = { "_wb_full_gc" },
      short = { "whitebox-full" },
      meaning = "A test asked for a full collection. JDK 8 reports that as Last ditch collection.",
      when = WHEN,
      cure = CURE,
      recipes = ask_for("full", {
        serial = "11+", parallel = "11+", cms = "11", g1 = "11+", z = "11+", shenandoah = "17+",
      }),
    },
    {
      name = "WhiteBox Initiated Concurrent Mark",
      enums = { "_wb_conc_mark" },
      short = { "whitebox-mark" },
      meaning = "A test asked G1 to start marking.",
      when = WHEN,
      cure = CURE,
      recipes = ask_for("mark", { g1 = "8-17" }),
    },
    {
      name = "WhiteBox Initiated Run to Breakpoint",
      enums = { "_wb_breakpoint" },
      short = { "whitebox-breakpoint" },
      meaning = "A test started a concurrent cycle in order to halt it at a named phase.",
      when = WHEN,
      cure = CURE,
      recipes = ask_for("breakpoint", { g1 = "17+", z = "17+", shenandoah = "17+" }),
    },
  },
}
