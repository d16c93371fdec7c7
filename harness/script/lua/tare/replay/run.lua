-- The whole of a replay: fit, try the arms, vary what is unknown, and perhaps recommend one.
local check = require "tare.check"
local contender = require "tare.contender"
local course = require "tare.replay.course"
local cures = require "tare.replay.cures"
local fidelity = require "tare.replay.fidelity"
local fit = require "tare.replay.fit"
local launch = require "tare.replay.launch"
local native = require "tare.native"
local origin = require "tare.cause.origin"
local original = require "tare.replay.original"
local paths = require "tare.paths"
local scale = require "tare.replay.scale"
local setting = require "tare.replay.setting"
local setup = require "tare.cause.setup"
local test_plan = require "tare.test.plan"
local text = require "tare.replay.text"

local run = {}

local MOST_FITS, VARIATIONS, MOST_ARMS = 3, 2, 20
local SECONDS_TO_START, SHORTEST_SECONDS = 2.5, 1
local NULL = 0 / 0

---@class tare.Replaying
---@field request table<string, any>
---@field deadline number
---@field launches integer so far
---@field source tare.Origin
---@field base tare.Setting
---@field arms tare.Setting[]
---@field original tare.Summary of the part that is replayed
---@field model tare.Model
---@field dials tare.Dials
---@field baseline tare.Trial
---@field result table<string, any> docs/replay.md has its keys

---@param summary tare.Summary
---@return table<string, any> keys as `tare inspect --json` has them
local function shown(summary)
  local keys = check.copy(summary)
  for _, key in ipairs(summary.null_keys) do
    keys[key] = NULL
  end
  keys.timeline, keys.null_keys = nil, nil
  return keys
end

---@param self tare.Replaying
---@param format string
---@param ... any
local function note(self, format, ...)
  local sentence = format:format(...)
  if not check.find(sentence, self.result.notes) then
    table.insert(self.result.notes, sentence)
  end
end

---@param self tare.Replaying
---@param whole tare.Summary
local function choose_settings(self, whole)
  local request, source = self.request, self.source
  self.base = setting.original(source, test_plan.jvm_settings(request),
    assert(native.machine()).allowed_pus)
  local written = request.arms or {}
  if #written > MOST_ARMS then
    check.fail("arms", "a replay takes at most %d arms; make several", MOST_ARMS)
  end
  written = request.arms or cures.suggest(source, self.base.jdk.major,
    select(2, fit.array_sizes(whole, source.heap_bytes,
      source.region_bytes or setup.g1_region_bytes(source.heap_bytes))))
  for i, arm in ipairs(written) do
    self.arms[i] = setting.arm(arm, i, self.base)
  end
end

---@param self tare.Replaying
---@param whole tare.Summary
---@param max_seconds number
local function make_model(self, whole, max_seconds)
  local source, base, largest = self.source, self.base, self.base.heap_bytes
  for _, arm in ipairs(self.arms) do
    largest = math.max(largest, arm.heap_bytes)
  end
  local size = scale.size(base.heap_bytes, largest, native.usable_memory())
  local launches = MOST_FITS + #self.arms + (self.arms[1] and 2 * VARIATIONS or 0)
  local part = original.part(self.request.from, whole,
    size * math.max(SHORTEST_SECONDS, 0.95 * max_seconds / launches - SECONDS_TO_START))
  local intervals = course.of(part.summary, part.edges)
  -- The heap of a program that was running had grown already.
  local grown = not intervals.is_cold and intervals[1].raw.heap_capacity_bytes or 0
  for _, own in ipairs { base, table.unpack(self.arms) } do
    own.initial_bytes = own.initial_bytes and math.max(own.initial_bytes, grown)
  end
  setting.settle(base, source, size, self.request.folder)
  for _, sentence in ipairs(source.unmatched) do
    -- The list of what is hidden has the flags, and the user may have given the heap.
    if not (sentence:find("JVM's flags$") or self.request.heap and sentence:find("heap's")) then
      note(self, "%s", sentence)
    end
  end
  for i, arm in ipairs(self.arms) do
    source.unmatched = {}
    local culprit = { place = i, name = arm.name }
    contender.blame(culprit --[[@as tare.Contender]], function()
      return setting.settle(arm, source, size, self.request.folder)
    end)
    for _, sentence in ipairs(source.unmatched) do
      if sentence:find(" refuses ") then
        note(self, "%s", sentence)
      end
    end
  end
  self.original = part.summary
  self.model = {
    course = intervals, scale = { size = size, haste = part.haste }, heap_bytes = base.heap_bytes,
    region_bytes = source.gc == "g1"
      and (source.region_bytes or setup.g1_region_bytes(base.heap_bytes)) or 8 * size,
    reference_bytes = setting.reference_bytes(base),
  }
  self.result.scale = self.model.scale
  self.result.stretch = part.summary ~= whole and {
    from_seconds = part.from_seconds, seconds = part.summary.observed_seconds,
    of_seconds = whole.observed_seconds,
  } or NULL
