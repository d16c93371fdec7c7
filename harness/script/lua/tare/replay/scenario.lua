-- tare.replay in a scenario, where it is a test.
local check = require "tare.check"
local paths = require "tare.paths"
local run = require "tare.replay.run"
local source = require "tare.source"
local text = require "tare.replay.text"

local scenario = {}

local KEYS = { "from", "arms", "max_time", "bundle", "jdk", "heap", "flags", "name" }

---@param written any
---@param path string of the scenario
---@return { name: string, body: fun(t: tare.Test) }
function scenario.test_of(written, path)
  local request = type(written) == "table" and #written == 0 and check.fields("key", written, KEYS)
  if not (request and request.from) or type(request.arms or {}) ~= "table"
    or #check.sorted_keys(request.arms or {}) > 0 then
    check.fail(nil, 'a replay is written as in tare.replay { from = "gc.log", '
      .. 'arms = { { heap = "1g" } } }')
  end
  ---@cast request table<string, any>
  local files =
    check.words("from", type(request.from) == "table" and request.from or { request.from })
  request.bundle = request.bundle and check.text("bundle", request.bundle)
  return {
    name = request.name and check.text("name", request.name)
      or "replay of " .. table.concat(files, ", "),
    body = function(t)
      request.from, request.folder = {}, t:path("launches")
      for i, file in ipairs(files) do
        request.from[i] = paths.find("from", file, source.folder_of(path))
      end
      local result = run.all(request)
      for line in text.of(result):gmatch("[^\n]+") do
        t:note(line)
      end
      if result.problem then
        error({ message = result.problem, code = 3 }, 0)
      end
      t:expect(result.fidelity ~= "poor", "the fit is poor")
    end,
  }
end

return scenario
