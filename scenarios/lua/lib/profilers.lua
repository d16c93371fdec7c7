-- The shipped profilers. In a flag or a file name, {dir} stands for the launch's own folder.
local check = require "tare.check"
local native = require "tare.native"

---@class tare.ProfilerDefinition
---@field name string
---@field summary string
---@field example string? for a name with an argument after its colon
---@field takes (fun(argument: string): boolean)?
---@field needs string? a file that ships with tare
---@field define fun(argument: string, scenario_folder: string): tare.Profiler

---@type tare.Quantity
local DOSE = { unit = "share", least = "0.01%", most = "90%" }

---@param name string
---@param settings string
---@return tare.Profiler
local function jfr(name, settings)
  return {
    name = name,
    flags = {
      -- Otherwise a JVM that is killed leaves its chunks in the temporary folder.
      '-XX:FlightRecorderOptions=repository="{dir}"',
      ('-XX:StartFlightRecording=settings="%s",filename="{dir}/recording.jfr"'):format(settings),
    },
    evidence = "jfr",
    evidence_file = "{dir}/recording.jfr",
    period = 1,
  }
end

---@type tare.ProfilerDefinition[]
return {
  {
    name = "none",
    summary = "Nothing: a JVM against itself, which should come out at 0",
    define = function()
      return { name = "none", flags = {}, evidence = "nothing" }
    end,
  },
  {
    name = "dose:N%",
    example = "dose:2%",
    summary = "A thread that burns N% of the JVM's CPU time, and so costs N / (100 - N)",
    needs = "libdose.so",
    takes = function()
      return true
    end,
    define = function(argument)
      local share = check.quantity("dose", argument, DOSE)
      return {
        name = ("dose:%g%%"):format(100 * share),
        flags = { ("-agentpath:%s=%g,{dir}/dose.txt"):format(native.shipped("libdose.so"), share) },
        evidence = "times",
        evidence_file = "{dir}/dose.txt",
      }
    end,
  },
  {
    name = "jfr",
    summary = "Flight Recorder with the JDK's default settings",
    define = function()
      return jfr("jfr", "default")
    end,
  },
  {
    name = "jfr:profile",
    summary = "Flight Recorder with the JDK's profiling settings",
    define = function()
      return jfr("jfr:profile", "profile")
    end,
  },
  {
    name = "jfr:FILE.jfc",
    summary = "Flight Recorder with your own settings",
    takes = function(argument)
      return argument:lower():find("%.jfc$") ~= nil
    end,
    define = function(file, scenario_folder)
      local path = file:sub(1, 1) ~= "/" and native.find_file(scenario_folder .. "/" .. file)
        or native.find_file(file)
      if not path then
        check.fail(file, "cannot read the JFR settings %s; check the path", file)
      end
      return jfr("jfr:" .. file, path --[[@as string]])
    end,
  },
}
