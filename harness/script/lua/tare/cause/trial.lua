-- Launches a job's JVMs one at a time, and believes only their logs and recordings.
local catalogue = require "tare.cause.catalogue"
local native = require "tare.native"
local program = require "tare.program"
local setup = require "tare.cause.setup"
local sign = require "tare.cause.sign"
local vm = require "tare.vm"

local trial = {}

trial.ATTEMPTS_AT_TIMING = 3

local COLLECTION_EVENT = "jdk.GarbageCollection"
local LAST_WORDS = "The recipe ran to its end."
local HUNG_AFTER_SECONDS, AND_SECONDS_PER_GB = 30, 30
local TIDY_END_SECONDS = 1
local Z_95 = 1.959964

---@class tare.CauseJob
---@field cause string
---@field jdk tare.Jdk?
---@field gc string?
---@field setup tare.Setup? absent where there is nothing to launch, for the `reason`
---@field fallback tare.Setup? without a file's settings, should they keep the cause away
---@field reason string?
---@field required boolean? it fails the command although there is nothing to launch
---@field runs integer? exactly this many launches
---@field is_control boolean?
---@field tried_flags string? the user's, or the recipe's cure
---@field notes string[]
---@field folder_name string?

---@class tare.Proof
---@field source "log"|"recording"|"output"
---@field text string
---@field line_number integer?
---@field counted_as string? the cause that a recording gives that collection, if it is another

---@class tare.CauseEntry docs/cause.md describes its keys
---@field cause string
---@field status "reproduced"|"not-reproduced"|"unreachable"
---@field finished boolean
---@field attempts integer
---@field appearances integer
---@field seconds number
---@field notes string[]
---@field [string] any

---@class tare.Outcome of one launch
---@field proof tare.Proof?
---@field reason string?
---@field harm string? what went wrong in place of the cause
---@field failure tare.Failure? the launch shows nothing either way

---@param job tare.CauseJob
---@param chosen tare.Setup
---@param folder string
---@param places { jar: string, natives: string }
---@return tare.LaunchSpec
function trial.launch_spec(job, chosen, folder, places)
  local flags = {}
  for i, flag in ipairs(chosen.flags) do
    flags[i] = flag:gsub("{(%a+)}", places)
  end
  return {
    jdk = job.jdk, gc = job.gc, folder = folder, flags = flags, class_path = places.jar,
    main = "tare.causes.Recipe", arguments = chosen.steps,
    jfr = catalogue.by_name[job.cause].recorded_only and { COLLECTION_EVENT } or nil,
  }
end

