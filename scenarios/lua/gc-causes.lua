-- Can every GC cause in the catalogue be reproduced on this machine?
--
-- One line for each cause, with the JVM's own proof below it. It runs on the default JDK if that
-- reports the cause, and otherwise on the newest that does. `tare cause` takes one further.
local tare = require "tare"
local catalogue = require "tare.cause.catalogue"
local plan = require "tare.cause.plan"
local trial = require "tare.cause.trial"

---@param cause tare.Cause
---@param jdk tare.Jdk
---@return tare.CauseJob
local function job_for(cause, jdk)
  return plan.make { names = { cause.name }, jdks = { jdk.java } }.jobs[1]
end

for _, cause in ipairs(catalogue.causes) do
  tare.test(cause.name, {
    needs = function(jdk)
      local job = job_for(cause, jdk)
      return cause.unreachable ~= nil or job.setup ~= nil, job.reason
    end,
  }, function(t)
    if cause.unreachable then
      t:skip("unreachable: " .. cause.unreachable)
    end
    local state = { job = job_for(cause, t.jdk), folder = t:path "launches" }
    repeat
      state.entry = trial.advance(state)
    until state.entry.finished
    local entry = state.entry --[[@as tare.CauseEntry]]
    t:expect(entry.status == "reproduced", entry.reason)
    t:note(("JDK %d, %s, attempt %d: %s"):format(entry.jdk, entry.gc, entry.attempts,
      entry.proof.text))
  end)
end
