-- Finds the files that users name.
local check = require "tare.check"
local native = require "tare.native"

local paths = {}

---@param key string
---@param path string
---@param folder string of the scenario
---@return string absolute found beside the scenario, or else from the current folder
function paths.find(key, path, folder)
  return path:sub(1, 1) ~= "/" and native.find_file(folder .. "/" .. path)
    or native.find_file(path) or check.fail(key, "%s: cannot read %s; check the path", key, path)
end

---@param value any a class path, or a list of them
---@param folder string
---@return string[] entries
function paths.class_path(value, folder)
  local entries = {}
  for _, item in ipairs(check.words("class_path", type(value) == "table" and value or { value })) do
    for entry in item:gmatch("[^:]+") do
      local jars_in = entry == "*" and "." or entry:match("^(.+)/%*$")
      entries[#entries + 1] = paths.find("class_path", jars_in or entry, folder)
        .. (jars_in and "/*" or "")
    end
  end
  return entries
end

return paths
