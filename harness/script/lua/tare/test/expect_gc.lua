-- What a test can expect of a JVM's collections. Only the JVM's own log or recording is proof.
local catalogue = require "tare.cause.catalogue"
local check = require "tare.check"
local handle = require "tare.test.handle"
local native = require "tare.native"
local outcome = require "tare.test.outcome"
local plan = require "tare.test.plan"
local program = require "tare.program"

local expect = {}

local COLLECTION_EVENT = "jdk.GarbageCollection"
local SECONDS_BETWEEN_DUMPS = 2
local LIMITS = { "max", "p99", "total", "count" }

---@param typed any
---@return string cause as HotSpot spells it
---@return boolean unlogged whether only a recording can show it
local function cause_of(typed)
  -- A misspelt cause would never appear, and so pass every expect_no_cause.
  local cause = catalogue.find(check.text("the cause", typed))
  return cause.name, cause.recorded_only == true
end

---@param vm tare.Handle
---@param cause string
---@param unlogged boolean
---@return tare.Sighting[] all that the log, or for such a cause the recording, has so far
local function sightings_of(vm, cause, unlogged)
  handle.read_log(vm)
  if not unlogged then
    return vm.jvm:sightings()
  end
  local jfr = vm.spec.jfr
  if not jfr or type(jfr) == "table" and not jfr[COLLECTION_EVENT] then
    check.fail(nil, 'no GC log names the cause "%s"; add jfr = { "%s" } to the launch', cause,
      COLLECTION_EVENT)
  end
  local sightings = {}
  for i, event in ipairs(vm:events(COLLECTION_EVENT)) do
    sightings[i] = { cause = event.cause, line = ('%s gcId = %d, name = "%s", cause = "%s"'):format(
      COLLECTION_EVENT, event.gcId, event.name, event.cause) }
  end
  return sightings
end

---@param sightings tare.Sighting[]
---@param cause string
---@return tare.Sighting[]
local function with_cause(sightings, cause)
  local found = {}
  for _, sighting in ipairs(sightings) do
    found[#found + 1] = sighting.cause == cause and sighting or nil
  end
  return found
end

---@param vm tare.Handle
---@return string[] causes with their counts, in the order of their first collections
local function causes_seen(vm)
  local causes, counts = {}, {}
  for _, collection in ipairs(vm:collections()) do
    local cause = collection.cause or "no cause logged"
    causes[#causes + 1] = not counts[cause] and cause or nil
    counts[cause] = (counts[cause] or 0) + 1
  end
  for i, cause in ipairs(causes) do
    causes[i] = ("%s: %s"):format(cause, outcome.counted(counts[cause], "collection"))
  end
  return #causes > 0 and causes or { "no collection at all" }
end

---@param vm tare.Handle
---@param typed any
---@param written any
---@return tare.Sighting
function expect.cause(vm, typed, written)
  local cause, unlogged = cause_of(typed)
  local within = handle.options(vm, written).within
  local deadline = native.now() + within
  if not unlogged then
    local first = vm.jvm:wait_for_cause(cause, within)
    if first then
      return first
    end
  end
  while true do
    local ended = handle.check_exit(vm)
    local last_try = ended or native.now() >= deadline
    local first = with_cause(sightings_of(vm, cause, unlogged), cause)[1]
    if first then
      return first
    elseif last_try then
      outcome.fail(('expected a collection for "%s", but there was none %s'):format(cause,
        ended and "before the JVM ended" or ("within %g s"):format(within)), causes_seen(vm),
        vm.jvm)
    end
    vm.jvm:wait(math.min(SECONDS_BETWEEN_DUMPS, deadline - native.now()))
  end
end

---@param vm tare.Handle
---@param typed any
---@return string proof
function expect.no_cause(vm, typed)
  local cause, unlogged = cause_of(typed)
  local lines = {}
  for i, sighting in ipairs(with_cause(sightings_of(vm, cause, unlogged), cause)) do
    lines[i] = sighting.line
  end
  if #lines > 0 then
    outcome.fail(('expected no collection for "%s"'):format(cause), lines, vm.jvm)
  end
  return ('no "%s" in %s%s'):format(cause, outcome.counted(#vm:collections(), "collection"),
    vm.jvm:wait(0) and "" or " so far")
end

---@param vm tare.Handle
---@return { seconds: number, name: string, collection: tare.Collection }[] longest first
local function pauses_of(vm)
  local collections, facts = handle.read_log(vm)
  if facts.pauses_unlogged then
    program.give_up("the GC log lacks ZGC's pauses; drop the flag that changes its tags")
  end
  local pauses = {}
  for _, collection in ipairs(collections) do
    for _, pause in ipairs(collection.pauses) do
      pauses[#pauses + 1] = { seconds = pause.seconds, name = pause.name, collection = collection }
    end
  end
  table.sort(pauses, function(a, b)
    return a.seconds > b.seconds
  end)
  return pauses
end

---@param written any
---@return table<string, number>
local function limits_of(written)
  if type(written) ~= "table" or #written > 0 or not next(written) then
    check.fail(nil, 'expect_pauses takes limits, as in { max = "50ms", total = "1s" }')
  end
  local limits = check.fields("limit", written, LIMITS)
  for key, value in pairs(limits) do
    limits[key] = key == "count" and check.quantity(key, value, { unit = "count" })
      or plan.seconds(key, value)
  end
  return limits
end

---@param key string
---@param value number
---@return string
local function show(key, value)
  return key == "count" and ("%.0f"):format(value) or native.format("time", value)
end

---@param vm tare.Handle
---@param written any
---@return string proof
function expect.pauses(vm, written)
  local limits, pauses = limits_of(written), pauses_of(vm)
  local so_far = vm.jvm:wait(0) and "" or " so far"
  if #pauses == 0 then
    return "no pause" .. so_far
  end
  -- The 99th percentile is by nearest rank.
  local found = { max = pauses[1].seconds, p99 = pauses[#pauses // 100 + 1].seconds, total = 0,
    count = #pauses }
  local longest = {}
  for i, pause in ipairs(pauses) do
    found.total = found.total + pause.seconds
    longest[i] = ("%s in %s (%s), line %d of the log"):format(show("max", pause.seconds),
      pause.name, pause.collection.cause or "no cause logged", pause.collection.line_number)
  end
  local figures, over = {}, {}
  for i, key in ipairs(LIMITS) do
    figures[i] = key .. " " .. show(key, found[key])
    over[#over + 1] = limits[key] and found[key] > limits[key]
      and ("%s is over its limit of %s"):format(figures[i], show(key, limits[key])) or nil
  end
  if #over > 0 then
    outcome.fail("the pauses' " .. table.concat(over, ", and their "), longest, vm.jvm)
  end
  return ("pauses%s: %s"):format(so_far, table.concat(figures, ", "))
end

return expect
