-- How each kind of profiler is started: with its JVM, or through jcmd once that runs.
local native = require "tare.native"
local recording = require "tare.recording"

local start = {}

local JCMD = "jcmd {pid} "

---@param library string
---@param options string
---@return string
local function loading(library, options)
  return ('JVMTI.agent_load "%s" "%s"'):format(library, options)
end

---@param setting tare.ProfilerSetting
---@param library string
---@param options string
---@param stop string? the options with which loading it again stops it
---@return tare.ProfilerPart
function start.agent(setting, library, options, stop)
  local can_load = setting.major() >= 9
  if setting.attach and not can_load then
    return { unavailable = "JDK 8's jcmd cannot load an agent" }
  end
  return {
    flags = { not setting.attach and ("-agentpath:%s=%s"):format(library, options) or nil },
    attach = { setting.attach and JCMD .. loading(library, options) or nil },
    switch = stop and can_load and {
      flags = {}, start = { JCMD .. loading(library, options) },
      stop = { JCMD .. loading(library, stop) },
    } or nil,
  }
end

---@param setting tare.ProfilerSetting
---@param settings string "default", "profile" or a path
---@return tare.ProfilerPart
function start.recorder(setting, settings)
  local options = recording.options(settings)
  -- Otherwise a JVM that is killed leaves its chunks in the temporary folder.
  local repository = '-XX:FlightRecorderOptions=repository="{dir}"'
  local command = JCMD .. "JFR.start name=tare dumponexit=true " .. table.concat(options, " ")
  return {
    flags = {
      repository,
      not setting.attach and "-XX:StartFlightRecording=" .. table.concat(options, ",") or nil,
    },
    attach = { setting.attach and command or nil },
    switch = {
      flags = { repository, "-agentpath:" .. native.shipped("libretransform.so") },
      start = { command }, stop = { JCMD .. "JFR.stop name=tare" },
    },
    follows_wall_clock = true,
    proofs = { { kind = "jfr", file = "{dir}/recording.jfr" } },
    period = 1,
  }
end

return start
