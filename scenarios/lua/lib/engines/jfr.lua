-- Flight Recorder, with the events of the chosen types and no others.
local recording = require "tare.recording"
local start = require "lib.engines.start"

local FIRST_JDK_THAT_THROTTLES = 16

---@param seconds number
---@return string
local function timespan(seconds)
  return ("%.0f ns"):format(1e9 * seconds)
end

---@type table<string, fun(choice: tare.Choice, major: integer): table<string, table>?>
local EVENTS = {
  cpu = function(choice)
    return { ["jdk.ExecutionSample"] = { period = timespan(choice.interval) } }
  end,
  ["cpu-time"] = function(choice)
    return { ["jdk.CPUTimeSample"] = { throttle = timespan(choice.interval), stackTrace = true } }
  end,
  heap = function()
    return { ["jdk.OldObjectSample"] = { cutoff = "0 ns", stackTrace = true } }
  end,
  threads = function(choice)
    return { ["jdk.ThreadDump"] = { period = timespan(choice.interval) } }
  end,
  contention = function(choice)
    local waits = { threshold = timespan(choice.interval), stackTrace = true }
    return { ["jdk.JavaMonitorEnter"] = waits, ["jdk.ThreadPark"] = waits }
  end,
  heap_alloc = function(choice, major)
    local traced = { stackTrace = true }
    if major >= FIRST_JDK_THAT_THROTTLES then
      traced.throttle = ("%.0f/s"):format(math.max(1, 1 / choice.interval))
      return { ["jdk.ObjectAllocationSample"] = traced }
    end
    choice.basis = nil
    return choice.is_default and {
      ["jdk.ObjectAllocationInNewTLAB"] = traced, ["jdk.ObjectAllocationOutsideTLAB"] = traced,
    } or nil
  end,
  gc = function()
    return { ["jdk.GarbageCollection"] = {} }
  end,
}

---@type tare.Engine
return {
  name = "jfr",
  title = "Flight Recorder",
  samplers = {
    cpu = { interval = "10ms", unit = "time", least = "1ms", basis = "cpu" },
    ["cpu-time"] = {
      type = "cpu", summary = "Where CPU time goes, on each thread's CPU clock",
      interval = "10ms", unit = "time", least = "1ms", basis = "cpu",
      first_jdk = 25, because = "that sampler came with JDK 25",
    },
    wall = { because = "JFR never samples a thread that sleeps, waits or is blocked" },
    heap = { summary = "Some objects that are alive at exit" },
    threads = { interval = "250ms", unit = "time", least = "20ms", basis = "clock" },
    contention = { interval = "10us", unit = "time" },
    peak_heap = { because = "JFR looks at live objects only when a recording ends" },
    heap_alloc = { interval = "4ms", unit = "time", least = "10us", basis = "clock" },
    gc = {},
  },
  define = function(choices, setting)
    local part = start.recorder(setting, "{dir}/types.jfc")
    local proof = (part.proofs or {})[1]
    -- It names the period of the samples.
    local events = { "jdk.ActiveSetting" } --[[@as tare.JfrEvents]]
    proof.events = {}
    for _, choice in ipairs(choices) do
      local own = EVENTS[choice.name](choice, setting.major())
      if not own then
        return { unavailable = "before JDK 16, JFR records every new TLAB and takes no interval" }
      end
      for name, settings in pairs(own) do
        events[name] = settings
        table.insert(proof.events, name)
      end
      proof.untimed = proof.untimed or choice.type == "heap"
    end
    table.sort(proof.events)
    part.switch = not proof.untimed and part.switch or nil
    part.files = { ["types.jfc"] = recording.settings_text(events) }
    return part
  end,
}
