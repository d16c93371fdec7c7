-- What a scenario gets from `require "tare"`.
local check = require "tare.check"
local loader = require "tare.loader"

---@class tare
local tare = {}

---Asks what profilers cost. A list in any field makes a matrix; docs/scenarios.md lists the keys.
---@param request table
function tare.overhead(request)
  loader.add_request(request)
end

---Launches JVMs and checks what they do; docs/tests.md is the manual.
---@param name string
---@param ... table|fun(t: tare.Test) perhaps options, then the test
function tare.test(name, ...)
  loader.add_test(name, ...)
end

return setmetatable(tare, {
  __index = function(_, name)
    return loader.at_caller(function()
      return tare[check.name("function", name, { "overhead", "test" })]
    end)
  end,
})
