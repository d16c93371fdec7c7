-- How each kind of profiler is started: with its JVM, or through jcmd once that runs.
local recording = require "tare.recording"

local start = {}

---@param setting tare.ProfilerSetting
---@param library string
---@param options string
---@return tare.ProfilerPart
function start.agent(setting, library, options)
  if not setting.attach then
    return { flags = { ("-agentpath:%s=%s"):format(library, options) } }
  elseif setting.major() < 9 then
    return { unavailable = "JDK 8's jcmd cannot load an agent" }
  end
  return { attach = { { "JVMTI.agent_load", ('"%s"'):format(library), ('"%s"'):format(options) } } }
end

---@param setting tare.ProfilerSetting
---@param settings string "default", "profile" or a path
---@return tare.ProfilerPart
function start.recorder(setting, settings)
  local options = recording.options(settings)
  return {
    flags = {
      -- Otherwise a JVM that is killed leaves its chunks in the temporary folder.
      '-XX:FlightRecorderOptions=repository="{dir}"',
      not setting.attach and "-XX:StartFlightRecording=" .. table.concat(options, ",") or nil,
    },
    attach = setting.attach and { { "JFR.start", "dumponexit=true", table.unpack(options) } }
      or {},
    proofs = { { kind = "jfr", file = "{dir}/recording.jfr" } },
    period = 1,
  }
end

return start
