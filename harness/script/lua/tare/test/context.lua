-- The `t` that a test is given.
local check = require "tare.check"
local expect_events = require "tare.test.expect_events"
local expect_gc = require "tare.test.expect_gc"
local handle = require "tare.test.handle"
local launch = require "tare.test.launch"
local native = require "tare.native"
local outcome = require "tare.test.outcome"
local plan = require "tare.test.plan"
local program = require "tare.program"

local context = {}

local MOST_NOTES = 1000

---@class tare.TestRecord what a test has done so far
---@field folder string
---@field jdk tare.Jdk?
---@field launches tare.Handle[]
---@field notes string[]

---@class tare.Test
---@field jdk tare.Jdk
---@field gc string
---@field planned tare.PlannedTest
---@field record tare.TestRecord
local Test = {}
local metatable = outcome.guard("t", Test --[[@as table]], { "jdk", "gc" })

---@param planned tare.PlannedTest
---@param record tare.TestRecord
---@return tare.Test
function context.create(planned, record)
  local jdk = record.jdk --[[@as tare.Jdk]]
  return setmetatable({
    planned = planned, record = record, jdk = jdk, gc = planned.jvm.gc or jdk.default_gc,
  }, metatable)
end

---Starts a JVM and gives its `vm`.
---@param request tare.LaunchRequest
---@return tare.Handle
function Test:launch(request)
  local launches = self.record.launches
  local folder = ("%s/jvm-%d"):format(self.record.folder, #launches + 1)
  local spec = launch.check(request, self.planned, self.jdk, folder)
  local vm = handle.create(spec, self.planned.timeout)
  launches[#launches + 1] = vm
  handle.await_start(vm)
  return vm
end

---A path in the test's folder.
---@param name string
---@return string path in the test's own folder
function Test:path(name)
  local made, why_not = native.make_folder(self.record.folder)
  return (made or program.give_up(why_not)) .. "/" .. check.text("the file's name", name)
end

---Waits for a time, such as `"2s"`.
---@param time string
function Test.sleep(_, time)
  native.sleep(plan.seconds("sleep", time))
end

---Adds a TAP comment.
---@param text any
function Test:note(text)
  local notes = self.record.notes
  if #notes < MOST_NOTES then
    notes[#notes + 1] = tostring(text)
  else
    notes[MOST_NOTES + 1] = ("Only the first %d notes are kept."):format(MOST_NOTES)
  end
end

---Ends the test as skipped.
---@param reason string
function Test.skip(_, reason)
  outcome.skip(check.text("the reason for a skip", reason))
end

---Ends the test as failed.
---@param message any
function Test.fail(_, message)
  outcome.fail(tostring(message or "failed"))
end

---Fails the test unless the condition holds.
---@param condition any
---@param message any
function Test.expect(_, condition, message)
  if not condition then
    outcome.fail(tostring(message or "the condition does not hold"))
  end
end

---Waits for a collection with that cause, for up to `options.within`.
---@param vm tare.Handle
---@param cause string
---@param options table? within
---@return tare.Sighting
function Test:expect_cause(vm, cause, options)
  handle.check(vm, 't:expect_cause(vm, "System.gc()")')
  local sighting = expect_gc.cause(vm, cause, options)
  self:note(sighting.line)
  return sighting
end

---Checks the collections so far; call `vm:wait()` first to check all.
---@param vm tare.Handle
---@param cause string
function Test:expect_no_cause(vm, cause)
  self:note(expect_gc.no_cause(handle.check(vm, 't:expect_no_cause(vm, "System.gc()")'), cause))
end

---Limits the pauses so far, by any of `max`, `p99`, `total` and `count`.
---@param vm tare.Handle
---@param limits table
function Test:expect_pauses(vm, limits)
  self:note(expect_gc.pauses(handle.check(vm, 't:expect_pauses(vm, { max = "50ms" })'), limits))
end

---Waits for an event with those fields, for up to `options.within`, and gives it.
---@param vm tare.Handle
---@param name string
---@param fields table|function|nil
---@param options table? within
---@return tare.Event
function Test:expect_event(vm, name, fields, options)
  handle.check(vm, 't:expect_event(vm, "jdk.GarbageCollection")')
  local event, proof = expect_events.event(vm, name, fields, options)
  self:note(proof)
  return event
end

return context
