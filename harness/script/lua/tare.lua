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

return setmetatable(tare, {
  __index = function(_, name)
    return loader.at_caller(function()
      return tare[check.name("function", name, { "overhead" })]
    end)
  end,
})
