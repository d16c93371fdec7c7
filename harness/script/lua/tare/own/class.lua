-- A user's class or .java file that implements Runnable or Callable, as a workload.
local parameter = require "lib.workloads.parameter"
local paths = require "tare.paths"
local program = require "tare.program"
local tools = require "tare.own.tools"

local class = {}

---@param typed string
---@param source string? the path of its file
---@param class_path string
---@param jdk tare.Jdk
---@return { name: string, class_path: string }
local function check_on(typed, source, class_path, jdk)
  local folder = tools.new_folder()
  local classes = source and tools.new_folder()
  local whole_path = classes and classes .. ":" .. class_path or class_path
  tools.run(typed, { jdk.java, "-cp", whole_path, "tare.own.TaskCheck", folder .. "/name.txt",
    source or typed, classes }, folder)
  return { name = program.read_file(folder .. "/name.txt"), class_path = whole_path }
end

---@param typed string
---@param origin tare.WorkloadOrigin
---@return table<string, tare.WorkloadDefinition>
function class.define(typed, origin)
  local source = typed:lower():find("%.java$") and paths.find("workload", typed, origin.folder)
    or nil
  local class_path = tools.class_path(origin)
  local checked = {}
  return {
    [typed:match("[^/]+$")] = {
      class = "tare.own.Task",
      operation = "call",
      heap = "512m",
      shortest_warmup = 1.5, longest_warmup = 40, window = 1,
      parameters = { threads = parameter.threads(), rate = parameter.rate },
      tailor = function(out)
        out.is_users = true
        function out.fit(fitted, wanted_jdk)
          local jdk = tools.jdk(wanted_jdk)
          checked[jdk.java] = checked[jdk.java] or check_on(typed, source, class_path, jdk)
          fitted.class_path = checked[jdk.java].class_path
          fitted.arguments = { "class=" .. checked[jdk.java].name, table.unpack(out.arguments) }
        end
      end,
    },
  }
end

return class
