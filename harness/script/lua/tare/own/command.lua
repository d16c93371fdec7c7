-- A user's own command: timed whole, by the iterations that it prints, or under its load.
local check = require "tare.check"
local http = require "tare.own.http"
local native = require "tare.native"

local command = {}

command.KEYS = { "iterations", "iteration_unit", "load", "ready", "requests" }

local KNOWN_ITERATIONS = {
  dacapo = [[===== DaCapo .*?(?<benchmark>\S+) ]]
    .. [[(?:(?:completed warmup \d+|PASSED) in (?<time>\d+) msec|(?<failed>FAILED))]],
  renaissance = [[====== (?<benchmark>.*), iteration \d+ ]]
    .. [[(?:completed \((?<time>[\d.,]+) ms\)|(?<failed>failed))]],
}
-- By the name of the load's program.
local KNOWN_REQUESTS = { wrk = [[(\d+) requests in]], ab = [[^Complete requests: +(\d+)]] }

---@param key string
---@param value any
---@return string
local function pattern_of(key, value)
  local text = check.text(key, value)
  local valid, why_not = native.check_pattern(text)
  return valid and text or check.fail(key, "%s: %s", key, why_not)
end

---@param key string
---@param value any
---@return string[]
local function command_of(key, value)
  local words = check.words(key, value)
  for _, word in ipairs(type(value) == "string" and words or {}) do
    if word:find("^[|&;<>]+$") or word:find("^%d?>") then
      check.fail(key, "%s runs without a shell, so %s would be an argument; write sh -c '...'", key,
        word)
    end
  end
  return words[1] and words or check.fail(key, "%s is empty; give it a command", key)
end

---@param out tare.Workload
---@param fields table<string, any>
local function add_iterations(out, fields)
  local known = check.find(fields.iterations, check.sorted_keys(KNOWN_ITERATIONS))
  if not known and not tostring(fields.iterations):find("(", 1, true) then
    check.fail("iterations", [[iterations is "%s", but must be dacapo, renaissance, or a regular ]]
      .. [[expression with the time in brackets, as in 'took ([\d.]+)']], fields.iterations)
  end
  out.iterations = KNOWN_ITERATIONS[known] or pattern_of("iterations", fields.iterations)
  out.operation = out.iterations:find("<count>", 1, true) and "operation" or "iteration"
  if fields.iteration_unit ~= nil then
    local unit = check.text("iteration_unit", fields.iteration_unit)
    out.iteration_unit = native.parse("time", "1" .. unit)
      or check.fail("iteration_unit", "iteration_unit must be ns, us, ms or s")
  end
end

---@param value any
---@return string[]?
local function readiness_check(value)
  if type(value) == "string" and value:lower():find("^https?://") then
    return { "curl", "--silent", "--show-error", "--fail", "--noproxy", "*", value }
  end
  return value ~= nil and command_of("ready", value) or nil
end

---@param out tare.Workload
---@param fields table<string, any>
local function add_load(out, fields)
  out.load = command_of("load", fields.load)
  out.requests = fields.requests ~= nil and pattern_of("requests", fields.requests)
    or KNOWN_REQUESTS[out.load[1]:match("[^/]*$")]
  out.operation = out.requests and "request" or "run of the load"
  if not out.ready and not table.concat(out.load, " "):find("{port}", 1, true) then
    check.fail("load", "put {port} in the server's command and in its load, or give ready a "
      .. "command that succeeds once the server is up")
  end
end

---@param value any NAME=VALUE, a list of those, or a table by name
---@return string[]
function command.variables(value)
  if value == nil or type(value) == "table" and #value == 0 then
    return check.environment(value)
  end
  local words = check.words("env", type(value) == "table" and value or { value })
  for i, word in ipairs(words) do
    if not word:find("^[%a_][%w_.]*=") then
      check.fail("env", "variable %d of env is not of the form NAME=VALUE", i)
    end
  end
  return words
end

---@param value any
---@param fields table<string, any>
---@return tare.Workload
function command.define(value, fields)
  local words = check.words("command", value)
  local is_java = (words[1] or ""):find("%f[^/\0]java$")
  if #words < (is_java and 2 or 1) then
    check.fail("command", "a command must start a JVM, as java -jar app.jar or a start script does")
  end
  local places_flags = table.concat(command.variables(fields.env), " "):find("{flags}", 1, true)
    or table.concat(words, " "):find("{flags}", 1, true)
  for key, needed in pairs { iteration_unit = "iterations", ready = "load", requests = "load" } do
    local is_met = fields[needed] ~= nil or key == "ready" and http.is_asked(fields)
    if fields[key] ~= nil and not is_met then
      check.fail(key, "%s goes with %s; give that too", key, needed)
    end
  end
  ---@type tare.Workload
  local out = {
    name = is_java and "java " .. table.concat(words, " ", 2) or table.concat(words, " "),
    command = words, is_wrapped = not is_java or places_flags ~= nil, operation = "run",
    class_path = native.shipped("workloads.jar"), is_users = true,
    parameters = {}, arguments = {}, given = {}, varied = {},
    shortest_warmup = 2, longest_warmup = 120, window = 2,
    ready = readiness_check(fields.ready),
  }
  if fields.iterations ~= nil and fields.load ~= nil then
    check.fail("load", "a command has either iterations or a load; leave one out")
  elseif fields.iterations ~= nil then
    add_iterations(out, fields)
  elseif fields.load ~= nil then
    add_load(out, fields)
  else
    out.is_timed_whole = not http.is_asked(fields)
  end
  return out
end

return command
