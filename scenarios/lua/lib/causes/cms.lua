---@param jdks string
---@return tare.Recipe[]
local function cycle_on(jdks)
  return {
    {
      on = { cms = jdks },
      flags = {
        "-XX:CMSInitiatingOccupancyFraction=20", "-XX:+UseCMSInitiatingOccupancyOnly",
        "-XX:CMSWaitDuration=100", "-XX:CMSMaxAbortablePrecleanTime=50",
      },
      steps = { "keep=35%,16k", "churn=100%,1k", "await-cycles=2,3000" },
      trigger = "-XX:CMSInitiatingOccupancyFraction",
    },
  }
end

---@type tare.CauseFamily
return {
  title = "CMS",
  causes = {
    {
      name = "CMS Initial Mark",
      enums = { "_cms_initial_mark" },
      short = { "initial-mark" },
      meaning = "The pause that opens a CMS cycle. JDK 11 logs the pause without a cause.",
      when = "Whenever the old generation passes the occupancy at which cycles start.",
      cure = "None is needed. If cycles never stop, live data is above "
        .. "`-XX:CMSInitiatingOccupancyFraction`: raise that, or `-Xmx`.",
      recipes = cycle_on "8",
    },
    {
      name = "CMS Final Remark",
      enums = { "_cms_final_remark" },
      short = { "final-remark", "remark" },
      meaning = "The pause that completes marking. JDK 11 logs the pause without a cause.",
      when = "Once in each CMS cycle. It is long when eden is full.",
      cure = "`-XX:+CMSScavengeBeforeRemark` and `-XX:+ParallelRefProcEnabled` shorten it.",
      recipes = cycle_on "8",
    },
    {
      name = "CMS Concurrent Mark",
      enums = { "_cms_concurrent_mark" },
      meaning = "A recording's name for a whole background cycle of CMS.",
      when = "Whenever the old generation passes the occupancy at which cycles start.",
      cure = "None is needed. A higher `-XX:CMSInitiatingOccupancyFraction` makes cycles rarer.",
      recorded_only = true,
      recipes = cycle_on "8-11",
    },
  },
}
