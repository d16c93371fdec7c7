-- With VERSION 1.0 and 1.1, tare 0.1.0 wrote night-*.json and nights.sql from this.
local tare = require "tare"
tare.overhead { workload = "compute", profiler = "none", jvm_flags = "-Dblock=first" }
tare.overhead { workload = "compute", profiler = "none", jvm_flags = "-Dblock=second" }
tare.overhead { name = "our service", command = "java -jar app-" .. os.getenv("VERSION") .. ".jar",
  flags = "-Dagent=on", budget = "0%" }
tare.overhead { workload = "compute", profiler = "jfr:wall" }
tare.test("holds", function() end)
