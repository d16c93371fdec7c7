-- What each setting of a machine does to a measurement, and how to change it.
local doctor = {}

local NOTABLE_STEAL = 0.01
local NOTABLE_LOAD_PER_CPU = 0.25
local CPU = "/sys/devices/system/cpu/"
local FAST_CLOCKS = { tsc = true, arch_sys_counter = true, ["kvm-clock"] = true, timebase = true,
  hyperv_clocksource_tsc_page = true }

---@class tare.Check
---@field name string
---@field judge fun(seen: table): string?, boolean? what was found, or nil; and whether it is fine
---@field effect string
---@field fix string
---@field is_vital boolean?

---@param list table[]
---@param available boolean
---@param prefix string?
---@return string[]
local function names_in(list, available, prefix)
  local names = {}
  for _, entry in ipairs(list) do
    local fits = (entry.reason == nil) == available and entry.name:find(prefix or "")
    names[#names + 1] = fits and entry.name or nil
  end
  return names
end

---@param key string
---@param describe fun(value: any, seen: table): string, boolean
---@return fun(seen: table): string?, boolean?
local function fact(key, describe)
  return function(seen)
    if seen.facts[key] ~= nil then
      return describe(seen.facts[key], seen)
    end
  end
end

---@param on boolean
---@return string, boolean
local function better_off(on)
  return on and "on" or "off", not on
end

---@type tare.Check[]
local CHECKS = {
  { name = "JDKs", is_vital = true,
    judge = function(seen)
      local names = names_in(seen.jdks, true)
      return names[1] and table.concat(names, ", ") or "none", names[1] ~= nil
    end,
    effect = "Nothing can be measured without one.",
    fix = "Install a HotSpot JDK from 8 to 25, or set JAVA_HOME." },
  { name = "profilers",
    judge = function(seen)
      local missing = {}
      for _, entry in ipairs(seen.profilers) do
        missing[#missing + 1] = (entry.reason or ""):find("this tare") and entry.name or nil
      end
      return missing[1] and "missing: " .. table.concat(missing, ", ")
        or ("%d available"):format(#names_in(seen.profilers, true)), missing[1] == nil
    end,
    effect = "A missing one is skipped in a matrix.",
    fix = "tare list profilers gives each reason." },
  { name = "counters",
    judge = function(seen)
      local hardware = #names_in(seen.counters, true, "^PAPI")
      local why_none = hardware == 0 and seen.counters[#seen.counters].reason
      local software = #names_in(seen.counters, true) - hardware
      return ("%d hardware, %d software%s"):format(hardware, software,
        why_none and ": " .. why_none or ""), hardware > 0
    end,
    effect = "Without a PMU, instructions and misses are unavailable; times are not affected.",
    fix = "Allow perf_event_open, on bare metal or a virtual machine that has a PMU." },
  { name = "perf_event_paranoid",
    judge = fact("perf_event_paranoid", function(level)
      return ("%d"):format(level), level <= 1
    end),
    effect = "Above 1, only root counts the kernel's work; above 2, only root counts at all. "
      .. "async-profiler may then use another sampler, with another cost.",
    fix = "sysctl kernel.perf_event_paranoid=1" },
  { name = "governor",
    judge = fact("governor", function(name)
      return name, name == "performance"
    end),
    effect = "A core's speed follows its load, so a busier side may run faster.",
    fix = "cpupower frequency-set --governor performance" },
  { name = "turbo", judge = fact("turbo", better_off),
    effect = "Speed drifts with heat and with the busy cores, which widens sequential intervals.",
    fix = ("Write 1 to %sintel_pstate/no_turbo, or 0 to %scpufreq/boost."):format(CPU, CPU) },
  { name = "SMT", judge = fact("smt", better_off),
    effect = "tare leaves a side's sibling threads free, but other work there slows that side.",
    fix = ("Keep other work off the machine, or write off to %ssmt/control."):format(CPU) },
  { name = "huge pages",
    judge = fact("huge_pages", function(mode)
      return mode, mode ~= "always"
    end),
    effect = "With always, launches get different shares of huge pages, and differ more.",
    fix = "Write madvise to /sys/kernel/mm/transparent_hugepage/enabled." },
  { name = "clock source",
    judge = fact("clock_source", function(name)
      return name, FAST_CLOCKS[name] == true
    end),
    effect = "A clock that needs a system call makes every timed event cost many times more.",
    fix = "Write tsc to /sys/devices/system/clocksource/clocksource0/current_clocksource." },
  { name = "CPU quota",
    judge = function(seen)
      local quota = seen.facts.quota_cpus
      return quota and ("%g CPUs"):format(quota) or "none",
        not quota or quota >= seen.machine.usable_pus
    end,
    effect = "A process past its quota is frozen, so tare uses fewer cores, or sequential pairs.",
    fix = "Limit a container with --cpuset-cpus, and not with --cpus." },
  { name = "usable cores",
    judge = function(seen)
      return ("%d CPUs"):format(seen.machine.usable_pus), seen.machine.usable_pus > 1
    end,
    effect = "A duet needs two whole cores, and sequential pairs take far longer.",
    fix = "Give tare at least two cores." },
  { name = "steal time",
    judge = fact("steal_share", function(share)
      return ("%.1f%% since boot"):format(100 * share), share < NOTABLE_STEAL
    end),
    effect = "The hypervisor takes the cores away at times, which widens every interval.",
    fix = "Use dedicated cores or bare metal." },
  { name = "load",
    judge = fact("load_average", function(load, seen)
      return ("%.2f over the last minute"):format(load),
        load <= NOTABLE_LOAD_PER_CPU * seen.machine.pus
    end),
    effect = "Other work takes time from the sides, and can hide a profiler that blocks.",
    fix = "Stop the other work, or wait for it." },
}

---@param seen table the facts, the topology, and what `tare list` gives
---@return table[] findings
function doctor.examine(seen)
  local findings = {}
  for i, check in ipairs(CHECKS) do
    local found, is_fine = check.judge(seen)
    findings[i] = {
      name = check.name, effect = check.effect, fix = check.fix,
      found = found or "unavailable, because this kernel does not show it",
      status = not found and "unknown" or is_fine and "ok" or check.is_vital and "problem"
        or "warning",
    }
  end
  return findings
end

return doctor
