-- The files that a scenario has used, whose contents must stay the same for a run to be resumed.
local native = require "tare.native"

local inputs = {}

local noted = native.array {}

---@param path string?
---@return string? path
function inputs.note(path)
  noted[#noted + 1] = path
  return path
end

---@return string[] paths noted since the last call
function inputs.take()
  local taken = noted
  noted = native.array {}
  return taken
end

---Has a scenario's `require`, `dofile` and `loadfile` note what they read.
---@param environment table
function inputs.watch(environment)
  table.insert(package.searchers, 2, function(name)
    inputs.note((package.searchpath(name, package.path)))
  end)
  for name, read in pairs { dofile = dofile, loadfile = loadfile } do
    environment[name] = function(path, ...)
      return read(inputs.note(path), ...)
    end
  end
end

return inputs
