-- Parameters that several workloads have.
local parameter = {}

---@class tare.Parameter
---@field summary string
---@field default string? without one, the parameter is optional
---@field defaults string[]? a matrix of them
---@field unit tare.Unit? without a unit or choices, it is any text
---@field least string?
---@field most string?
---@field several boolean? it takes a list of values, as in "32,128,1k"
---@field choices string[]?

---@param summary string
---@param default string
---@param least string
---@param most string
---@return tare.Parameter
function parameter.count(summary, default, least, most)
  return { summary = summary, unit = "count", default = default, least = least, most = most }
end

---@param default string?
---@param least string?
---@return tare.Parameter
function parameter.threads(default, least)
  return parameter.count("worker threads", default or "1", least or "1", "4096")
end

---@param where string
---@param default string
---@return tare.Parameter
function parameter.work(where, default)
  return {
    summary = ("arithmetic %s, as its time at 4 GHz"):format(where), unit = "time",
    default = default, most = "1s",
  }
end

---@param summary string
---@param choices string[] the default first
---@return tare.Parameter
function parameter.choice(summary, choices)
  return {
    summary = summary .. ": " .. table.concat(choices, ", "), choices = choices,
    default = choices[1],
  }
end

---@type tare.Parameter
parameter.rate = {
  summary = "operations per second; flat out if unset", unit = "count", least = "1",
}
parameter.seed = parameter.count("of the generated data", "1", "0", "1000000000")

return parameter
