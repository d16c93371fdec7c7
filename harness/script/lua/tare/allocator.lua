-- The native allocator under a JVM.
local check = require "tare.check"
local native = require "tare.native"
local paths = require "tare.paths"

local allocator = {}

local NAMES = { "system", "glibc", "jemalloc" }

---@param options string? as for MALLOC_CONF
---@param library string?
---@return tare.ProfilerPart
function allocator.jemalloc(options, library)
  local path = library or native.find_file(native.shipped("libjemalloc.so.2"))
  if path and path:find("[ :]") then
    check.fail("library", "%s cannot be preloaded, as its path has a space or a colon", path)
  end
  return {
    name = "jemalloc" .. (options and ":" .. options or ""),
    unavailable = not path and paths.why_missing("libjemalloc.so.2")
      or paths.why_missing("libnative_memory.so"),
    -- Without abort_conf, a misspelt option only warns.
    environment = path and {
      "LD_PRELOAD=" .. path,
      "MALLOC_CONF=abort_conf:true"
        .. (options and "," .. options or ""):gsub("=", ":"):gsub("%s", ""),
    } or {},
    flags = {
      ("-agentpath:%s={dir}/native-memory.txt"):format(native.shipped("libnative_memory.so")),
    },
  }
end

---@param value any "jemalloc:OPTIONS", or { "jemalloc", options = …, library = … }
---@param folder string
---@return tare.ProfilerPart
function allocator.resolve(value, folder)
  local spec = type(value) == "table" and value or { value }
  local fields = check.fields("allocator key", spec, { "options", "library" })
  local typed, options = check.text("allocator", spec[1]):match("^([^:]*):?(.*)$")
  options = options ~= "" and options
    or fields.options ~= nil and check.text("options", fields.options) or nil
  if check.name("allocator", typed, NAMES) == "jemalloc" then
    return allocator.jemalloc(options, fields.library ~= nil
      and paths.find("library", check.text("library", fields.library), folder) or nil)
  elseif options or fields.library then
    check.fail("allocator", "only jemalloc takes options or a library")
  end
  return { name = "system", environment = {}, flags = {} }
end

---@param part tare.ProfilerPart
---@param side tare.Profiler
function allocator.put_under(part, side)
  for _, variable in ipairs(part.environment[1] and side.environment or {}) do
    if variable:find("^LD_PRELOAD=") then
      check.fail("allocator", "%s preloads its own library; leave the allocator out", side.name)
    end
  end
  table.move(part.environment, 1, #part.environment, #side.environment + 1, side.environment)
  table.move(part.flags, 1, #part.flags, #side.flags + 1, side.flags)
  table.move(part.flags, 1, #part.flags, #side.switch.flags + 1, side.switch.flags)
end

return allocator
