-- tare's own load on a user's server, as the options that harness/load/mix.c reads.
local check = require "tare.check"
local paths = require "tare.paths"

local http = {}

http.KEYS = { "url", "rate", "method", "header", "body", "mix", "connections" }

---@type tare.Quantity
local RATE = { unit = "count", least = "1", most = "1000000" }
---@type tare.Quantity
local CONNECTIONS = { unit = "count", least = "1", most = "900" }
-- Long enough for a p99.9 at a few hundred requests a second.
local WINDOW_SECONDS = 6
local MOST_MIX_BYTES = 4 << 20
local LINE_OPTIONS = { "--header", "--body", "--status" }
local LINE_FORM = "a line is [WEIGHT] [METHOD] PATH, as in: 70 GET /owners/1"

---@class tare.HttpRequest
---@field url string
---@field method any
---@field header string[]
---@field body any
---@field status any
---@field weight number?

---A path leads to the launch's own port, or to the server of `base`.
---@param key string
---@param text string
---@param base string?
---@return string url with a port and a path
local function url_of(key, text, base)
  if text:find("^/") then
    text = (base or "http://127.0.0.1:{port}"):match("^%a+://[^/]*") .. text
  end
  local scheme, authority, path = (text:find("^%a+://") and text or "http://" .. text)
    :match("^(%a+)://([^/?#]*)(.*)$")
  local host, port = authority:lower():match("^(.-):([^:%]]*)$")
  scheme, host = scheme:lower(), host or authority:lower()
  port = port or scheme == "https" and "443" or "80"
  if scheme ~= "http" and scheme ~= "https" or text:find("[%s%c]")
    or not (port == "{port}" or port:find("^%d%d?%d?%d?%d?$")) then
    check.fail(key, '"%s" is not an HTTP URL such as http://localhost:{port}/owners; write a '
      .. "space in it as %%20", text)
  elseif host ~= "localhost" and host ~= "[::1]" and not host:find("^127%.%d+%.%d+%.%d+$") then
    check.fail(key, '"%s" is not on loopback, and the load is only for the server that tare '
      .. "starts; write localhost, and give any other name or a password in a header", text)
  end
  return ("%s://%s:%s%s"):format(scheme, host, port, path:find("^/") and path or "/" .. path)
end

