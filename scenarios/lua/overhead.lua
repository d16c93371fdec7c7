-- What does JFR cost, and can this machine tell?
-- Read the first two lines first: none should hold 0, and dose:2% should hold 2.04%.
local tare = require "tare"

tare.overhead {
  name = "the instrument is calibrated",
  workload = "compute",
  profilers = { "none", "dose:2%" },
}

tare.overhead {
  name = "JFR stays under 10%",
  workloads = { "compute", "alloc-storm", "h2" },
  profilers = { "jfr", "jfr:profile" },
  budget = "10%",
}
