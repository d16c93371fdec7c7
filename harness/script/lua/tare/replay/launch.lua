-- One launch of the fitted workload, and the bundle that makes the same one without tare.
local check = require "tare.check"
local fit = require "tare.replay.fit"
local native = require "tare.native"
local program = require "tare.program"
local scale = require "tare.replay.scale"
local setting = require "tare.replay.setting"
local vm = require "tare.vm"

local launch = {}

local MB = 1 << 20
local MOST_CLASS_BYTES, MOST_BYTES_PER_SECOND = 512 * MB, 20 << 30
local HUNG_AFTER_SECONDS = 60
local LAST_WORDS =
  "The replay ([%a ]+): from_ms=(%d+) to_ms=(%d+) cpu_ms=(%-?%d+) done_percent=(%d+)"
local SOURCES = { "Replay", "Pool", "Classes" }

local SCRIPT = [[
#!/bin/sh
# Replays the GC's work, and leaves its log in run/gc.log. Further JVM flags follow the JDK.
#
#     ./reproduce.sh [JDK_HOME] [FLAG]...
set -eu
jdk=${1:-${JAVA_HOME:-}}
[ $# -eq 0 ] || shift
[ -z "$jdk" ] || jdk=$(cd "$jdk" && pwd)/bin/
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
cd "$(dirname "$0")" && rm -rf run && mkdir -p run/classes && cd run
"${jdk}javac" -d classes ../src/tare/replay/*.java
"${jdk}java" \
    @flags@ \
    "$@" -cp classes tare.replay.Replay ../phases.txt
]]

local README = [[
A workload that tare fitted to a GC log or a recording. It has none of the program's code or data:
phases.txt holds only sizes and times. Run ./reproduce.sh, with the home of a JDK %d as its
argument or in JAVA_HOME.

%s]]

---@class tare.Model all that a launch needs but its dials and its setting
---@field course tare.Course
---@field scale tare.Scale
---@field heap_bytes number
---@field region_bytes number to which the file rounds large arrays
---@field reference_bytes integer

---@param values table<string, number>
---@return string
local function line_of(values)
  local words = {}
  for i, key in ipairs(check.sorted_keys(values)) do
    words[i] = ("%s=%.9g"):format(key, values[key])
  end
  return table.concat(words, " ") .. "\n"
end

---@param model tare.Model
---@param dials tare.Dials
---@return string text for tare.replay.Replay
---@return number seconds that it takes
function launch.script(model, dials)
  local size, first = model.scale.size, model.course[1]
  local phases, lines, seconds = fit.phases(model.course, dials), {}, 0
  local heap_bytes, class_room = model.heap_bytes / size, MOST_CLASS_BYTES
  for i, phase in ipairs(phases) do
    phase.seconds = phase.seconds / size / model.scale.haste
    for key, value in pairs(phase) do
      local is_store = not (key:find("^new_") or key == "garbage_bytes" or key == "writes")
      if key:find("bytes$") and not key:find("class") or key == "writes" then
        phase[key] = math.min(value / size,
          is_store and heap_bytes or MOST_BYTES_PER_SECOND * phase.seconds)
      end
    end
    phase.new_class_bytes = math.min(phase.new_class_bytes, class_room)
    class_room, seconds = class_room - phase.new_class_bytes, seconds + phase.seconds
    lines[i] = line_of(phase)
  end
  local dead = first.after - first.floor - first.survivors
  return line_of {
    most_bytes = heap_bytes, object_bytes = dials.object_bytes,
    reference_bytes = model.reference_bytes, region_bytes = model.region_bytes / size,
    least_array_bytes = dials.least_array / size, most_array_bytes = dials.most_array / size,
    chained = dials.chained and 1 or 0, scattered = dials.scattered and 1 or 0,
    lingering = dials.lingering and 1 or 0, tangled = dials.tangled,
    warm = model.course.is_cold and 0 or 1, old_bytes = phases[1].old_bytes,
    class_bytes = math.min(first.metaspace, MOST_CLASS_BYTES), warm_up_bytes = heap_bytes,
    dead_share = math.max(0, math.min(0.8, dead / math.max(1, model.heap_bytes - first.floor))),
  } .. table.concat(lines), seconds
end

---@param model tare.Model
---@param dials tare.Dials
---@param own tare.Setting
---@param folder string
---@return tare.Trial
function launch.play(model, dials, own, folder)
  local script, seconds = launch.script(model, dials)
  native.make_folder(folder)
  program.write_file(folder .. "/phases.txt", script)
  local jvm <close> = vm.launch {
    jdk = own.jdk, gc = own.gc, heap = setting.heap(own, model.scale.size), flags = own.flags,
    folder = folder, class_path = native.shipped "workloads.jar", main = "tare.replay.Replay",
    arguments = { "phases.txt" },
  }
  local exit = jvm:wait(2 * seconds + HUNG_AFTER_SECONDS)
  local ending, from_ms, to_ms, cpu_ms, percent = jvm:output():match(LAST_WORDS)
  if not ending then
    jvm:give_up(("the replay with %s %s"):format(own.name, exit and "failed" or "hung"))
  end
  local summary, why_not = native.summarize({ jvm.log_path }, from_ms / 1000, (to_ms + 1) / 1000)
  if not summary then
    jvm:give_up("the replay left no GC log; leave out the flags that move it: " .. why_not)
  end
  return {
    summary = scale.back(summary --[[@as tare.Summary]], model.scale), log = jvm.log_path,
    cpu_seconds = cpu_ms / 1000 * model.scale.size, work_done = percent / 100,
    out_of_memory = ending ~= "ended", heap_bytes = own.heap_bytes,
  }
end

---@param path string
---@return string name of the folder in that archive
function launch.bundle_name(path)
  local name = path:match("[^/]*$")
  local suffix = name:lower():match("%.tar%.gz$") or name:lower():match("%.tgz$")
  return suffix and name:sub(1, -#suffix - 1):match("^.*[^.].*$")
    or check.fail("bundle", "a bundle is a .tar.gz; name it so, as in reproducer.tar.gz")
end

---@param path string
---@param model tare.Model
---@param dials tare.Dials
---@param own tare.Setting
---@param account string of the fit, for people
---@return string path absolute
function launch.bundle(path, model, dials, own, account)
  local quoted = {}
  for i, flag in ipairs(vm.arguments {
    jdk = own.jdk, gc = own.gc, heap = setting.heap(own, model.scale.size), flags = own.flags,
    folder = ".",
  }) do
    quoted[i] = native.quote { (flag:gsub("{dir}", ".")) }
  end
  local files = {
    { name = "reproduce.sh", executable = true,
      text = SCRIPT:gsub("@(%a+)@", { flags = table.concat(quoted, " \\\n    ") }) },
    { name = "README.txt", text = README:format(own.jdk.major, account) },
    { name = "phases.txt", text = launch.script(model, dials) },
  }
  for _, class in ipairs(SOURCES) do
    local name = ("tare/replay/%s.java"):format(class)
    files[#files + 1] = { name = "src/" .. name, path = native.shipped("recipe-sources/" .. name) }
  end
  local written, why_not = native.write_tarball(path, launch.bundle_name(path), files)
  return written or program.give_up(why_not)
end

return launch
