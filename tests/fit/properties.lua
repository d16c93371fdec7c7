-- Properties of the pure parts of tare replay, on made-up timelines.
local tare = require "tare"
local course = require "tare.replay.course"
local cures = require "tare.replay.cures"
local fidelity = require "tare.replay.fidelity"
local fit = require "tare.replay.fit"
local scale = require "tare.replay.scale"

local MB, HEAP, ROUNDS = 1 << 20, 1 << 30, 15

local function between(least, most)
  return least + math.random() * (most - least)
end

local function property(name, body)
  tare.test(name, function(t)
    for seed = 1, ROUNDS do
      math.randomseed(seed)
      body(function(condition, format, ...)
        t:expect(condition, ("seed %d: " .. format):format(seed, ...))
      end)
    end
  end)
end

local function near(got, wanted, share)
  return math.abs(got - wanted) <= share * math.abs(wanted) + 1e-6
end

local function any_program()
  return {
    rate = between(100, 900) * MB, eden = between(20, 60) * MB, live = between(100, 200) * MB,
    growth = math.random(0, 1) * between(1, 4) * MB, share = between(0.1, 0.3), pause = 0.01,
  }
end

-- The summary of 20 s of that program, under a GC that collects everything at 200 MB of garbage.
local function simulate(program)
  local line = { buckets = 2000, bucket_seconds = 0.01, uptime_seconds = 500, at_seconds = 0 }
  local cause, young, fulls, eden, dead = { collections = {}, pause_seconds = {} }, 0, 0, 0, 0
  local function put(key, bucket, value)
    line[key] = line[key] or {}
    line[key][bucket] = value
  end
  for bucket = 1, line.buckets do
    local live = program.live + program.growth * bucket / 100
    put("allocated_bytes", bucket, program.rate / 100)
    put("metered_seconds", bucket, 0.01)
    eden = eden + program.rate / 100
    if eden >= program.eden then
      dead = dead + eden * (program.share - program.growth / program.rate)
      if dead > 200 * MB or fulls == 0 then
        dead, fulls = 0, fulls + 1
        put("live_bytes", bucket, live)
      else
        young = young + 1
        put("young_collections", bucket, 1)
        put("young_bytes", bucket, eden)
        put("promoted_bytes", bucket, eden * program.share)
        put("survived_bytes", bucket, eden * program.share)
      end
      put("heap_after_least_bytes", bucket, live + dead)
      cause.collections[bucket], cause.pause_seconds[bucket], eden = 1, program.pause, 0
    end
  end
  line.causes = { cause }
  local count = young + fulls
  return {
    gc = "parallel", timeline = line, collections = count, kinds = { young = young, full = fulls },
    causes = { Full = count }, cause_details = { { cause = "Full", collections = count } },
    allocation = { bytes_per_second = program.rate, bytes = 20 * program.rate, seconds = 20 },
    live_bytes = program.live + 20 * program.growth, observed_seconds = 20,
    live_growth_bytes_per_second = program.growth, pause_seconds = count * program.pause,
    paused_share = count * program.pause / 20, findings = {}, unavailable = {}, null_keys = {},
  }
end

local function fitted(summary, edges)
  local intervals = course.of(summary, edges or {})
  return intervals, fit.guess(summary, intervals, HEAP, MB)
end

local function total(phases, ...)
  local sum = 0
  for _, phase in ipairs(phases) do
    for _, key in ipairs { ... } do
      sum = sum + phase[key]
    end
  end
  return sum
end

local INTAKES =
  { "garbage_bytes", "new_old_bytes", "new_aging_bytes", "new_recent_bytes", "new_array_bytes" }

