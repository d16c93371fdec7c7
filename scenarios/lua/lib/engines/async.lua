-- async-profiler: the pinned version, or the build that `library` names.
local check = require "tare.check"
local native = require "tare.native"
local program = require "tare.program"
local start = require "lib.engines.start"

local LIBRARY = "libasyncProfiler.so"
local CPU_SAMPLES = { "jdk.ExecutionSample" }
local ALLOCATIONS = { "jdk.ObjectAllocationInNewTLAB", "jdk.ObjectAllocationOutsideTLAB" }

---Its option, with the interval in nanoseconds or bytes, and its events.
---@type table<string, { [1]: string, [2]: string[] }>
local MODES = {
  cpu = { "event=cpu,interval=%.0f", CPU_SAMPLES },
  itimer = { "event=itimer,interval=%.0f", CPU_SAMPLES },
  ctimer = { "event=ctimer,interval=%.0f", CPU_SAMPLES },
  wall = { "wall=%.0f", { "profiler.WallClockSample", "jdk.ExecutionSample" } },
  heap = { "alloc=%.0f,live", { "profiler.LiveObject" } },
  contention = { "lock=%.0f", { "jdk.JavaMonitorEnter", "jdk.ThreadPark" } },
  heap_alloc = { "alloc=%.0f", ALLOCATIONS },
}

---@param summary string?
---@return tare.Sampler
local function cpu_sampler(summary)
  return {
    type = "cpu", summary = summary,
    interval = "10ms", unit = "time", least = "10us", basis = "cpu",
  }
end

---@class tare.AsyncEngine: tare.Engine
local async = {
  name = "async",
  title = "async-profiler",
  needs = LIBRARY,
  samplers = {
    cpu = cpu_sampler(),
    itimer = cpu_sampler "Where CPU time goes, on one timer for the process",
    ctimer = cpu_sampler "Where CPU time goes, on a timer for each thread",
    wall = { interval = "50ms", unit = "time", least = "1ms", basis = "threads" },
    heap = { interval = "512k", unit = "size", least = "1k",
      first_jdk = 11, because = "JVMTI samples allocations only from JDK 11" },
    threads = { because = "async-profiler takes no single shot of all stacks" },
    contention = { interval = "10us", unit = "time" },
    peak_heap = { because = "async-profiler looks at live objects only when it stops" },
    heap_alloc = { interval = "512k", unit = "size", least = "1k", basis = "bytes" },
    gc = { because = "async-profiler does not record collections" },
  },
}

---On Linux 6.16 and 6.17, sampling through perf events can freeze the whole machine.
---@param sampler string
---@param kernel string its release
---@return string
function async.safe_sampler(sampler, kernel)
  return sampler == "cpu" and kernel:find("^6%.1[67]%f[%D]") and "ctimer" or sampler
end

---@param choices tare.Choice[]
---@param setting tare.ProfilerSetting
---@return tare.ProfilerPart
function async.define(choices, setting)
  local options = { "start", "jfr" }
  local proof = { kind = "jfr", file = "{dir}/async.jfr", events = {} }
  local kernel = program.read_file("/proc/sys/kernel/osrelease")
  for _, choice in ipairs(choices) do
    local mode = MODES[async.safe_sampler(choice.name, kernel)]
    local option, events = mode[1], mode[2]
    local scale = async.samplers[choice.name].unit == "time" and 1e9 or 1
    options[#options + 1] = option:format(scale * choice.interval)
    table.move(events, 1, #events, #proof.events + 1, proof.events)
    proof.untimed = proof.untimed or choice.type == "heap"
  end
  if not choices[1] then
    check.fail("snapshot", "async needs a switch that is on")
  end
  options[#options + 1] = setting.options ~= nil and check.text("options", setting.options) or nil
  options[#options + 1] = "file={plain_dir}/async.jfr"
  local library = setting.library ~= nil
    and setting.find(check.text("library", setting.library), "the library")
    or native.shipped(LIBRARY)
  local part = start.agent(setting, library, table.concat(options, ","),
    not proof.untimed and "stop" or nil)
  part.follows_wall_clock = table.concat(options, ","):find("wall=") ~= nil
  part.proofs = { proof }
  return part
end

return async
