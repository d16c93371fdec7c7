-- Submits some shards of a run as one Slurm job array, and waits for them.
local native = require "tare.native"
local program = require "tare.program"

local slurm = {}

local LONGEST_COMMAND_SECONDS = 120
local SHORTEST_POLL_SECONDS, LONGEST_POLL_SECONDS = 0.5, 30
local MOST_FAILED_POLLS = 20
local SCRIPT = [[
#!/bin/sh
folder=%s/$SLURM_ARRAY_TASK_ID
exec %s --shard "$SLURM_ARRAY_TASK_ID/%d" --resume --out "$folder" >>"$folder.log" 2>&1
]]
-- SQUEUE_PARTITION, SCANCEL_STATE and their like would hide the job from these two.
local UNFILTERED = [[
unset SQUEUE_ $(env | sed -nE 's/^(S(QUEUE|CANCEL)_[A-Z0-9_]*)=.*/\1/p')
exec "$@"]]

---@class tare.SlurmJob
---@field id string
---@field cluster string? if it was sent to another

---@class tare.SlurmRequest
---@field command string[]
---@field options string[]
---@field folder string
---@field count integer of shards
---@field tasks integer[] those to run

---@param argv string[]
---@param folder string
---@return boolean succeeded
---@return string output
local function ask(argv, folder)
  local tool <close> = program.start(argv, folder .. "/answer.txt", ".")
  local exit = tool:wait(LONGEST_COMMAND_SECONDS)
  return exit ~= nil and exit.code == 0, (tool:output():gsub("%s+$", ""))
end

---sbatch refuses two ways to ask for memory.
---@param options string[]
---@return boolean
local function asks_for_memory(options)
  for _, option in ipairs(options) do
    if (option .. "="):find("^%-%-mem=") or option:find("^%-%-mem%-p") then
      return true
    end
  end
  return (os.getenv "SBATCH_MEM_PER_NODE" or os.getenv "SBATCH_MEM_PER_CPU"
    or os.getenv "SBATCH_MEM_PER_GPU") ~= nil
end

---@param request tare.SlurmRequest
---@return tare.SlurmJob
local function submit(request)
  local script = request.folder .. "/task.sh"
  program.write_file(script,
    SCRIPT:format(native.quote { request.folder }, native.quote(request.command), request.count))
  local argv = { "sbatch", "--parsable", "--job-name=tare", "--nodes=1", "--ntasks=1",
    "--exclusive", "--output=/dev/null", "--array=" .. table.concat(request.tasks, ","),
    table.unpack(request.options) }
  if not asks_for_memory(request.options) then
    table.insert(argv, 2, "--mem=0")
  end
  argv[#argv + 1] = script
  local submitted, answer = ask(argv, request.folder)
  local id, rest = ("\n" .. answer):match("\n(%d+)([^\n]*)$")
  return submitted and id and { id = id, cluster = rest:match("^;(.+)") }
    or program.give_up("Slurm did not take the job: " .. answer)
end

---@param job tare.SlurmJob
---@param ... string a tool and its arguments
---@return string[] argv
local function about(job, ...)
  local argv = { "sh", "-c", UNFILTERED, "sh", ... }
  argv[#argv + 1] = job.cluster and "--clusters=" .. job.cluster
  return argv
end

---@param job tare.SlurmJob
---@param folder string
local function await(job, folder)
  local pause, failures = SHORTEST_POLL_SECONDS, 0
  while true do
    native.sleep(pause)
    pause = math.min(pause * 1.1, LONGEST_POLL_SECONDS)
    local answered, answer =
      ask(about(job, "squeue", "--noheader", "--all", "--jobs=" .. job.id, "--format=%i"), folder)
    -- The answer may also hold a cluster's name, and warnings.
    if answered and not ("\n" .. answer):find("\n" .. job.id) or answer:find("Invalid job id") then
      return
    end
    failures = answered and 0 or failures + 1
    if failures > MOST_FAILED_POLLS then
      program.give_up(("squeue does not answer (%s); pass --resume once job %s has ended"):format(
        answer, job.id))
    end
  end
end

---@param request tare.SlurmRequest
---@return table
function slurm.submit_and_wait(request)
  local made, why_not = native.make_folder(request.folder)
  local job = made and submit(request) or program.give_up(why_not)
  io.stderr:write(("Slurm job %s has %d of the %d tasks.\n"):format(job.id, #request.tasks,
    request.count))
  local ended, problem = pcall(await, job, request.folder)
  if not ended and type(problem) == "table" and problem.interrupted then
    -- After an interrupt, tare's own way to start a program refuses.
    os.execute(native.quote(about(job, "scancel", job.id)))
  end
  return ended and {} or error(problem, 0)
end

return slurm
