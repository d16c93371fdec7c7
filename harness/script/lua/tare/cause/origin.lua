-- What a user's GC log or recording says of the JVM that wrote it, and how much of that can be
-- copied here. The file may come from anyone, so only flags that tune the GC are taken from it.
local check = require "tare.check"
local native = require "tare.native"
local probe = require "tare.cause.probe"
local setup = require "tare.cause.setup"

local origin = {}

local MB = 1 << 20
local MOST_FLAGS, MOST_WORKERS = 100, 256
local LONG_REACH_SECONDS = 0.2
local WORKER_POOLS = {
  { key = "parallel_workers", flag = "-XX:ParallelGCThreads" },
  { key = "concurrent_workers", flag = "-XX:ConcGCThreads" },
}
local GC_FLAG_PATTERNS = {
  "^G1", "^Z%u", "^Shenandoah", "^CMS", "GC", "Heap", "NewSize$", "^NewRatio$", "^OldSize$",
  "Survivor", "[Tt]enur", "Metaspace", "[PT]LAB", "Adaptive", "RefProc", "SoftRef", "CodeCache",
  "Sweep", "ClassUnloading", "StringDeduplication", "^UseCompressed", "Scavenge", "^Unlock[DE]",
}
-- These log, write files, end the JVM or only slow its start.
local OTHER_FLAG_PATTERNS = {
  "Print", "Log", "Trace", "Dump", "File", "Path", "Verify", "Exit", "Crash", "HeapAt$", "GenAt$",
}

---@class tare.Origin
---@field causes string[] the most frequent first
---@field counts table<string, integer>
---@field findings table<string, true> by kind
---@field version string?
---@field major integer?
---@field is_unified boolean its JDK is 9 or later
---@field gc string?
---@field heap_bytes number?
---@field initial_heap_bytes number?
---@field region_bytes number?
---@field generational boolean
---@field flags string[]
---@field unmatched string[]

---@param text string
---@param patterns string[]
---@return boolean
local function matches_any(text, patterns)
  for _, pattern in ipairs(patterns) do
    if text:find(pattern) then
      return true
    end
  end
  return false
end

---@param flag string
---@return boolean
local function tunes_gc(flag)
  local name = flag:match("^%-XX:[-+](%w+)$") or flag:match("^%-XX:(%w+)=[%w.]+$")
  return flag:find("^%-Xmn%d+%a?$") ~= nil or name ~= nil and matches_any(name, GC_FLAG_PATTERNS)
    and not matches_any(name, OTHER_FLAG_PATTERNS) and not setup.sizes_heap(flag)
    and not native.selected_gc { flag }
end

