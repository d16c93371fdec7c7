-- Runs what a user's workload needs before any launch: Maven, the compiler, JMH's own listing.
local check = require "tare.check"
local native = require "tare.native"
local paths = require "tare.paths"
local program = require "tare.program"

local tools = {}

local LONGEST_SECONDS = 600
local SHOWN_LINES = 14
local POM = [[
<project><modelVersion>4.0.0</modelVersion>
<groupId>tare</groupId><artifactId>workload</artifactId><version>0</version>
<dependencies>%s</dependencies></project>]]
local DEPENDENCY = "<dependency><groupId>%s</groupId><artifactId>%s</artifactId>"
  .. "<version>%s</version></dependency>"

local scratch, folders_made = nil, 0
---@type table<string, string> by dependencies
local resolved = {}

---@return string path of an empty folder that lasts until tare exits
function tools.new_folder()
  scratch = scratch or tools.demand(native.scratch_folder())
  folders_made = folders_made + 1
  return tools.demand(native.make_folder(("%s/%d"):format(scratch, folders_made)))
end

---@param value string?
---@param why_not string?
---@return string
function tools.demand(value, why_not)
  return value or program.give_up(why_not)
end

---@param word string what the user wrote that needs it
---@param argv string[]
---@param folder string
function tools.run(word, argv, folder)
  local tool <close> = program.start(argv, folder .. "/output.txt", ".")
  tool:close_input()
  local exit = tool:wait(LONGEST_SECONDS)
  if not exit or exit.code ~= 0 then
    local output = native.tail(tool.output_path, SHOWN_LINES) or ""
    check.fail(word, "cannot use %s:%s%s", word, output:find("\n") and "\n" or " ",
      exit and output or ("%s did not end within %d s"):format(argv[1], LONGEST_SECONDS))
  end
end

---@param wanted string?
---@return tare.Jdk
function tools.jdk(wanted)
  local jdk, why_not = native.find_jdk(wanted)
  return jdk or check.fail("jdk", "%s", why_not)
end

---@param value any
---@return string? class_path with all that they depend on
local function fetch(value)
  local dependencies, words = {}, check.words("maven", value or {})
  for typed in table.concat(words, " "):gmatch("[^%s,]+") do
    local group, name, version = typed:match("^([%w._-]+):([%w._-]+):([%w._+-]+)$")
    if not group then
      check.fail("maven", 'maven: "%s" must be GROUP:NAME:VERSION, as in com.h2database:h2:2.2.224',
        typed)
    end
    dependencies[#dependencies + 1] = DEPENDENCY:format(group, name, version)
  end
  local listed = table.concat(dependencies)
  if listed ~= "" and not resolved[listed] then
    local folder = tools.new_folder()
    program.write_file(folder .. "/pom.xml", POM:format(listed))
    tools.run(table.concat(words, " "), {
      "mvn", "--quiet", "--batch-mode", "--file", folder .. "/pom.xml",
      "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath",
      "-Dmdep.outputFile=" .. folder .. "/class-path.txt",
    }, folder)
    resolved[listed] = program.read_file(folder .. "/class-path.txt")
  end
  return resolved[listed]
end

---@param origin tare.WorkloadOrigin
---@return string class_path the user's, and then tare's own jar
function tools.class_path(origin)
  local entries = paths.class_path(origin.class_path or {}, origin.folder)
  entries[#entries + 1] = fetch(origin.maven)
  entries[#entries + 1] = native.shipped("workloads.jar")
  return table.concat(entries, ":")
end

return tools
