-- Asks a JDK whether it starts with some flags.
local native = require "tare.native"
local program = require "tare.program"

local probe = {}

local ANSWER_SECONDS = 30

---@param jdk tare.Jdk
---@param gc string
---@param flags string[]
---@param folder string for what the JVM writes
---@return boolean started
---@return string output of `java -version`, or the JVM's complaint
function probe.version(jdk, gc, flags, folder)
  local argv = { jdk.java }
  for _, list in ipairs { not native.selected_gc(flags) and native.gc_flags(jdk.java, gc) or {},
    flags, { "-version" } } do
    for _, word in ipairs(list) do
      argv[#argv + 1] = word:gsub("{dir}", { ["{dir}"] = folder })
    end
  end
  native.make_folder(folder)
  local java <close> = program.start(argv, folder .. "/java-version.txt", folder)
  local exit = java:wait(ANSWER_SECONDS)
  return exit ~= nil and exit.code == 0, java:output()
end

return probe
