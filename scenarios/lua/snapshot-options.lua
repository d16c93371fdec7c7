-- What does each switch of a snapshot configuration cost in tare's agent?
-- Each line adds to the one before it. Every launch's folder has its snapshot.json.
local tare = require "tare"

---@param name string
---@param snapshot table
---@return table
local function agent(name, snapshot)
  return { "tare", name = name, snapshot = snapshot }
end

tare.overhead {
  workload = "alloc-storm",
  profilers = {
    agent("all off", {}),
    agent("GC runs", { gc = true }),
    agent("CPU by method", { gc = true, cpu = { granularity = "method" } }),
    agent("CPU by trace and thread", { gc = true, cpu = { by_thread = true } }),
    agent("allocations by method",
      { gc = true, cpu = { by_thread = true }, allocations = { granularity = "method" } }),
    agent("everything", {
      gc = true, cpu = { by_thread = true }, monitors = { by_thread = true },
      allocations = { by_thread = true, by_type = true, min = "1m" },
    }),
  },
  max_time = "40s",
}
