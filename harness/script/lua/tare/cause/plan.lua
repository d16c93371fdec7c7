-- From a command line to jobs: which cause, on which JDK and GC, with which flags and steps.
local catalogue = require "tare.cause.catalogue"
local check = require "tare.check"
local native = require "tare.native"
local origin = require "tare.cause.origin"
local probe = require "tare.cause.probe"
local setup = require "tare.cause.setup"
local vm = require "tare.vm"

local plan = {}

local MB = 1 << 20
local LONGEST_COMPLAINT = 400

---@class tare.CauseRequest the options of `tare cause`, as typed
---@field names string[]?
---@field all boolean?
---@field jdks string[]?
---@field gcs string[]?
---@field flags string?
---@field heap string?
---@field runs string?
---@field no_trigger boolean?
---@field try_cure boolean?
---@field any_jdk boolean? try a recipe even on a version that is known to lack the cause
---@field report table<string, any>? on the file of --from
---@field memory_bytes number? of this machine
---@field folder string? for the JVMs that are asked about flags

---@class tare.Planner
---@field request tare.CauseRequest
---@field user_flags string[]
---@field heap_bytes number?
---@field runs integer?
---@field source tare.Origin?
---@field candidates tare.Jdk[] to choose from, the best first
---@field conditions table<string, tare.Conditions> by JDK and GC

---@param wanted string?
---@return tare.Jdk
local function find_jdk(wanted)
  local jdk, why_not, code = native.find_jdk(wanted)
  return jdk or error({ message = why_not, code = code }, 0)
end