property("the fit finds a known program's allocation, promotion and live set", function(expect)
  local program = any_program()
  local phases = fit.phases(fitted(simulate(program)))
  expect(near(total(phases, "seconds"), 20, 1e-9), "the period")
  expect(near(total(phases, table.unpack(INTAKES)), 20 * program.rate, 1e-6), "the allocation")
  local share = total(phases, "new_old_bytes") / 20 / program.rate
  expect(near(share, program.share, 0.1), "%g is promoted, not %g", share, program.share)
  expect(near(phases[#phases].old_bytes, program.live + 20 * program.growth, 0.05), "the last size")
  expect(near(phases[1].old_bytes, program.live, 0.05), "the first size")
end)

property("any timeline gives phases that allocate what it did", function(expect)
  local summary = simulate(any_program())
  local line = summary.timeline
  summary.gc, line.uptime_seconds = ({ "g1", "z", "serial" })[math.random(3)], between(0, 20)
  summary.live_growth_bytes_per_second = math.random(2) == 1 and between(-1e8, 1e8) or nil
  line.new_humongous_bytes, line.kept_humongous_bytes, line.metaspace_bytes = {}, {}, {}
  for _, key in ipairs { "allocated_bytes", "heap_after_least_bytes", "live_bytes",
    "new_humongous_bytes", "kept_humongous_bytes", "metaspace_bytes" } do
    for _ = 1, math.random(0, 100) do
      line[key][math.random(line.buckets)] = ({ 0, between(0, HEAP) })[math.random(3)]
    end
  end
  if math.random(2) == 1 then
    line.young_collections, line.promoted_bytes = nil, nil
  end
  local intervals, dials = fitted(summary, { first = true, last = math.random(2) == 1 })
  local variations = fit.variations(dials, summary, HEAP, MB)
  for _, one in ipairs { { dials = dials }, table.unpack(variations) } do
    local phases = fit.phases(intervals, one.dials)
    expect(near(total(phases, table.unpack(INTAKES)), total(intervals, "allocated"), 1e-6), "sum")
    expect(0 < one.dials.least_array and one.dials.least_array <= one.dials.most_array, "arrays")
    for _, phase in ipairs(phases) do
      for key, value in pairs(phase) do
        if not (value >= -1e-3 and value < math.huge) then
          expect(false, "%s is %g", key, value)
        end
      end
    end
  end
end)

property("a perfect replay is close, and turns no dial", function(expect)
  local summary = simulate(any_program())
  local _, dials = fitted(summary)
  expect(fidelity.of(summary, summary, HEAP) == "close", "its grade")
  for key, value in pairs(fit.refine(dials, summary, summary)) do
    expect(value == dials[key] or near(value, dials[key], 1e-9), "%s moved", key)
  end
end)

property("a replay that is off is not close, and the dial turns against it", function(expect)
  local program = any_program()
  local key, dial, way = table.unpack(({
    { "rate", "allocation", -1 }, { "live", "offset", 1 }, { "pause", "object_bytes", 1 },
  })[math.random(3)])
  local original = simulate(program)
  local _, dials = fitted(original)
  program[key] = program[key] * between(3, 4)
  local replay = simulate(program)
  expect(fidelity.of(original, replay, HEAP) == "poor", "%s passed", key)
  expect(way * (fit.refine(dials, original, replay)[dial] - dials[dial]) > 0, "%s", dial)
end)

property("objects are tangled only for cycles that the smallest cannot match", function(expect)
  local original, replay = simulate(any_program()), simulate(any_program())
  local _, dials = fitted(original)
  replay.kinds, replay.collections = original.kinds, original.collections
  original.gc, replay.gc, replay.timeline.cycle_seconds = "z", "z", { 1 }
  original.timeline.cycle_seconds = { between(0.5, 1.7) }
  expect(fit.refine(dials, original, replay).tangled == 0, "smaller ones would do")
  original.timeline.cycle_seconds = { between(2, 4) }
  local slower = fit.refine(dials, original, replay)
  expect(slower.tangled > 0 and slower.object_bytes < dials.object_bytes, "they would not")
  expect(near(fit.refine(slower, original, original).tangled, slower.tangled, 1e-9), "it stays")
end)

property("a variation with nothing to cure objects only to harm", function(expect)
  local function trial(seconds)
    return { summary = { pause_seconds = seconds, findings = {} }, cpu_seconds = 1, work_done = 1 }
  end
  local original = { observed_seconds = 20, findings = {}, pause_seconds = 3 }
  local calm, troubled = trial(between(0, 0.019)), trial(between(0.1, 3))
  expect(not cures.objection_in_variation(trial(0.01), calm, "close", original), "as calm")
  expect(cures.objection_in_variation(troubled, calm, "close", original), "worse")
  expect(cures.objection_in_variation(troubled, troubled, "close", original), "no better")
end)

property("a stretch fits in its time, holds the trouble, and hastens only calm", function(expect)
  local program, seconds, worst = any_program(), between(0.5, 30), math.random(2000)
  program.pause = 1e-5
  local line = simulate(program).timeline
  local length = math.random(math.min(100, worst)) - 1
  line.causes[1].pause_seconds[worst - length] = 0.01 + length / 100
  line.causes[1].worst_pause_seconds = { [worst - length] = length / 100 }
  local first, last, haste = scale.stretch(line, seconds)
  expect(first >= 1 and first <= worst and worst <= last and last <= 2000, "where")
  expect(worst <= (last - first + 1) / 6 or last == 2000 or first < worst and worst < last,
    "at an edge")
  expect((last - first + 1) / 100 / haste <= seconds + 1e-6, "how long")
  expect(haste == 1 or haste * program.rate <= 1 << 30, "how fast")
end)

property("scaling back keeps rates and counts, and restores sizes and times", function(expect)
  local program, by = any_program(), { size = 1 << math.random(4), haste = between(1, 9) }
  local small, back = simulate(program), scale.back(simulate(program), by)
  expect(back.collections == small.collections and back.causes.Full == small.causes.Full, "counts")
  expect(near(back.allocation.bytes / back.allocation.seconds, program.rate / by.haste, 1e-9)
    and near(back.allocation.bytes_per_second, program.rate / by.haste, 1e-9), "the rate")
  expect(near(back.pause_seconds, by.size * small.pause_seconds, 1e-9)
    and near(back.pause_seconds / back.observed_seconds, back.paused_share, 1e-9), "pauses")
  expect(near(course.late_floor(back), by.size * course.late_floor(small), 1e-6), "the live set")
end)

property("an arm that wins is better, has coped, and ranks above the baseline", function(expect)
  local function any_trial()
    return {
      summary = { pause_seconds = between(0, 5), findings = {}, worst_pause_seconds = between(0, 1),
        allocation_stalls = { seconds = math.random(0, 1) * between(0, 5) } },
      cpu_seconds = between(1, 20), work_done = math.min(1, between(0.5, 3)),
      out_of_memory = math.random(5) == 1,
    }
  end
  local original, wins = { observed_seconds = 20, findings = {}, pause_seconds = 3 }, 0
  for _ = 1, 100 do
    local baseline, arm = any_trial(), any_trial()
    expect(cures.objection(arm, baseline, "poor", original), "a poor fit")
    expect(cures.objection(arm, baseline, "close",
      { observed_seconds = 20, pause_seconds = 9, findings = { { kind = "starved" } } }), "starved")
    if not cures.objection(arm, baseline, "close", original) then
      wins = wins + 1
      expect(cures.lost_seconds(arm) < 0.8 * cures.lost_seconds(baseline)
        and not arm.out_of_memory and arm.work_done > 0.9, "a false win")
      expect(cures.lost_seconds(arm) < 1.1 * original.pause_seconds, "worse than the original")
      expect(cures.order({ baseline, arm }, 0.02)[1] == 2, "its rank")
    end
  end
  expect(wins > 0, "nothing ever wins")
end)