---@param words string[]
---@param jvm table<string, any>
---@param gc string?
---@return string[]
local function gc_flags_of(words, jvm, gc)
  local flags, place = {}, {}
  ---@param flag string
  local function set(flag)
    local name = setup.name_of(flag)
    place[name] = place[name] or #flags + 1
    flags[place[name]] = flag
  end
  if gc == "g1" and jvm.region_bytes then
    set("-XX:G1HeapRegionSize=" .. setup.size_text(jvm.region_bytes))
  end
  for _, pool in ipairs(WORKER_POOLS) do
    local workers = jvm[pool.key]
    if workers and workers > 0 and workers <= MOST_WORKERS then
      set(("%s=%d"):format(pool.flag, workers))
    end
  end
  if gc == "shenandoah" and jvm.generational_mode then
    set("-XX:+UnlockExperimentalVMOptions")
    set("-XX:ShenandoahGCMode=generational")
  end
  for _, word in ipairs(words) do
    if tunes_gc(word) and #flags < MOST_FLAGS then
      set(word)
    end
  end
  -- JDK 8 lists its flags by the alphabet, but one that unlocks must come before what it unlocks.
  local ordered = {}
  for _, flag in ipairs(flags) do
    table.insert(ordered, flag:find("^%-XX:%+Unlock") and 1 or #ordered + 1, flag)
  end
  return ordered
end

---@param words string[]
---@param prefix string
---@return number?
local function size_flag(words, prefix)
  local bytes
  for _, word in ipairs(words) do
    bytes = word:sub(1, #prefix) == prefix and native.parse("size", word:sub(#prefix + 1)) or bytes
  end
  return bytes
end

---@param report table<string, any> as `tare inspect --json` prints it
---@return tare.Origin
function origin.read(report)
  local jvm, words, counts = report.jvm, {}, {}
  for word in (jvm.flags or ""):gmatch("%S+") do
    words[#words + 1] = word
  end
  for _, tally in ipairs { report.cancellations or {}, report.causes or {} } do
    for cause, count in pairs(tally) do
      counts[cause] = count
    end
  end
  local causes = check.sorted_keys(counts)
  table.sort(causes, function(a, b)
    return counts[a] > counts[b] or counts[a] == counts[b] and a < b
  end)
  local findings = {}
  for _, finding in ipairs(report.findings or {}) do
    findings[finding.kind] = true
  end
  -- That kind also covers a long operation at a safepoint that was reached at once.
  local reach_seconds = (report.time_to_safepoint or {}).worst_seconds or 0
  findings.safepoint = reach_seconds >= LONG_REACH_SECONDS and findings.safepoint or nil
  local gc = report.gc or native.selected_gc(words)
  local major = report.jdk and math.tointeger(tonumber(report.jdk:gsub("^1%.", ""):match("^%d+")))
  local heap_bytes = jvm.heap_max_bytes or size_flag(words, "-Xmx")
  local unmatched = {}
  if not heap_bytes and jvm.heap_largest_seen_bytes then
    heap_bytes = jvm.heap_largest_seen_bytes
    unmatched[1] = "the file does not give the heap's limit, so its largest size stands for that"
  elseif not heap_bytes then
    unmatched[1] = "the file does not give the heap's size"
  end
  unmatched[#unmatched + 1] = not jvm.flags and "the file does not list the JVM's flags" or nil
  unmatched[#unmatched + 1] = not gc and "the file does not name its GC" or nil
  major = major or report.log_format == "legacy" and 8 or nil
  unmatched[#unmatched + 1] = not major and "the file does not name its JDK" or nil
  return {
    causes = causes, counts = counts, version = report.jdk, major = major, gc = gc,
    is_unified = report.log_format == "unified", generational = jvm.generational_mode == true,
    heap_bytes = heap_bytes and math.ceil(heap_bytes / MB) * MB,
    initial_heap_bytes = jvm.heap_initial_bytes or size_flag(words, "-Xms"),
    region_bytes = gc == "g1" and (size_flag(words, "-XX:G1HeapRegionSize=") or jvm.region_bytes)
      or nil,
    flags = gc_flags_of(words, jvm, gc), unmatched = unmatched, findings = findings,
  }
end

---Gives it another heap, without the settings that were sized for its own.
---@param source tare.Origin
---@param heap_bytes number
---@param why string
function origin.resize(source, heap_bytes, why)
  local kept, dropped = {}, {}
  for _, flag in ipairs(source.flags) do
    local is_sized = matches_any(flag, { "^%-Xmn", "NewSize=", "OldSize=", "HeapSize=", "Region" })
    table.insert(is_sized and dropped or kept, flag)
  end
  if source.heap_bytes then
    table.insert(source.unmatched, ("the heap is %s and not %s, %s%s"):format(
      setup.size_text(heap_bytes), setup.size_text(source.heap_bytes), why,
      dropped[1] and "; that leaves out " .. table.concat(dropped, " ") or ""))
  end
  source.heap_bytes, source.flags = heap_bytes, kept
  source.initial_heap_bytes, source.region_bytes = nil, nil
end

---How far a JDK is from the file's; a newer one wins a tie.
---@param source tare.Origin
---@param jdk tare.Jdk
---@return number
function origin.distance(source, jdk)
  if not source.major then
    return source.is_unified and jdk.major == 8 and 1 or 0
  end
  return math.abs(jdk.major - source.major) + (jdk.major < source.major and 0.5 or 0)
    + (jdk.version == source.version and 0 or 0.1)
end

---The file's settings that this JDK accepts. The rest join what is unmatched.
---@param source tare.Origin
---@param jdk tare.Jdk
---@param gc string
---@param folder string
---@return tare.Conditions
function origin.conditions(source, jdk, gc, folder)
  ---@param format string
  ---@param ... any
  local function note(format, ...)
    table.insert(source.unmatched, format:format(...))
  end
  if source.major and jdk.version ~= source.version then
    note("JDK %s stands in for %s", jdk.version, source.version or "some JDK 8 or older")
  end
  if source.gc and gc ~= source.gc then
    note("%s stands in for %s on JDK %d", gc, source.gc, jdk.major)
  end
  local wanted = { table.unpack(source.flags) }
  -- ZGC is generational on request from JDK 21, by default from 23, and always from 24.
  if gc == "z" and source.gc == "z" and source.generational and jdk.major < 23 then
    wanted[#wanted + 1] = "-XX:+ZGenerational"
  end

  local conditions = {
    heap_bytes = source.heap_bytes, region_bytes = source.region_bytes, file_flags = {},
    initial_heap_bytes = source.heap_bytes and source.initial_heap_bytes
      and source.initial_heap_bytes >= MB and source.initial_heap_bytes <= source.heap_bytes
      and source.initial_heap_bytes or nil,
  }
  ---@param flags string[]
  ---@return boolean
  local function starts_with(flags)
    conditions.file_flags = flags
    return (probe.version(jdk, gc, setup.of({ on = {}, steps = {} }, conditions).flags, folder))
  end
  if starts_with(wanted) then
    return conditions
  elseif source.heap_bytes and not starts_with {} then
    note("JDK %d with %s does not start with a heap of %s", jdk.major, gc,
      setup.size_text(source.heap_bytes))
    conditions = {}
  end
  local accepted = {}
  for _, flag in ipairs(wanted) do
    accepted[#accepted + 1] = flag
    if not starts_with(accepted) then
      note("JDK %d with %s refuses %s", jdk.major, gc, table.remove(accepted))
    end
  end
  conditions.file_flags = accepted
  return conditions
end

return origin