---@param jvm tare.Vm
---@param cause string
---@param seconds number
---@return tare.Proof?
local function prove_by_log(jvm, cause, seconds)
  local passed, ending = 0, ": " .. cause
  local sighting = jvm:wait_until(function()
    local seen = jvm:sightings()
    for i = passed + 1, #seen do
      -- Shenandoah's heuristics name some causes in a Trigger line, and then run a Concurrent GC.
      if seen[i].cause == cause or seen[i].line:sub(-#ending) == ending then
        return seen[i]
      end
    end
    passed = #seen
  end, seconds)
  if not sighting then
    return nil
  end
  -- A log that ends in mid-collection would not say what it cost.
  jvm:wait_until(function()
    for _, collection in ipairs(jvm:collections()) do
      if collection.cause == sighting.cause and collection.complete then
        return true
      end
    end
    return sighting.cancellation
  end, TIDY_END_SECONDS)
  jvm:stop(TIDY_END_SECONDS)
  return {
    source = "log", text = sighting.line, line_number = sighting.line_number,
    counted_as = sighting.cause ~= cause and sighting.cause or nil,
  }
end

---@param jvm tare.Vm
---@param cause string
---@param seconds number
---@return tare.Proof?
---@return string? why_unreadable
local function prove_by_recording(jvm, cause, seconds)
  if not jvm:wait(seconds) then
    return nil
  end
  local events, why_not = jvm:events(COLLECTION_EVENT, seconds)
  for _, event in ipairs(events or {}) do
    if event.cause == cause then
      local text = ('%s { gcId = %d, name = "%s", cause = "%s" }'):format(
        COLLECTION_EVENT, event.gcId, event.name, event.cause)
      return { source = "recording", text = text }
    end
  end
  return nil, why_not
end

---@param collections tare.Collection[]
---@return string
local function describe_instead(collections)
  local counts, causes = {}, {}
  for _, collection in ipairs(collections) do
    local cause = collection.cause or "no cause"
    causes[#causes + 1] = not counts[cause] and cause or nil
    counts[cause] = (counts[cause] or 0) + 1
  end
  for i, cause in ipairs(causes) do
    causes[i] = ("%s (%d)"):format(cause, counts[cause])
  end
  return causes[1] and "the JVM collected only for " .. table.concat(causes, ", ")
    or "the JVM never collected"
end

---A flag may only swap one trouble for another.
---@param jvm tare.Vm
---@param collections tare.Collection[]
---@return string?
local function describe_harm(jvm, collections)
  local out_of_memory = jvm:output():match("OutOfMemoryError[^\n]*")
  for _, collection in ipairs(not out_of_memory and collections or {}) do
    local is_forced = collection.kind == "full" or collection.kind == "degenerated"
    if is_forced and collection.cause ~= "System.gc()" then
      return ("a %s collection"):format(collection.kind)
    end
  end
  return out_of_memory
end

---@param jvm tare.Vm
---@param cause tare.Cause
---@param seconds number
---@return tare.Outcome
local function watch(jvm, cause, seconds)
  local proof, trouble
  if cause.sign then
    proof = sign.await(cause.sign, jvm, seconds)
    -- What the failure cost, and what followed it, belong in the log.
    jvm:wait(proof and TIDY_END_SECONDS or 0)
  else
    proof, trouble = (cause.recorded_only and prove_by_recording or prove_by_log)(
      jvm, cause.name, seconds)
  end
  if proof then
    return { proof = proof }
  end
  local exit = jvm:wait(0)
  local collections, facts = jvm:collections()
  if not exit then
    trouble = ("the recipe had not ended after %.0f s"):format(seconds)
  elseif exit.code ~= 0 then
    trouble = exit.code and ("the JVM exited with %d"):format(exit.code)
      or ("the JVM was ended by signal %d"):format(exit.signal)
  elseif not jvm:output():find(LAST_WORDS, 1, true) then
    trouble = "the JVM exited before the recipe had run; leave out the flag that ends it"
  elseif facts.gc_lines == 0 and not cause.recorded_only then
    trouble = "the JVM wrote no GC log; leave out the flags that move it or turn it off"
  end
  if trouble then
    return { reason = trouble, failure = jvm:describe_failure(trouble) }
  end
  return { reason = describe_instead(collections), harm = describe_harm(jvm, collections) }
end

---Wilson's 95% interval, which holds up at 0 of N and N of N.
---@param hits integer
---@param runs integer
---@return { estimate: number, low: number, high: number }
local function rate_of(hits, runs)
  local square = Z_95 * Z_95
  local centre = (hits + square / 2) / (runs + square)
  local half = Z_95 * math.sqrt(hits * (runs - hits) / runs + square / 4) / (runs + square)
  return {
    estimate = hits / runs,
    low = hits == 0 and 0 or centre - half,
    high = hits == runs and 1 or centre + half,
  }
end

---@param job tare.CauseJob
---@return tare.CauseEntry
local function new_entry(job)
  local cause = catalogue.by_name[job.cause] or {}
  return {
    cause = job.cause, jdk = job.jdk and job.jdk.major, jdk_version = job.jdk and job.jdk.version,
    gc = job.gc, reason = job.reason, required = job.required,
    status = (job.setup or not cause.name) and "not-reproduced" or "unreachable",
    attempts = 0, appearances = 0, seconds = 0, finished = not job.setup,
    meaning = cause.meaning, when = cause.when, cure = cause.cure, timing = cause.timing == true,
    notes = native.array { table.unpack(job.notes) },
  }
end

---The entry keeps the first launch with the cause, or else the last launch.
---@param entry tare.CauseEntry
---@param jvm tare.Vm
---@param outcome tare.Outcome
local function record(entry, jvm, outcome)
  entry.attempts = entry.attempts + 1
  entry.appearances = entry.appearances + (outcome.proof and 1 or 0)
  entry.failure, entry.harm = outcome.failure, entry.harm or outcome.harm
  if entry.status ~= "reproduced" then
    entry.status = outcome.proof and "reproduced" or "not-reproduced"
    entry.proof, entry.reason, entry.command = outcome.proof, outcome.reason, jvm.argv
    entry.log = native.find_file(jvm.log_path)
    entry.recording = jvm.recording_path and native.find_file(jvm.recording_path)
  end
end

---A flag that suits the recipe's objects can leave a real program's cause and triple its pauses.
---@param job tare.CauseJob
---@param entry tare.CauseEntry
---@return string?
local function describe_absence(job, entry)
  return job.tried_flags and entry.appearances == 0 and not entry.failure
    and ("with %s, tare's own recipe ran without this%s. That says nothing of your program, "
      .. "whose pauses may even grow; tare replay tries flags on a workload fitted to its log")
      :format(job.tried_flags, entry.harm and ", but met " .. entry.harm or "") or nil
end

---Runs the next launch, so that the caller can save and show each as it ends.
---@param state { job: tare.CauseJob, entry: tare.CauseEntry?, folder: string }
---@return tare.CauseEntry entry to be passed back until it is `finished`
function trial.advance(state)
  local job, entry = state.job, state.entry or new_entry(state.job)
  if entry.finished then
    return entry
  end
  local cause = catalogue.by_name[job.cause]
  local most = job.runs or cause.timing and not job.is_control and trial.ATTEMPTS_AT_TIMING or 1
  local is_fallback = job.fallback and (entry.attempts >= most or entry.failure or entry.fell_back)
  local chosen = is_fallback and job.fallback or job.setup --[[@as tare.Setup]]
  if is_fallback and not entry.fell_back then
    entry.fell_back = true
    entry.notes = native.array {
      ("with the file's settings, %s; this ran with the recipe's own"):format(entry.reason),
    }
  end

  local places = { jar = native.shipped "workloads.jar", natives = native.shipped "" }
  if not native.find_file(places.jar) then
    program.give_up(places.jar .. " is missing; install or build tare again")
  end
  local began = native.now()
  local folder = ("%s/%s/%d"):format(state.folder, job.folder_name, entry.attempts + 1)
  local jvm <close> = vm.launch(trial.launch_spec(job, chosen, folder, places))
  local seconds = HUNG_AFTER_SECONDS + AND_SECONDS_PER_GB * chosen.heap_bytes / (1 << 30)
  local outcome = watch(jvm, cause, seconds)
  record(entry, jvm, outcome)
  entry.seconds = entry.seconds + native.now() - began
  entry.sized_for_heap = setup.size_text(chosen.heap_bytes)

  if job.runs then
    local judged = entry.attempts - (outcome.failure and 1 or 0)
    entry.runs, entry.rate = judged, judged > 0 and rate_of(entry.appearances, judged) or nil
    entry.finished = entry.attempts >= most or outcome.failure ~= nil
  else
    entry.finished = outcome.proof ~= nil or entry.attempts >= most * (job.fallback and 2 or 1)
      or outcome.failure ~= nil and (entry.fell_back or not job.fallback)
  end
  entry.shown = entry.finished and describe_absence(job, entry) or nil
  return entry
end

return trial
