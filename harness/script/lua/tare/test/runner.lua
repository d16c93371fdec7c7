-- Runs one test, ends its JVMs whatever became of it, and gives its entry in the result.
local context = require "tare.test.context"
local native = require "tare.native"
local outcome = require "tare.test.outcome"
local plan = require "tare.test.plan"
local program = require "tare.program"
local source = require "tare.source"

local runner = {}

local CHECK_FAILED, BAD_INPUT = 1, 2
local STATUSES = { [0] = "skipped", "failed", "error", "error" }
local SECONDS_TO_STOP_AFTER_A_FAILURE = 3

---A failed `assert` or an `error` of the test's own is a failed check, and any other a mistake.
---@param raised any
---@param test tare.PlannedTest
---@return tare.Problem
local function problem_of(raised, test)
  local raiser, caller = debug.getinfo(3, "f"), debug.getinfo(4, "S")
  local on_purpose = (raiser.func == assert or raiser.func == error) and caller
    and source.is_users(caller)
  local problem = type(raised) == "table" and type(raised.message) == "string" and raised or {
    message = tostring(raised), code = on_purpose and CHECK_FAILED or BAD_INPUT,
    located = tostring(raised):find("^[^\n]-:%d+: ") ~= nil,
  }
  -- The message of a JVM's failure goes on with what `failure` holds.
  local failure = problem.failure
  if failure and problem.message:sub(1, #failure.reason) == failure.reason then
    problem.message = failure.reason
  end
  local path, line = source.find_caller(test.path, test.line)
  return source.locate(path, line, problem)
end

---@param test tare.PlannedTest
---@param record tare.TestRecord
local function run_body(test, record)
  local jdk, why_none = plan.choose_jdk(test)
  record.jdk = jdk or outcome.skip(why_none --[[@as string]])
  native.allow_seconds(test.timeout)
  test.body(context.create(test, record))
  for _, vm in ipairs(record.launches) do
    vm:stop()
  end
end

---So that a failed test still leaves its recordings.
---@param record tare.TestRecord
local function stop_gently(record)
  for _, vm in ipairs(record.launches) do
    if vm.spec.jfr then
      vm.jvm:stop(SECONDS_TO_STOP_AFTER_A_FAILURE)
    end
  end
end

---@param record tare.TestRecord
---@return table[]
local function describe_launches(record)
  local launches = native.array {}
  for i, vm in ipairs(record.launches) do
    local jvm = vm.jvm
    launches[i] = {
      folder = vm.folder, command = native.quote(jvm.argv), jdk = vm.jdk.major,
      jdk_version = vm.jdk.version, gc = vm.gc, log = native.find_file(jvm.log_path),
      recording = jvm.recording_path and native.find_file(jvm.recording_path),
    }
  end
  return launches
end

---@param test tare.PlannedTest
---@param folder string
---@return table
function runner.run(test, folder)
  local began = native.now()
  local record = { folder = folder, launches = {}, notes = native.array {} }
  local passed, problem = xpcall(run_body, function(raised)
    local located = problem_of(raised, test)
    return located
  end, test, record)
  pcall(stop_gently, record)
  program.kill_all()
  -- Lua calls no handler when it runs out of memory, or when the handler fails.
  problem = passed and { code = 0 } or type(problem) == "table" and problem
    or { message = tostring(problem) }
  local code = STATUSES[problem.code] and (passed or problem.skipped or problem.code > 0)
    and problem.code or BAD_INPUT
  return {
    name = test.name, origin = test.path .. ":" .. test.line,
    status = passed and "passed" or STATUSES[code], exit_code = code, reason = problem.message,
    seen = problem.seen and native.array(problem.seen), failure = problem.failure,
    notes = record.notes, jdk = record.jdk and record.jdk.major, seconds = native.now() - began,
    folder = native.find_file(folder), launches = describe_launches(record),
  }
end

return runner
