-- What a test can expect of a JVM's recording.
local check = require "tare.check"
local handle = require "tare.test.handle"
local match = require "tare.test.match"
local native = require "tare.native"
local outcome = require "tare.test.outcome"

local expect = {}

local SECONDS_BETWEEN_DUMPS = 0.2

---@param counts table<string, integer>
---@return string[] most frequent first
local function recorded(counts)
  local names = check.sorted_keys(counts)
  table.sort(names, function(a, b)
    return counts[a] > counts[b] or counts[a] == counts[b] and a < b
  end)
  local lines = {}
  for _, name in ipairs(names) do
    lines[#lines + 1] = counts[name] > 0 and ("%s: %d"):format(name, counts[name]) or nil
  end
  return #lines > 0 and lines or { "no event of any kind" }
end

---@param expected any
---@param events tare.Event[]
---@return tare.Event? first that matches
---@return string[] descriptions of that one, or else of those that come nearest
local function search(expected, events)
  local fewest, nearest, listed = math.huge, {}, {}
  for _, event in ipairs(events) do
    local misses, description = match.event(expected, event)
    if misses == 0 then
      return event, { description }
    elseif misses < fewest then
      fewest, nearest, listed = misses, {}, {}
    end
    nearest[#nearest + 1] = misses == fewest and not listed[description] and description or nil
    listed[description] = true
  end
  return nil, nearest
end

---@param vm tare.Handle
---@param typed any
---@param fields any
---@param written any
---@return tare.Event event
---@return string proof
function expect.event(vm, typed, fields, written)
  if fields ~= nil and type(fields) ~= "function" and (type(fields) ~= "table" or #fields > 0) then
    check.fail(nil, 'after the name come the fields, as in { cause = "System.gc()" }')
  end
  local deadline = native.now() + handle.options(vm, written).within
  while true do
    local last_try = handle.check_exit(vm) or native.now() >= deadline
    local events, name, counts = handle.read_events(vm, typed)
    local event, seen = search(match.check(fields or {}, events), events)
    if event then
      return event, ("JDK %d, %s, %s; one has %s"):format(vm.jdk.major, vm.gc,
        outcome.counted(#events, name .. " event"), seen[1])
    elseif last_try and #events > 0 then
      outcome.fail(("no %s event has the expected fields; these of %d come nearest"):format(name,
        #events), seen, vm.jvm)
    elseif last_try then
      local asked = vm.spec.jfr
      local enabled = type(asked) == "table" and asked[name]
      outcome.fail(("expected a %s event, but the recording has none%s"):format(name,
        enabled and "" or ('; if it is not enabled, launch with jfr = { "%s" }'):format(name)),
        recorded(counts), vm.jvm)
    end
    vm.jvm:wait(SECONDS_BETWEEN_DUMPS)
  end
end

return expect
