-- What a scenario gets from `require "tare"`.
local check = require "tare.check"
local loader = require "tare.loader"
local native = require "tare.native"

---@class tare
local tare = {}

---Asks what profilers cost. A list in any field makes a matrix.
---@param request tare.Request
function tare.overhead(request)
  loader.add_request("overhead", request)
end

---Compares [arms](versus.md) with the first. A list in any shared field makes a matrix.
---@param request tare.Versus
function tare.versus(request)
  loader.add_request("versus", request)
end

---[Replays](replay.md) a GC log or a recording, as a test that fails if the fit is poor.
---@param request tare.ReplayRequest
function tare.replay(request)
  local test = loader.at_caller(function(path)
    return require("tare.replay.scenario").test_of(request, path)
  end)
  loader.add_test(test.name, test.body)
end

---Launches JVMs and checks what they do. It takes options, if any, and then a function of `t`.
---@param name string
---@param ... table|fun(t: tare.Test) perhaps options, then the test
function tare.test(name, ...)
  loader.add_test(name, ...)
end

---This machine, as `tare topology --json` gives it; `allowed_pus` is how many may be busy at once.
---@return table
function tare.machine()
  return assert(native.machine())
end

return setmetatable(tare, {
  __index = function(_, name)
    return loader.at_caller(function()
      return tare[check.name("function", name,
        { "overhead", "versus", "replay", "test", "machine" })]
    end)
  end,
})