---@generic T
---@param typed string[]?
---@param all fun(): T[]
---@param find fun(word: string): T
---@return T[] values each once
local function each_of(typed, all, find)
  local values, taken = {}, {}
  for _, text in ipairs(typed or {}) do
    -- Only a path may hold a comma.
    for word in text:gmatch(text:find("/") and ".+" or "[^,]+") do
      for _, value in ipairs(word:lower() == "all" and all() or { find(word) }) do
        local key = type(value) == "table" and value.java or value
        values[#values + 1] = not taken[key] and value or nil
        taken[key] = true
      end
    end
  end
  return values
end

---The default JDK and then the newest, or the nearest to a file's.
---@param source tare.Origin?
---@return tare.Jdk[]
function plan.rank_jdks(source)
  local default, jdks = find_jdk(nil), native.list_jdks()
  ---@param jdk tare.Jdk
  ---@return number
  local function rank(jdk)
    return (source and origin.distance(source, jdk) or 0) * 1e6
      - (jdk.java == default.java and 1e3 or jdk.major)
  end
  table.sort(jdks, function(a, b)
    return rank(a) < rank(b) or rank(a) == rank(b) and a.java < b.java
  end)
  return jdks
end

---@param self tare.Planner
---@param jdk tare.Jdk
---@param gc string
---@return tare.Conditions
local function conditions_on(self, jdk, gc)
  local key, folder = jdk.java .. " " .. gc, self.request.folder or "."
  if not self.conditions[key] then
    local conditions = self.source and origin.conditions(self.source, jdk, gc, folder)
      or { heap_bytes = self.heap_bytes }
    conditions.user_flags, conditions.no_trigger = self.user_flags, self.request.no_trigger
    conditions.try_cure = self.request.try_cure
    self.conditions[key] = conditions
    if self.user_flags[1] or self.heap_bytes then
      local flags = setup.of({ on = {}, steps = {}, heap = "128m" }, conditions).flags
      local started, output = probe.version(jdk, gc, flags, folder)
      if not started then
        check.fail(nil, "JDK %d with %s does not start; correct --flags or --heap. It says:\n%s",
          jdk.major, gc, output:sub(1, LONGEST_COMPLAINT):gsub("%s+$", ""))
      end
    end
  end
  return self.conditions[key]
end

---@param self tare.Planner
---@param cause tare.Cause
---@param recipe tare.Recipe
---@param jdk tare.Jdk
---@param gc string
---@return tare.CauseJob
local function new_job(self, cause, recipe, jdk, gc)
  local request, notes = self.request, {}
  local job = { cause = cause.name, jdk = jdk, gc = gc, runs = self.runs, notes = notes }
  if request.no_trigger and not recipe.trigger then
    job.reason = "its recipe has no trigger to leave out"
    return job
  elseif request.try_cure and not recipe.cure then
    job.reason = "only a failure's recipe comes with a cure; give --flags"
    return job
  end
  job.setup, job.is_control = setup.of(recipe, conditions_on(self, jdk, gc)), request.no_trigger
  job.tried_flags = job.setup.tried[1] and not request.no_trigger and native.quote(job.setup.tried)
    or nil
  if job.setup.overridden[1] then
    notes[1] = "the recipe's own flags replace the file's "
      .. table.concat(job.setup.overridden, " ")
  end
  if request.no_trigger then
    notes[#notes + 1] = "the recipe's trigger, " .. recipe.trigger .. ", was left out"
  end
  if not catalogue.is_checked(jdk.major, gc) then
    notes[#notes + 1] = ("the recipe was not checked on JDK %d, which may lack the cause"):format(
      jdk.major)
  end
  -- Where the question is whether settings keep the cause away, they must not be dropped.
  local is_experiment = job.tried_flags or self.heap_bytes or self.runs or request.no_trigger
    or request.any_jdk
  job.fallback = self.source and not is_experiment and setup.of(recipe, {}) or nil
  return job
end

---@param cause tare.Cause
---@param jdk tare.Jdk?
---@param gc string?
---@return string
local function why_unreachable(cause, jdk, gc)
  if jdk and gc and not vm.has_gc(jdk, gc) then
    return ("this JDK %d has no %s GC"):format(jdk.major, gc)
  end
  local missing = jdk and ("JDK %d does not report it"):format(jdk.major)
    or "no JDK on this machine reports it"
  return ("%s%s; it needs %s"):format(missing, gc and " under " .. gc or "",
    catalogue.where(cause.recipes))
end

---@param self tare.Planner
---@param cause tare.Cause
---@param jdk tare.Jdk? nil leaves the choice to tare, as does a nil GC
---@param gc string?
---@return tare.CauseJob
local function choose(self, cause, jdk, gc)
  for _, candidate in ipairs(jdk and { jdk } or self.candidates) do
    for _, candidate_gc in ipairs(gc and { gc } or catalogue.GCS) do
      local recipe = catalogue.recipe(cause, candidate.major, candidate_gc)
        or jdk and self.request.any_jdk and catalogue.recipe(cause, jdk.major, candidate_gc, true)
      if recipe and vm.has_gc(candidate, candidate_gc) then
        return new_job(self, cause, recipe, candidate, candidate_gc)
      end
    end
  end
  local reason = cause.unreachable or why_unreachable(cause, jdk, gc)
  return { cause = cause.name, jdk = jdk, gc = gc, reason = reason, notes = {} }
end

---@param request tare.CauseRequest
---@param heap_bytes number?
---@return tare.Origin?
local function read_source(request, heap_bytes)
  local source = request.report and origin.read(request.report)
  if not source then
    return nil
  elseif not source.causes[1] and not (request.names or {})[1] then
    check.fail(nil, "the file names no GC cause; a log needs -Xlog:gc* or -XX:+PrintGCDetails, "
      .. "and a recording the jdk.GarbageCollection event")
  end
  local most_bytes = (request.memory_bytes or math.huge) / 2
  if heap_bytes and heap_bytes ~= source.heap_bytes then
    origin.resize(source, heap_bytes, "as --heap asks")
  elseif not heap_bytes and (source.heap_bytes or 0) > most_bytes then
    origin.resize(source, most_bytes // MB * MB, "since that is half of this machine's memory")
  end
  return source
end

---@param request tare.CauseRequest
---@param user_flags string[]
---@param source tare.Origin?
---@return string[] gcs empty if tare is to choose
local function wanted_gcs(request, user_flags, source)
  local gcs = each_of(request.gcs, function()
    return catalogue.GCS
  end, check.gc)
  local selected = native.selected_gc(user_flags)
  if selected and gcs[1] and (gcs[2] or gcs[1] ~= selected) then
    check.fail(nil, "--flags selects %s, and --gc another GC; keep one of the two", selected)
  end
  return gcs[1] and gcs or { selected or source and source.gc }
end

---@param self tare.Planner
---@return tare.Cause[]
local function wanted_causes(self)
  local causes = self.request.all and catalogue.causes
    or catalogue.find_all(self.request.names or {})
  if not causes[1] and not self.source then
    check.fail(nil, "name a cause (tare list causes shows them), or give --all or --from FILE")
  end
  if causes[1] then
    return causes
  end
  for _, name in ipairs(self.source.causes) do
    causes[#causes + 1] = catalogue.by_name[name] or {
      name = name, enums = {}, meaning = "", unreachable = "the catalogue has no such cause",
    }
  end
  for _, cause in ipairs(catalogue.causes) do
    causes[#causes + 1] = self.source.findings[cause.finding] and cause or nil
  end
  return causes
end

---@param request tare.CauseRequest
---@return { jobs: tare.CauseJob[], from: table? }
function plan.make(request)
  local heap_bytes = request.heap
    and check.quantity("--heap", request.heap, { unit = "size", least = "16m", most = "1024g" })
  local source = read_source(request, heap_bytes)
  ---@type tare.Planner
  local self = {
    request = request, user_flags = check.flags("--flags", request.flags), source = source,
    heap_bytes = heap_bytes, conditions = {}, candidates = {},
    runs = request.runs and math.tointeger(
      check.quantity("--repeat", request.runs, { unit = "count", least = "1", most = "10000" })),
  }
  local causes, gcs = wanted_causes(self), wanted_gcs(request, self.user_flags, source)
  local jdks = each_of(request.jdks, vm.jdks, find_jdk)
  self.candidates = jdks[1] and jdks or plan.rank_jdks(source)

  local jobs, launches_any = {}, false
  for _, cause in ipairs(causes) do
    local first, launches = #jobs + 1, false
    for j = 1, math.max(#jdks, 1) do
      for g = 1, math.max(#gcs, 1) do
        jobs[#jobs + 1] = choose(self, cause, jdks[j], gcs[g])
        launches = launches or jobs[#jobs].setup ~= nil
      end
    end
    -- A matrix may have holes, but a cause that was asked for by name must be tried somewhere.
    jobs[first].required = not launches and not request.all or nil
    launches_any = launches_any or launches
    if source and not launches then
      table.insert(source.unmatched, ("%s: %s"):format(cause.name, jobs[first].reason))
    end
  end
  for i, job in ipairs(jobs) do
    local name = ("%02d %.40s %s %s"):format(i, job.cause, job.jdk and job.jdk.major or "",
      job.gc or "")
    job.folder_name = name:lower():gsub("%W+", "-")
  end
  jobs[1].required = jobs[1].required or not launches_any or nil
  return {
    jobs = jobs,
    from = source and {
      jdk = source.version, gc = source.gc, causes = source.counts,
      heap = source.heap_bytes and setup.size_text(source.heap_bytes),
      flags = native.array(source.flags), unmatched = native.array(source.unmatched),
    },
  }
end

return plan