end

---@param self tare.Replaying
---@param launches integer
---@return boolean
local function has_time_for(self, launches)
  local _, seconds = launch.script(self.model, self.dials)
  return native.now() + launches * (seconds + 1) <= self.deadline
end

---@param self tare.Replaying
---@param what string
---@param dials tare.Dials
---@param own tare.Setting
---@return tare.Trial
local function play(self, what, dials, own)
  self.launches = self.launches + 1
  local name = ("%02d %.40s"):format(self.launches, what):lower():gsub("%W+", "-")
  io.stderr:write(("[%d] %s, for %s ... "):format(self.launches, what,
    native.format("time", select(2, launch.script(self.model, dials)))))
  local ok, trial = pcall(launch.play, self.model, dials, own, self.request.folder .. "/" .. name)
  io.stderr:write(ok and text.outcome(trial) or "stopped", "\n")
  return ok and trial or error(trial, 0)
end

---Keeps the nearest of a few replays.
---@param self tare.Replaying
local function fit_workload(self)
  local model, result, least = self.model, self.result, math.huge
  local dials = fit.guess(self.original, model.course, model.heap_bytes, model.region_bytes)
  for attempt = 1, MOST_FITS do
    local trial = play(self, "fit " .. attempt, dials, self.base)
    local grade, figures, distance = fidelity.of(self.original, trial.summary, model.heap_bytes)
    if distance < least then
      least, self.dials, self.baseline = distance, dials, trial
      result.fidelity, result.figures, result.workload = grade, figures, dials
      result.replay, result.log = shown(trial.summary), trial.log
    end
    if grade == "close" or not has_time_for(self, 1) then
      return
    elseif trial.out_of_memory then
      dials = fit.relieve(dials, model.heap_bytes)
    elseif course.late_floor(trial.summary)
      and (trial.summary.allocation or {}).bytes_per_second then
      dials = fit.refine(dials, self.original, trial.summary)
    else
      return
    end
  end
end

---A fit cannot make up for a young generation of another size.
---@param self tare.Replaying
local function note_other_young_size(self)
  local wanted, got = course.young_bytes(self.original), course.young_bytes(self.baseline.summary)
  if wanted and got and math.max(wanted / got, got / wanted) > 1.5 then
    note(self, "the original collected a young generation of %s, and the replay one of %s; if a "
      .. "flag such as -Xmn or -XX:MaxGCPauseMillis sized it, give that with --flags",
      native.format("size", wanted), native.format("size", got))
  end
end

---@param trial tare.Trial
---@return table<string, any>
local function costs_of(trial)
  return {
    lost_seconds = cures.lost_seconds(trial), cpu_seconds = trial.cpu_seconds,
    work_done = trial.work_done, out_of_memory = trial.out_of_memory, log = trial.log,
  }
end

