-- Finds the files that users name.
local check = require "tare.check"
local inputs = require "tare.inputs"
local native = require "tare.native"

local paths = {}

---@param path string
---@param folder string of the scenario
---@return string? absolute found beside the scenario, or else from the current folder
function paths.look_for(path, folder)
  return inputs.note(
    path:sub(1, 1) ~= "/" and native.find_file(folder .. "/" .. path) or native.find_file(path))
end

---@param key string
---@param path string
---@param folder string of the scenario
---@return string absolute
function paths.find(key, path, folder)
  return paths.look_for(path, folder)
    or check.fail(key, "%s: cannot read %s; check the path", key, path)
end

---@param name string? of a file that ships with tare
---@return string? reason
function paths.why_missing(name)
  if not name or native.find_file(native.shipped(name)) then
    return nil
  end
  return name:find("jemalloc") and "jemalloc is not installed, or this tare was built without it"
    or ("%s is missing from this tare; only a build for Linux by ci/build has everything")
      :format(name)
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
