-- The files of a reproducer that needs only a JDK.
local catalogue = require "tare.cause.catalogue"
local native = require "tare.native"
local probe = require "tare.cause.probe"
local program = require "tare.program"
local recording = require "tare.recording"
local sign = require "tare.cause.sign"
local trial = require "tare.cause.trial"
local vm = require "tare.vm"

local bundle = {}

local SCRIPT = [[
#!/bin/sh
# Makes a JVM collect for the cause below. Exits with 0 if the JVM itself reports that cause, with 1
# if it does not, and with 3 if the attempt could not be made.
#
#     ./reproduce.sh [JDK_HOME]
set -u
cause=@cause@
made_with=@home@
attempts=@attempts@

jdk=${1:-${JAVA_HOME:-}}
[ -n "$jdk" ] || [ ! -x "$made_with/bin/javac" ] || jdk=$made_with
[ -n "$jdk" ] || jdk=$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")
if [ ! -x "$jdk/bin/javac" ]; then
    echo "No JDK was found. Give its home as the argument, or in JAVA_HOME." >&2
    exit 3
fi
jdk=$(cd "$jdk" && pwd)
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
"$jdk/bin/java" -version

cd "$(dirname "$0")" && rm -rf run && mkdir -p run/classes && cd run || exit 3
"$jdk/bin/javac" -d classes @sources@ || exit 3
@prepare@
while [ "$attempts" -gt 0 ]; do
    attempts=$((attempts - 1))
    rm -f gc.log recording.jfr
    "$jdk/bin/java" \
        @arguments@ >output.txt 2>&1
    status=$?
    if @search@ | head -n 1 | grep .; then
        echo "Reproduced: $cause"
        exit 0
    elif [ "$status" -ne 0 ]; then
        tail output.txt >&2
        echo "The JVM exited with $status. These flags are for JDK @major@." >&2
        exit 3
    fi
done
echo "Not reproduced: $cause"
exit 1
]]

local BUILD_NATIVES = [[
suffix=so
[ "$(uname)" != Darwin ] || suffix=dylib
"${CC:-cc}" -shared -fPIC -I"$jdk/include" -I"$(dirname "$jdk"/include/*/jni_md.h)" \
    -o "librecipes.$suffix" ../src/recipes.c || exit 3
]]

local README = [[
%s, with the %s GC of JDK %s

%s

Run ./reproduce.sh, with a JDK's home as its argument or in JAVA_HOME.%s
It builds src/ and works in run/. When this bundle was made, the JVM reported:

    %s

flags.txt          the JVM's arguments, one a line
java-version.txt   the JDK that this was seen on
gc.log             its GC log
]]

---@class tare.BundleFile with either `text` or `path`
---@field name string
---@field text string?
---@field path string?
---@field executable boolean?

---@param cause tare.Cause
---@return string command that prints the lines that name this cause, and no longer one
local function search_command(cause)
  if cause.sign then
    return sign.search_command(cause.sign)
  elseif cause.recorded_only then
    return '"$jdk/bin/jfr" print --events jdk.GarbageCollection recording.jfr | '
      .. native.quote { "grep", "-F", ('cause = "%s"'):format(cause.name) }
  end
  local name = cause.name:gsub("[().]", "\\%0")
  return native.quote { "grep", "-E", ("\\(%s\\)|: (Handle )?%s$"):format(name, name), "gc.log" }
end

---@param job tare.CauseJob
---@param entry tare.CauseEntry
---@param folder string
---@return tare.BundleFile[]
local function files_of(job, entry, folder)
  local cause = catalogue.by_name[job.cause]
  local jdk = job.jdk --[[@as tare.Jdk]]
  local chosen = entry.fell_back and job.fallback or job.setup --[[@as tare.Setup]]
  local spec = trial.launch_spec(job, chosen, ".", { jar = "classes", natives = "." })
  local arguments, quoted, sources, files = {}, {}, {}, {}
  for i, argument in ipairs(vm.arguments(spec)) do
    arguments[i] = argument:gsub("{dir}", ".")
    quoted[i] = native.quote { arguments[i] }
  end
  local shipped = native.shipped "recipe-sources/"
  for name in program.read_file(shipped .. "java-files.txt"):gmatch("[^\n]+") do
    sources[#sources + 1] = "\\\n    ../src/" .. name
    files[#files + 1] = { name = "src/" .. name, path = shipped .. name }
  end

  local prepare = ""
  if chosen.is_native then
    prepare = BUILD_NATIVES
    files[#files + 1] = { name = "src/recipes.c", path = shipped .. "recipes.c" }
  end
  if spec.jfr then
    prepare = prepare .. "cp ../src/settings.jfc . || exit 3\n"
    files[#files + 1] = {
      name = "src/settings.jfc", text = recording.settings_text(spec.jfr --[[@as table]]),
    }
    files[#files + 1] = { name = "recording.jfr", path = entry.recording }
  end
  local script = SCRIPT:gsub("@(%a+)@", {
    cause = native.quote { cause.name }, home = native.quote { (jdk.home:gsub("/jre$", "")) },
    attempts = cause.timing and trial.ATTEMPTS_AT_TIMING or 1, major = jdk.major,
    sources = table.concat(sources, " "), prepare = prepare, search = search_command(cause),
    arguments = table.concat(quoted, " \\\n        "),
  })
  local readme = README:format(cause.name, job.gc, jdk.version, cause.meaning,
    chosen.is_native and "\nIt also needs a C compiler, as cc or in CC." or "", entry.proof.text)
  files[#files + 1] = { name = "reproduce.sh", text = script, executable = true }
  files[#files + 1] = { name = "README.txt", text = readme }
  files[#files + 1] = { name = "flags.txt", text = table.concat(arguments, "\n") .. "\n" }
  files[#files + 1] = {
    name = "java-version.txt", text = select(2, probe.version(jdk, job.gc, {}, folder)),
  }
  files[#files + 1] = entry.log and { name = "gc.log", path = entry.log }
  return files
end

---One reproducer for each cause that appeared, each in a folder of its own if there are several.
---@param run { jobs: tare.CauseJob[], entries: tare.CauseEntry[], folder: string }
---@return tare.BundleFile[]
function bundle.files(run)
  local reproduced, files = {}, native.array {}
  for i, entry in ipairs(run.entries) do
    reproduced[#reproduced + 1] = entry.status == "reproduced" and i or nil
  end
  for _, i in ipairs(reproduced) do
    local job = run.jobs[i]
    for _, file in ipairs(files_of(job, run.entries[i], run.folder)) do
      file.name = (reproduced[2] and job.folder_name .. "/" or "") .. file.name
      files[#files + 1] = file
    end
  end
  return files
end

return bundle
