-- Makes one connection of wrk keep a rate: wrk -s pace.lua URL -- REQUESTS_A_SECOND
-- luacheck: globals init delay
local ffi = require "ffi"
ffi.cdef "int gettimeofday(long *, void *);"

local time, next_ms, step_ms = ffi.new "long[2]", 0, 0

function init(arguments)
  step_ms = 1000 / tonumber(arguments[1])
end

function delay()
  ffi.C.gettimeofday(time, nil)
  local now_ms = tonumber(time[0]) * 1000 + tonumber(time[1]) / 1000
  next_ms = math.max(next_ms + step_ms, now_ms - 10)
  return math.max(0, next_ms - now_ms)
end
