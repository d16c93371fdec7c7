-- The shipped workloads. A new one is a class in workloads/ and an entry in one of these lists.

---@class tare.WorkloadDefinition
---@field summary string?
---@field class string?
---@field jars string[]? shipped beside tare's own
---@field first_jdk integer?
---@field operation string what one is
---@field tally string? the name of the worker's second count
---@field paces_tally boolean? its rate applies to that count
---@field level string? the name of the amount that it holds
---@field blocks boolean? its workers count the time that they wait
---@field achieves table<string, string|false>? by reading, the parameter that asks for it
---@field one_worker boolean? its parameter `threads` counts others
---@field allocates boolean? its window must span several collections
---@field fewest_cores integer?
---@field heap string?
---@field shortest_warmup number in seconds, like the next two
---@field longest_warmup number
---@field window number
---@field shares table<string, table<string, number>>? known, by type of profile and method
---@field parameters table<string, tare.Parameter>
---@field tailor (fun(out: tare.Workload, arguments: table<string, string>))? sets what varies

---@type table<string, tare.WorkloadDefinition>
local all = {}
for _, group in ipairs { "memory", "threads", "code", "programs", "shapes" } do
  for name, definition in pairs(require("lib.workloads." .. group)) do
    all[name] = definition
  end
end
return all
