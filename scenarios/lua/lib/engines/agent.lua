-- tare's own agent. Without a snapshot configuration it collects all that any fold could want.
local native = require "tare.native"
local profile_type = require "tare.profile_type"
local start = require "lib.engines.start"

local LIBRARY = "libtare.so"

---@type tare.Sampler
local ALLOCATIONS = {
  interval = "512k", unit = "size", least = "1k", basis = "bytes",
  first_jdk = 11, because = "JVMTI samples allocations only from JDK 11",
}
---@type table<string, tare.Sampler>
local SAMPLERS = {
  cpu = { interval = "10ms", unit = "time", least = "100us", basis = "cpu" },
  wall = { interval = "50ms", unit = "time", least = "1ms", basis = "threads" },
  heap = ALLOCATIONS,
  threads = { interval = "250ms", unit = "time", least = "10ms", basis = "clock" },
  contention = { summary = "Waits for monitors", interval = "10us", unit = "time", least = "1ns" },
  peak_heap = ALLOCATIONS,
  heap_alloc = ALLOCATIONS,
  gc = {},
}

---@type tare.Engine
return {
  name = "tare",
  title = "tare's agent",
  needs = LIBRARY,
  samplers = SAMPLERS,
  define = function(choices, setting)
    local options, events = {}, {}
    for i, choice in ipairs(choices) do
      local mode = profile_type.by_name[choice.type].mode
      local rule = setting.snapshot and setting.snapshot[mode]
        or { by_thread = mode ~= "gc", by_type = mode == "allocations" }
      local scale = SAMPLERS[choice.name].unit == "time" and 1e9 or 1
      options[#options + 1] =
        choice.type .. (choice.interval and ("=%.0f"):format(scale * choice.interval) or "")
      options[#options + 1] = rule.granularity == "method" and mode .. ".method" or nil
      options[#options + 1] = rule.by_thread and mode .. ".by_thread" or nil
      options[#options + 1] = rule.by_type and mode .. ".by_type" or nil
      events[i] = "tare." .. choice.type
    end
    options[#options + 1] = "file={dir}/profile.tare"
    local part = start.agent(setting, native.shipped(LIBRARY), table.concat(options, ","))
    for _, choice in ipairs(choices) do
      part.follows_wall_clock = part.follows_wall_clock or choice.type == "wall"
        or choice.type == "threads" or choice.type == "contention" or choice.type == "gc"
    end
    part.proofs = { { kind = "journal", file = "{dir}/profile.tare", events = events } }
    return part
  end,
}