---@param self tare.Replaying
---@return integer[] places of the arms that ran, the best first
local function try_arms(self)
  local result, trials, places = self.result, { self.baseline }, {}
  result.baseline = costs_of(self.baseline)
  for i, arm in ipairs(self.arms) do
    if not has_time_for(self, 1) then
      note(self, "time ran out before %d of the arms; raise --max-time", #self.arms - i + 1)
      break
    end
    local trial = play(self, arm.name, self.dials, arm)
    local entry = costs_of(trial)
    entry.name, entry.summary, entry.variations = arm.name, shown(trial.summary), native.array {}
    entry.objection = cures.objection(trial, self.baseline, result.fidelity, self.original)
    result.arms[i], trials[i + 1] = entry, trial
  end
  for rank, place in ipairs(cures.order(trials, fidelity.noticeable_seconds(self.original))) do
    (result.arms[place - 1] or result.baseline).rank = rank
    places[#places + 1] = place > 1 and place - 1 or nil
  end
  return places
end

---@param self tare.Replaying
---@param place integer of an arm
---@param variations table[] each keeps the trial of its own baseline
---@return string? objection
local function vary(self, place, variations)
  local arm, entry = self.arms[place], self.result.arms[place]
  for _, variation in ipairs(variations) do
    if not has_time_for(self, variation.baseline and 1 or 2) then
      return "time ran out before it met every variation; raise --max-time"
    end
    local with = ", with " .. variation.name
    variation.baseline = variation.baseline
      or play(self, self.base.name .. with, variation.dials, self.base)
    local trial = play(self, arm.name .. with, variation.dials, arm)
    local costs = costs_of(trial)
    costs.name, costs.baseline = variation.name, costs_of(variation.baseline)
    table.insert(entry.variations, costs)
    local objection =
      cures.objection_in_variation(trial, variation.baseline, self.result.fidelity, self.original)
    if objection then
      return ("with %s, %s"):format(variation.name, objection)
    end
  end
  return nil
end

---@param self tare.Replaying
---@param arm tare.Setting
---@return string
local function versus_line(self, arm)
  local base = self.base
  local stalls = base.gc == "z" and arm.gc == "z" and self.original.allocation_stalls
  local options = native.split(arm.options) --[[@as string[] ]]
  for i, word in ipairs(options) do
    -- Quotes of another kind than those around the arm are easier to read.
    options[i] = word:find("^[%w%s:=+.,-]+$") and word:find("%s") and '"' .. word .. '"'
      or native.quote { word }
  end
  return native.quote {
    "tare", "versus", "--metric", stalls and "stalls" or "pauses", "--max-time", "10m",
    "--jdk", tostring(base.jdk.major), "--gc", base.gc, "--heap", setup.size_text(base.heap_bytes),
    "--arm", "", "--arm", table.concat(options, " "), "--",
  } .. " YOUR COMMAND"
end

---@param self tare.Replaying
---@param places integer[]
local function recommend(self, places)
  local model, result = self.model, self.result
  local variations = fit.variations(self.dials, self.original, model.heap_bytes, model.region_bytes)
  for _, place in ipairs(places) do
    local arm, entry = self.arms[place], result.arms[place]
    entry.objection = entry.objection or vary(self, place, variations)
    if not entry.objection then
      result.recommendation = { name = arm.name, versus = versus_line(self, arm) }
      if self.source.findings.leak then
        note(self, "the live set was still growing; if it goes on, any setting only delays the end")
      end
      if arm.gc ~= self.base.gc or arm.jdk.java ~= self.base.jdk.java then
        note(self, "another GC or JDK changes the speed of your own code, which no replay shows")
      end
      return
    end
  end
end

---@param self tare.Replaying
local function measure(self)
  local result = self.result
  fit_workload(self)
  note_other_young_size(self)
  if self.request.bundle then
    result.bundle = launch.bundle(self.request.bundle, self.model, self.dials, self.base,
      text.fit(result))
  end
  if result.fidelity == "poor" and not self.request.arms then
    self.arms = {}
  end
  recommend(self, try_arms(self))
end

---@param request table<string, any> a tare.ReplayRequest, with a list of paths and a `folder`
---@return table<string, any> result
function run.all(request)
  local began = native.now()
  local max_seconds = check.quantity("--max-time", request.max_time or "5m",
    { unit = "time", least = "5s", most = "240h" })
  if not (request.from or {})[1] then
    check.fail(nil, "name a GC log or a recording, as in: tare replay gc.log")
  elseif request.bundle then
    launch.bundle_name(request.bundle)
    paths.find("bundle", request.bundle:match("^.*/") or ".", ".")
  end
  local whole = original.read(request.from)
  local result = { arms = native.array {}, notes = native.array {}, recommendation = NULL }
  local self = {
    request = request, deadline = began + max_seconds, launches = 0, source = origin.read(whole),
    arms = {}, result = result,
  }
  choose_settings(self, whole)
  make_model(self, whole, max_seconds)
  for _, warning in ipairs(whole.warnings) do
    note(self, "%s", warning)
  end
  result.original, result.hidden = shown(self.original), original.hidden(self.original)
  result.jdk_version, result.gc = self.base.jdk.version, self.base.gc
  result.heap_bytes, result.flags = self.base.heap_bytes, self.base.flags
  local ok, problem = pcall(measure, self)
  ---@cast problem any
  if not ok and not (result.fidelity and type(problem) == "table") then
    error(problem, 0)
  end
  result.problem, result.seconds = not ok and problem.message or nil, native.now() - began
  return result
end

return run
