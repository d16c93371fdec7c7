-- What `tare init` writes.
local native = require "tare.native"
local program = require "tare.program"
local source = require "tare.source"

local starter = {}

local SCENARIO = [[
-- What does our profiler cost, and does the JVM behave as we expect?
-- `tare run FILE --dry-run` lists what this would run, and `tare manual lua` gives every key.
local tare = require "tare"

tare.overhead {
  name = "profiling stays under 10%",
  -- From `tare list workloads`, or your own, such as "Mine.java". A list makes a matrix.
  workloads = { "compute", { "alloc-storm", survive = "5%" } },
  profilers = {
    "jfr:profile", -- from `tare list profilers`
    -- Your own agent. {dir} is the launch's folder, and the file proves that the agent ran.
    -- { name = "ours", flags = "-javaagent:/opt/agent.jar={dir}/out", evidence = "{dir}/out" },
  },
  -- jvm = { jdk = { 17, 21 }, gc = { "g1", "z" }, heap = "512m" },
  budget = "10%", -- exits with 1 if an overhead is above this, and with 4 if that is undecided
  precision = "1%", -- each comparison stops once its interval is this narrow,
  max_time = "1m", -- or after this long
}

tare.test("GC.run collects", function(t)
  local vm = t:launch { workload = "live-set" }
  vm:jcmd("GC.run")
  t:expect_cause(vm, t.jdk.major > 8 and "Diagnostic Command" or "System.gc()")
end)
]]

local EDITOR_SETTINGS = [[
{
  "runtime.version": "Lua 5.4",
  "workspace.library": ["%s"]
}
]]

---@param request { path: string|string[] }
---@return string message
function starter.write(request)
  local path = type(request.path) == "table" and request.path[1] or request.path --[[@as string]]
  path = path:lower():find("%.lua$") and path or path .. ".lua"
  if native.find_file(path) then
    error(path .. " exists already; name another file", 0)
  end
  program.write_file(path, SCENARIO)
  local settings = source.folder_of(path) .. "/.luarc.json"
  local has_settings = native.find_file(settings)
  if not has_settings then
    local definitions = native.shipped("lua"):gsub('["\\]', "\\%0")
    program.write_file(settings, EDITOR_SETTINGS:format(definitions))
  end
  return ("Wrote %s%s. Run it with: %s\n"):format(path,
    has_settings and "" or ", and .luarc.json for an editor's completions",
    native.quote { "tare", "run", path })
end

return starter
