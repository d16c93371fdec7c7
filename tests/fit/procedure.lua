-- The whole of tare replay with made-up launches, on the logs that replaying.t writes.
local tare = require "tare"
local launch = require "tare.replay.launch"
local native = require "tare.native"
local run = require "tare.replay.run"
local text = require "tare.replay.text"

-- Each launch gives the file back, with its pauses multiplied by what `cost` says.
local function replay(t, request, cost)
  launch.play = function(model, dials, own)
    local summary = assert(native.summarize(request.from))
    summary.pause_seconds = summary.pause_seconds * cost(own, dials, model)
    return { summary = summary, cpu_seconds = 1, work_done = 1, log = "none",
      heap_bytes = own.heap_bytes }
  end
  request.folder = t:path("launches")
  return run.all(request)
end

local ARMS = { { name = "lucky", heap = "1g" }, { name = "sound", flags = "-Xmn64m -Xss1m" } }

tare.test("the best arm that wins in every variation is recommended", function(t)
  local result = replay(t, { from = { "short.log" }, arms = ARMS }, function(own, dials)
    return ({ lucky = dials.writes > 0 and 0.9 or 0.1, sound = 0.5 })[own.name] or 1
  end)
  t:expect(result.arms[1].rank == 1 and result.arms[1].objection:find("changing references"))
  t:expect(result.recommendation.name == "sound" and #result.arms[2].variations == 2)
  t:expect(text.of(result):find([[--arm '' --arm '--flags "-Xmn64m -Xss1m"' --]], 1, true))
end)

tare.test("a poor fit recommends nothing, however well an arm does", function(t)
  local result = replay(t, { from = { "short.log" }, arms = ARMS }, function(own)
    return own.options == "" and 5 or 0.1
  end)
  t:expect(result.fidelity == "poor" and result.recommendation ~= result.recommendation)
  t:expect(text.of(result):find("recommends nothing"))
end)

tare.test("without arms, it tries what the findings suggest", function(t)
  local result = replay(t, { from = { "short.log" } }, function()
    return 1
  end)
  t:expect(result.arms[1].name == "heap 512m" and text.of(result):find("recommends none"))
end)

tare.test("a large heap is scaled down with its flags, and a long log is cut", function(t)
  local seen = {}
  local result = replay(t, { from = { "long.log" }, arms = { { flags = "-Xmx64g -Xmn8g" } } },
    function(own, _, model)
      seen[own.heap_bytes / model.scale.size] = own.flags[#own.flags]
      return 1
    end)
  t:expect(result.scale.size >= 16 and result.scale.haste == 1)
  t:expect(seen[(64 << 30) / result.scale.size] == ("-Xmn%dm"):format(8192 // result.scale.size))
  local stretch, original = result.stretch, result.original
  t:expect(stretch.from_seconds < 50000 and stretch.from_seconds + stretch.seconds > 50000)
  t:expect(original.worst_pause_seconds == 4)
  t:expect(math.abs(original.collections - stretch.seconds / 5) <= 1)
  t:expect(math.abs(original.allocation.bytes_per_second / (10000 << 20) * 5 - 1) < 0.01)
end)

tare.test("what was measured outlasts a launch that fails", function(t)
  local result = replay(t, { from = { "short.log" }, arms = ARMS }, function(own)
    return own.name == "sound" and error({ message = "it crashed" }) or 1
  end)
  t:expect(result.problem == "it crashed" and text.of(result):find("lucky"))
end)