---@param words string[]
---@param name string
---@param value string?
local function add(words, name, value)
  if value then
    table.move({ name, value }, 1, 2, #words + 1, words)
  end
end

---@param words string[]
---@param headers string[] of which the last with each name counts
local function add_headers(words, headers)
  local last = {}
  for i, header in ipairs(headers) do
    local name = header:match("^%s*([%w_.-]+)%s*:[^\r\n]*$")
      or check.fail("header", "a header must be one line, as in 'Accept: text/html'")
    last[name:lower()] = i
  end
  for i, header in ipairs(headers) do
    local name, value = header:match("^%s*(.-)%s*:%s*(.-)%s*$")
    add(words, "--header", last[name:lower()] == i and name .. ": " .. value or nil)
  end
end

---@param words string[]
---@param request tare.HttpRequest
---@param folder string
local function add_request(words, request, folder)
  local method = request.method ~= nil and check.text("method", request.method):upper() or nil
  local body = request.body == "" and "" or request.body ~= nil and check.text("body", request.body)
  local file = body and body:match("^@(.+)")
  if method and not method:find("^%u+$") then
    check.fail("method", 'the method is "%s", but must be a word such as GET or POST', method)
  elseif request.status and not request.status:find("^[1-5]%d%d$") then
    check.fail("mix", 'the status is "%s", but must be a number such as 404', request.status)
  end
  add(words, "--url", request.url)
  add(words, "--method", method)
  add_headers(words, request.header)
  add(words, "--body-file", file and paths.find("body", file, folder) or nil)
  add(words, "--body", not file and body or nil)
  add(words, "--status", request.status)
  add(words, "--weight", request.weight and ("%d"):format(request.weight))
end

---@param line string
---@param shared tare.HttpRequest
---@return tare.HttpRequest
local function request_on(line, shared)
  local words = check.words("mix", line)
  local weight = (words[1] or ""):match("^([%d.]+)%%?$") and table.remove(words, 1):match("[%d.]+")
  local method = (words[1] or ""):find("^%a+$") and table.remove(words, 1) or shared.method
  local path = table.remove(words, 1) or ""
  if not (path:find("^/") or path:find("://")) or (weight and not tonumber(weight))
    or tonumber(weight or 1) > 1e12 then
    check.fail("mix", "%s", LINE_FORM)
  end
  ---@type tare.HttpRequest
  local request = { url = url_of("mix", path, shared.url), method = method, body = shared.body,
    header = { table.unpack(shared.header) },
    weight = math.ceil(1000 * tonumber(weight or 1)) } -- whole, since a locale may read a comma
  for i = 1, #words, 2 do
    local option = words[i]:find("^%-") and check.name("option", words[i], LINE_OPTIONS):sub(3)
    if not option or not words[i + 1] then
      check.fail("mix", "after its path, a line takes %s, each with one value in quotes",
        table.concat(LINE_OPTIONS, ", "))
    elseif option == "header" then
      table.insert(request.header, words[i + 1])
    else
      request[option] = words[i + 1]
    end
  end
  return request
end

---@param words string[]
---@param path string
---@param shared tare.HttpRequest
local function add_mix(words, path, shared)
  local file = assert(io.open(path, "rb"))
  local text = file:read(MOST_MIX_BYTES + 1) or ""
  file:close()
  if #text > MOST_MIX_BYTES or text:find("\0", 1, true) then
    check.fail("mix", "%s must be UTF-8 text of at most 4 MB", path)
  end
  local number = 0
  for line in (text:gsub("^\xef\xbb\xbf", ""):gsub("\r\n?", "\n") .. "\n"):gmatch("([^\n]*)\n") do
    number = number + 1
    local ok, problem = pcall(function()
      local request = line:find("^%s*[^%s#]") and request_on(line, shared)
      if request and request.weight > 0 then
        add_request(words, request, path:match("^(.*)/"))
      end
    end)
    if not ok then
      check.fail("mix", "%s:%d: %s", path, number, problem and problem.message or problem)
    end
  end
  if not words[1] then
    check.fail("mix", "%s holds no request; %s", path, LINE_FORM)
  end
end

---@param value any one, a list, or text with commas
---@return number[]
local function rates_of(value)
  local rates = {}
  for _, item in ipairs(type(value) == "table" and value or { value }) do
    local text = check.text("rate", item):gsub("/s%f[%A]", "")
    if text:find("%d,0%d%d%f[%D]") then
      check.fail("rate", 'rate is "%s", but a comma parts two rates; write 5000 or 500,1000', text)
    end
    for word in text:gmatch("[^,%s]+") do
      rates[#rates + 1] = check.quantity("rate", word, RATE)
    end
  end
  return rates
end

---@param fields table<string, any>
---@param folder string
---@return string[] options without the rate
local function options_of(fields, folder)
  ---@type tare.HttpRequest
  local shared = {
    url = url_of("url", check.text("url", fields.url or "/")), method = fields.method,
    header = check.words("header", type(fields.header) == "table" and fields.header
      or { fields.header }),
    body = fields.body,
  }
  local words = {}
  if fields.mix ~= nil then
    add_mix(words, paths.find("mix", check.text("mix", fields.mix), folder), shared)
  else
    add_request(words, shared, folder)
  end
  add(words, "--connections", fields.connections ~= nil
    and ("%.0f"):format(check.quantity("connections", fields.connections, CONNECTIONS)) or nil)
  return words
end

---@param fields table<string, any>
---@return boolean
function http.is_asked(fields)
  return fields.url ~= nil or fields.mix ~= nil
end

---@param servers tare.Workload[]
---@param fields table<string, any>
---@param folder string against which files are found
---@return tare.Workload[] loaded each server at each rate, or as they were if no load is asked for
function http.put_under_load(servers, fields, folder)
  local is_asked = http.is_asked(fields)
  for _, key in ipairs(is_asked and { "load", "iterations" } or http.KEYS) do
    if fields[key] ~= nil then
      check.fail(key, is_asked and "%s does not go with url or mix; leave one out"
        or "%s goes with url or mix; give that too", key)
    end
  end
  if not is_asked then
    return servers
  end
  local options, rates, loaded = options_of(fields, folder), rates_of(fields.rate), {}
  for _, server in ipairs(servers) do
    for i = 1, math.max(#rates, 1) do
      local one, rate = check.copy(server), rates[i] and ("%.0f"):format(rates[i])
      one.driver, one.operation, one.window = "http", "request", WINDOW_SECONDS
      one.load = table.move(options, 1, #options, 1, {})
      add(one.load, #rates > 1 and "--rate-on-curve" or "--rate", rate)
      one.given = { rate and "rate=" .. rate }
      one.varied = #rates > 1 and one.given or {}
      loaded[#loaded + 1] = one
    end
  end
  return loaded
end

return http
