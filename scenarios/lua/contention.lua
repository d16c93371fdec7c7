-- Does JFR slow threads that fight over a lock, and does the kind of lock matter?
-- Check in the result that both sides have many contended acquisitions per second.
local tare = require "tare"

tare.overhead {
  name = "JFR under contention",
  workload = { "contention", lock = { "monitor", "ReentrantLock" }, hold = { "1us", "50us" } },
  cores = 2,
  profiler = "jfr:profile",
  precision = "2%",
  max_time = "1m",
}
